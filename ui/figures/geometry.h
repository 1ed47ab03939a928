#pragma once

#include <QList>
#include <QRectF>

namespace attnlab {

/// A run of indices: the part of a long sentence that is in view.
struct Span {
    struct Iterator {
        int index;
        int operator*() const { return index; }
        void operator++() { ++index; }
        bool operator==(const Iterator&) const = default;
    };
    /// For range-based loops. Clang 14 can't compile std::views::iota.
    struct Indices {
        Iterator from, to;
        Iterator begin() const { return from; }
        Iterator end() const { return to; }
    };

    int first = 0;
    int count = 0;

    /// At most `room` of `total`, with `focus` as near the middle as the ends allow.
    static Span around(int focus, int total, int room);

    int end() const { return first + count; }
    int last() const { return end() - 1; }
    bool contains(int index) const { return index >= first && index < end(); }
    Indices indices() const { return {{first}, {end()}}; }
};

/// Evenly spaced places along one axis, one per token in view.
struct Slots {
    Span span;
    int total = 0;
    double start = 0;
    double pitch = 0;

    /// Centres `total` slots between two coordinates, keeping those around `focus` if they don't all fit.
    static Slots fit(double from, double to, int total, double minPitch, double maxPitch, int focus = 0);

    double centre(int index) const { return start + (index - span.first + 0.5) * pitch; }
    double end() const { return start + span.count * pitch; }
    double middle() const { return (start + end()) / 2; }
    bool partial() const { return span.count < total; }
    auto indices() const { return span.indices(); }
};

/// Cuts `area` side by side, or top to bottom, in proportion to `shares`.
QList<QRectF> splitColumns(const QRectF& area, const QList<double>& shares, double gap = 24);
QList<QRectF> splitRows(const QRectF& area, const QList<double>& shares, double gap = 16);

/// These cut a band off `area`, which keeps the rest, and return it.
QRectF takeTop(QRectF& area, double height);
QRectF takeBottom(QRectF& area, double height);
QRectF takeLeft(QRectF& area, double width);
QRectF takeRight(QRectF& area, double width);

QRectF rectAround(QPointF centre, double width, double height);
QRectF grown(const QRectF& rect, double margin);

/// The middle of an edge, `gap` outside it: where arrows start and end.
QPointF topOf(const QRectF& rect, double gap = 0);
QPointF bottomOf(const QRectF& rect, double gap = 0);
QPointF leftOf(const QRectF& rect, double gap = 0);
QPointF rightOf(const QRectF& rect, double gap = 0);

} // namespace attnlab
