#pragma once

#include "ui/page/page.h"

// A scene gathers settings from view to view. These find out which of them a figure depends on, by drawing
// it.

namespace attnlab {

/// Equal for two slides exactly if their exported pictures are, or else their exported numbers.
QByteArray appearanceOf(const Slide& slide, bool numbers);

/// The slide's scene without what makes no difference to it. Of the controls that the slide follows, only
/// the `cheap` ones are tried, since leaving out another could start a long job.
Scene essentialScene(const Slide& slide, const PageSetup& setup, bool numbers, const QStringList& cheap);

/// The matrix whose rows and columns --pin, --hide and --crop count.
std::optional<Site> countedSite(const Slide& slide);

} // namespace attnlab
