#include "ui/figures/geometry.h"

#include <algorithm>
#include <numeric>

namespace attnlab {

Span Span::around(int focus, int total, int room) {
    const int count = std::min(total, std::max(room, 1));
    return {std::clamp(focus - count / 2, 0, total - count), count};
}

Slots Slots::fit(double from, double to, int total, double minPitch, double maxPitch, int focus) {
    const Span span = Span::around(focus, total, static_cast<int>((to - from) / minPitch));
    const double pitch = std::min(maxPitch, (to - from) / std::max(span.count, 1));
    return {span, total, (from + to - pitch * span.count) / 2, pitch};
}

QList<QRectF> splitColumns(const QRectF& area, const QList<double>& shares, double gap) {
    const double gaps = gap * static_cast<double>(shares.size() - 1);
    const double unit = (area.width() - gaps) / std::accumulate(shares.begin(), shares.end(), 0.0);
    QList<QRectF> parts;
    double x = area.left();
    for (const double share : shares) {
        parts << QRectF(x, area.top(), share * unit, area.height());
        x += share * unit + gap;
    }
    return parts;
}

QList<QRectF> splitRows(const QRectF& area, const QList<double>& shares, double gap) {
    const auto mirrored = [](const QRectF& r) { return QRectF(r.y(), r.x(), r.height(), r.width()); };
    QList<QRectF> parts = splitColumns(mirrored(area), shares, gap);
    std::ranges::transform(parts, parts.begin(), mirrored);
    return parts;
}

QRectF takeTop(QRectF& area, double height) {
    area.setTop(area.top() + height);
    return {area.left(), area.top() - height, area.width(), height};
}

QRectF takeBottom(QRectF& area, double height) {
    area.setBottom(area.bottom() - height);
    return {area.left(), area.bottom(), area.width(), height};
}

QRectF takeLeft(QRectF& area, double width) {
    area.setLeft(area.left() + width);
    return {area.left() - width, area.top(), width, area.height()};
}

QRectF takeRight(QRectF& area, double width) {
    area.setRight(area.right() - width);
    return {area.right(), area.top(), width, area.height()};
}

QRectF rectAround(QPointF centre, double width, double height) {
    return {centre.x() - width / 2, centre.y() - height / 2, width, height};
}

QRectF grown(const QRectF& rect, double margin) {
    return rect.adjusted(-margin, -margin, margin, margin);
}

QPointF topOf(const QRectF& rect, double gap) {
    return {rect.center().x(), rect.top() - gap};
}

QPointF bottomOf(const QRectF& rect, double gap) {
    return {rect.center().x(), rect.bottom() + gap};
}

QPointF leftOf(const QRectF& rect, double gap) {
    return {rect.left() - gap, rect.center().y()};
}

QPointF rightOf(const QRectF& rect, double gap) {
    return {rect.right() + gap, rect.center().y()};
}

} // namespace attnlab
