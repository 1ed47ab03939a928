#pragma once

#include "ui/figures/fonts.h"

#include <QImage>
#include <QPainterPath>
#include <QPolygonF>

#include <memory>
#include <variant>
#include <vector>

namespace attnlab {

/// How a shape is painted. A colour that is left out isn't painted.
struct Ink {
    QColor fill;
    QColor stroke;
    double width = 1.5;
    bool dashed = false;
};

struct BoxMark {
    QRectF rect;
    Ink ink;
    double radius = 0;
};

struct PathMark {
    QPainterPath path;
    Ink ink;
    QString formula; ///< Set when the path is a typeset formula, which is then checked like text.
};

struct TextMark {
    QString text;
    QPointF origin; ///< The left end of the baseline.
    TextStyle style;
    double width = 0;
    double angle = 0; ///< Degrees clockwise about the origin.

    QPolygonF outline() const;
};

/// A grid of flat colours, one per pixel of `colours`.
struct CellsMark {
    QRectF rect;
    QImage colours;
    double gap = 0;
};

/// Curved bands of one colour, from the top of `rect` to its bottom.
struct RibbonsMark {
    struct Ribbon {
        double from; ///< Its x at the top.
        double to;
        double width; ///< 0 keeps the place of one that isn't shown.
        double opacity;
    };

    QRectF rect;
    QColor colour;
    std::vector<Ribbon> ribbons;
};

class Plot;

struct PlotMark {
    QRectF rect;
    std::shared_ptr<const Plot> plot;
};

using Shape = std::variant<BoxMark, PathMark, TextMark, CellsMark, RibbonsMark, PlotMark>;

struct Mark {
    QString key; ///< Marks with the same key turn into each other from one figure to the next.
    Shape shape;
    double opacity = 1;
};

QRectF boundsOf(const Shape& shape);

} // namespace attnlab
