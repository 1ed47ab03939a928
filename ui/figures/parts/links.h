#pragma once

#include "ui/figures/figure.h"

namespace attnlab {

struct LinksOptions {
    double threshold = 0.02; ///< Weaker links aren't drawn.
    int chosenRow = -1;      ///< Its links stand out.
    QPoint focus;            ///< The key and query to keep in view when not all fit.
    std::function<Edit(int row)> clickRow;
};

/// Queries in a row above, keys in a row below, and between them a ribbon as wide as each weight.
void drawLinks(const Part& part, const QRectF& area, const Table& weights, const LinksOptions& options = {});

} // namespace attnlab
