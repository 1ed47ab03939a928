#pragma once

#include "ui/figures/figure.h"

namespace attnlab::travel {

/// A figure's frame and marks as text for a lecture file. Throws an Error if they are too many to read back.
QString packed(const Figure& figure);
/// The text may come from anyone: what no page could hold is an Error.
Figure unpacked(const QString& text, const Theme& theme);

/// Throws the Error for a saved figure that is damaged.
void requireSound(bool sound);

/// What painting the mark draws, as paths. For a chart, whose own recording is not safe to read from a file.
std::vector<PathMark> pathsOf(const Mark& mark, const Theme& theme);

} // namespace attnlab::travel
