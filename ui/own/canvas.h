#pragma once

// What a slide of words and a live figure with words beside it have in common.

#include "ui/own/flow.h"
#include "ui/page/page.h"

namespace attnlab::own {

constexpr int wordsSize = 32;
constexpr int smallestWordsSize = 18;

/// A slide's Markdown, with the heading that it opens on taken apart.
struct Content {
    /// A lecturer's `ownTitle` replaces that heading. On screen, Markdown that can't be read is shown as it
    /// is, since it may be half typed.
    Content(const QString& markdown, const QString& ownTitle, const PageSetup& setup, QStringList& faults);

    markdown::Spans title;
    markdown::Blocks body;
};

/// Draws the title at the top of `place`, and returns where the body may begin.
double drawTitle(Shapes& shapes, const markdown::Spans& title, const QRectF& place, int size,
                 Materials& materials);

/// Puts the shapes into the slide's figure. The first of the `faults` is thrown, or on screen becomes a
/// notice.
void finish(Slide& slide, const Shapes& shapes, const QStringList& faults, const PageSetup& setup);

/// For a slide that had to be scaled down as a whole.
Notice crowdedNotice();

} // namespace attnlab::own
