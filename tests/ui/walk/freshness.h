#pragma once

#include "ui/window/figure/figure_view.h"

namespace attnlab::test {

/// What the workspace should be showing, built anew. Nothing if its scene can't be shown.
std::optional<Slide> freshSlide(const Workspace& workspace);

/// How the slide and the window's views of it differ from `fresh`. Empty if they don't.
QString staleParts(const Workspace& workspace, const QWidget& window, const std::optional<Slide>& fresh);

/// Whether the view's pixels are those of `figure`.
bool paintsJust(FigureView& view, const Figure& figure);

} // namespace attnlab::test
