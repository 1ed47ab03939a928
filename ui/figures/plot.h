#pragma once

#include "ui/figures/theme.h"

#include <QImage>
#include <QList>
#include <QPicture>
#include <QPointF>

#include <mutex>

class QPainter;

namespace attnlab {

struct Series {
    enum class Form { Line, Points, LineAndPoints, Bars };

    QList<QPointF> points; ///< Keep them inside the axes: SVG has no clipping.
    QColor colour;
    Form form = Form::Line;
    double width = 2.5; ///< Of a line; of a bar, in units of the x axis.
    double pointSize = 9;
    bool dashed = false;
};

struct Axis {
    double low = 0;
    double high = 1;
    QString title;
    QList<double> ticks;    ///< Round numbers if left out.
    QStringList tickLabels; ///< The ticks' values if left out.
    bool hidden = false;
};

/// The inside of a chart (grid, axes, lines, points and bars), drawn by QCustomPlot.
class Plot {
public:
    Plot(const Theme& theme, QSizeF size, Axis x, Axis y, QList<Series> series);

    /// The first call records it: see chart_recorder.h.
    void paint(QPainter& painter, const QRectF& rect) const;
    /// For the GUI thread to call before it hands the painting to others and waits for them.
    void record() const;

private:
    void play(QPainter& painter, const QRectF& rect) const;

    const Theme& theme_;
    QSize size_;
    Axis x_;
    Axis y_;
    QList<Series> series_;
    mutable std::mutex mutex_;
    mutable QPicture picture_;
    mutable QImage pixels_; ///< As last painted, for the frames of a transition.
};

} // namespace attnlab
