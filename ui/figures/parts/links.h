#pragma once

#include "ui/figures/figure.h"

namespace attnlab {

struct LinksOptions {
    double threshold = 0.02; ///< Weaker links aren't drawn.
    int chosenRow = -1;      ///< Its links stand out.
    QPoint focus;            ///< The key and query to keep in view when not all fit.
    std::function<Edit(int row)> clickRow;
    std::function<Edit(int column)> clickColumn;
    std::function<QString(int column)> tipOfColumn;
    /// Told where each query's and each key's label is.
    std::function<void(const QRectF& area, bool isKey, int index)> placed;
};

/// The weight that a ribbon of full width stands for: 1, or the largest magnitude if that is more.
double widestLink(const Matrix& weights);

/// Queries in a row above, keys in a row below, and between them a ribbon as wide as each weight.
/// Signed numbers get the colours of the signed scale.
void drawLinks(const Part& part, const QRectF& area, const Table& weights, const LinksOptions& options = {});

} // namespace attnlab
