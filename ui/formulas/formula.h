#pragma once

#include "ui/figures/typeset.h"

namespace attnlab {

constexpr int maxFormulaCharacters = 10'000;

/// Sets a lecturer's LaTeX; docs/markdown.md lists the commands. A `displayed` formula stands on a line of
/// its own, with large fractions and sums. Throws an Error that names the line, counted from `firstLine`.
Typeset typesetLatex(const QString& tex, bool displayed, double size, const QColor& colour,
                     int firstLine = 1);

} // namespace attnlab
