#pragma once

#include <QStringList>

namespace attnlab::test {

struct Window;

/// What a long walk must reach: each lesson, view and tab, and each dialog or kind of source that is more
/// than a page's detail.
QStringList allPages();

/// Those that are in front now. A view that only says why it can't be drawn is none of them.
QStringList pagesShownIn(Window& ui);

} // namespace attnlab::test
