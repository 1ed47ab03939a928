#pragma once

#include "ui/slides/drawing.h"

namespace attnlab::explore {

/// What every view starts from: the scene's run, and the head that its controls choose.
struct Subject {
    TracePtr trace;
    Head head;

    Table table(Page& page, Stage stage) const { return page.table(trace, siteOf(head, stage)); }
    /// The pinned query and key, if the pin is on this head.
    std::optional<QPoint> pinned(const Page& page) const;
};

/// Also sets the title and the navigator. Throws Error if the head doesn't exist.
Subject openSubject(Page& page);

/// "Decoder self-attention".
QString kindTitle(Kind kind);
Edit chooseHead(Head head);
/// The key and query of the largest weight, leaving out special tokens and the diagonal where it can.
QPoint mostTellingCell(const Subject& subject);
/// "“eat” gives “like” 29% of its weight."
QString describeWeight(const Table& weights, QPoint cell);

} // namespace attnlab::explore
