#pragma once

#include "ui/figures/layout/words.h"
#include "ui/figures/plot.h"

namespace attnlab {

/// Where points, arrows and shapes are drawn in the data's own coordinates, with y upwards.
class Plane {
public:
    /// `data` is shown in `shown`; labels keep within `box`.
    Plane(Part part, QRectF box, QRectF shown, QRectF data, Metrics metrics);

    const Part& part() const { return part_; }
    const Theme& theme() const { return part_.theme(); }
    const Metrics& metrics() const { return metrics_; }
    QPointF map(QPointF data) const;
    QRectF map(const QRectF& data) const {
        return QRectF(map(data.topLeft()), map(data.bottomRight())).normalized();
    }
    /// The inverse, for a hotspot that is dragged.
    std::function<QPointF(QPointF)> unmapper() const;

    void dot(QPointF at, const QColor& colour, double radius = 7);
    void line(const QList<QPointF>& points, const Ink& ink = {});
    void arrow(QPointF from, QPointF to, const Ink& ink = {});
    void polygon(const QList<QPointF>& corners, const Ink& ink);
    /// The radius is in units of x.
    void circle(QPointF centre, double radius, const Ink& ink);
    /// A slice of a circle between two angles, in radians from the x axis.
    void wedge(QPointF centre, double radius, double from, double to, const Ink& ink);

    /// Puts a part beside a point, on the side `towards` (in data coordinates) if that is free, else as near
    /// as it can without covering a label, dot, line or arrow. Labels are drawn last, in the order given.
    void label(Node part, QPointF at, QPointF towards = {1, 1});
    void label(const QString& text, QPointF at, TextStyle style = {wordSize::label},
               QPointF towards = {1, 1});

    /// Keeps labels off a line between two places on the page.
    void avoid(QPointF from, QPointF to);
    void finish();

private:
    struct Label {
        Node part;
        QPointF at;
        QPointF towards;
    };

    QRectF freePlace(QSizeF size, const Label& label) const;

    Part part_;
    QRectF box_;
    QRectF shown_;
    QRectF data_;
    Metrics metrics_;
    std::vector<Label> labels_;
    std::vector<QRectF> taken_;
    std::vector<QPointF> inked_;
};

/// How large a drawing may be. It takes as much of that as there is room for.
struct DrawingSize {
    QSizeF least{240, 200};
    QSizeF most{900, 560};
};

/// `data` is the range of x and y that is shown, margins for labels included. It keeps its proportions, so
/// that angles and distances are true, unless `stretches`. `draw` runs once the figure is laid out, after the
/// step's function has returned: it must capture by value.
Node planeOf(const QRectF& data, const DrawingSize& size, std::function<void(Plane&)> draw,
             bool stretches = false);

/// A line, scatter or bar chart with its axes. `annotate` can name lines and mark points in place.
Node chartOf(Axis x, Axis y, QList<Series> series, const DrawingSize& size = {},
             std::function<void(Plane&)> annotate = {});

} // namespace attnlab
