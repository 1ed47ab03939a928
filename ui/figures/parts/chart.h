#pragma once

#include "ui/figures/figure.h"
#include "ui/figures/plot.h"

namespace attnlab {

/// Where a chart's data went, for labelling lines and points in place.
struct ChartLayout {
    QRectF plot;
    Axis x;
    Axis y;

    QPointF map(QPointF data) const;
    QPointF unmap(QPointF place) const;
};

/// A line, scatter or bar chart with its tick labels and axis titles, all inside `area`.
ChartLayout drawChart(const Part& part, const QRectF& area, Axis x, Axis y, const QList<Series>& series);

} // namespace attnlab
