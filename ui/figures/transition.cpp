#include "ui/figures/transition.h"

#include <QSet>

#include <algorithm>
#include <cmath>

namespace attnlab {
namespace {

/// With clear cells added to the right and below, so that a map can gain a row without blinking.
CellsMark padded(CellsMark cells, QSize size) {
    cells.rect.setWidth(cells.rect.width() * size.width() / cells.colours.width());
    cells.rect.setHeight(cells.rect.height() * size.height() / cells.colours.height());
    cells.colours = cells.colours.convertToFormat(QImage::Format_ARGB32_Premultiplied).copy({{}, size});
    return cells;
}

/// Gives the shape between two, or nothing where they are too unlike and must cross-fade.
struct Between {
    double t;

    QPointF point(QPointF a, QPointF b) const { return a + (b - a) * t; }
    QRectF rect(const QRectF& a, const QRectF& b) const {
        return {point(a.topLeft(), b.topLeft()), point(a.bottomRight(), b.bottomRight())};
    }
    QColor colour(const QColor& a, const QColor& b) const {
        if (!a.isValid() && !b.isValid())
            return {};
        return mix(a.isValid() ? a : withAlpha(b, 0), b.isValid() ? b : withAlpha(a, 0), t);
    }
    Ink ink(const Ink& a, const Ink& b) const {
        return {colour(a.fill, b.fill), colour(a.stroke, b.stroke), std::lerp(a.width, b.width, t), b.dashed};
    }

    std::optional<Shape> operator()(const BoxMark& a, const BoxMark& b) const {
        return BoxMark{rect(a.rect, b.rect), ink(a.ink, b.ink), std::lerp(a.radius, b.radius, t)};
    }

    std::optional<Shape> operator()(const TextMark& a, TextMark b) const {
        if (a.text != b.text)
            return std::nullopt;
        b.origin = point(a.origin, b.origin);
        b.angle = std::lerp(a.angle, b.angle, t);
        b.style.size = t < 0.5 ? a.style.size : b.style.size; // Each size between would load a font.
        b.style.colour = colour(a.style.colour, b.style.colour);
        return b;
    }

    std::optional<Shape> operator()(const PathMark& a, PathMark b) const {
        if (a.formula != b.formula || a.path.elementCount() != b.path.elementCount())
            return std::nullopt;
        for (int i = 0; i < a.path.elementCount(); ++i) {
            const QPointF place = point(a.path.elementAt(i), b.path.elementAt(i));
            b.path.setElementPositionAt(i, place.x(), place.y());
        }
        b.ink = ink(a.ink, b.ink);
        return b;
    }

    std::optional<Shape> operator()(const CellsMark& a, CellsMark b) const {
        if (a.colours.size() != b.colours.size()) {
            const QSize both = a.colours.size().expandedTo(b.colours.size());
            const CellsMark from = padded(a, both);
            b = padded(b, both);
            return from.rect.toRect() == b.rect.toRect() ? (*this)(from, b) : std::nullopt;
        }
        b.rect = rect(a.rect, b.rect);
        const auto share = static_cast<int>(256 * t);
        const uchar* before = a.colours.constBits();
        uchar* channels = b.colours.bits();
        for (qsizetype i = 0, size = b.colours.sizeInBytes(); i < size; ++i)
            channels[i] = static_cast<uchar>((before[i] * (256 - share) + channels[i] * share) >> 8);
        return b;
    }

    std::optional<Shape> operator()(const RibbonsMark& a, RibbonsMark b) const {
        if (a.ribbons.size() != b.ribbons.size())
            return std::nullopt;
        b.rect = rect(a.rect, b.rect);
        b.colour = colour(a.colour, b.colour);
        for (auto old = a.ribbons.begin(); RibbonsMark::Ribbon & next : b.ribbons) {
            next = {std::lerp(old->from, next.from, t), std::lerp(old->to, next.to, t),
                    std::lerp(old->width, next.width, t), std::lerp(old->opacity, next.opacity, t)};
            ++old;
        }
        return b;
    }

    // A plot's lines can't be blended, and flicker if they fade at every move of a slider.
    std::optional<Shape> operator()(const PlotMark& a, const PlotMark& b) const {
        return PlotMark{rect(a.rect, b.rect), t < 0.5 ? a.plot : b.plot};
    }

    template <class A, class B>
    std::optional<Shape> operator()(const A&, const B&) const {
        return std::nullopt;
    }
};

} // namespace

Figure blend(const Figure& from, const Figure& to, double time) {
    if (time >= 1)
        return to;
    const Between between{time * time * (3 - 2 * time)};
    const double leaving = std::max(0.0, 1 - 2 * time);
    const double arriving = std::max(0.0, (time - 0.3) / 0.7);

    QHash<QString, const Mark*> before;
    for (const Mark& mark : from.marks)
        before.insert(mark.key, &mark);

    Figure result(to.theme());
    result.frame = from.frame.isEmpty() ? to.frame : between.rect(from.frame, to.frame);
    QSet<const Mark*> kept;
    for (const Mark& mark : to.marks) {
        const Mark* old = before.value(mark.key);
        if (auto shape = old ? std::visit(between, old->shape, mark.shape) : std::nullopt) {
            result.marks.push_back({mark.key, *shape, std::lerp(old->opacity, mark.opacity, between.t)});
            kept.insert(old);
        } else {
            result.marks.push_back({mark.key, mark.shape, mark.opacity * arriving});
        }
    }
    for (const Mark& mark : from.marks)
        if (mark.opacity * leaving > 0.02 && !kept.contains(&mark))
            result.marks.push_back({{}, mark.shape, mark.opacity * leaving});
    return result;
}

} // namespace attnlab
