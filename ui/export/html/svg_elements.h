#pragma once

#include "ui/figures/figure.h"

#include <QStringList>

namespace attnlab::html {

/// What `paint` draws, as SVG elements of one line each, in the figure's units. An element depends on no
/// other, so pictures can share it. They rely on the defaults that style.css gives a figure.
QStringList svgElements(const Figure& figure);

} // namespace attnlab::html
