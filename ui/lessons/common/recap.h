#pragma once

#include "ui/page/drawing.h"

namespace attnlab::lessons {

/// One thing that a lesson taught: the field's name for it, a small picture, and a sentence.
struct Takeaway {
    QString name;
    Node picture;
    QString sentence;
};

/// A lesson on one page, as two to four cards. Its caption should name the problem that is left.
Node recapOf(const Theme& theme, const std::vector<Takeaway>& takeaways);

} // namespace attnlab::lessons
