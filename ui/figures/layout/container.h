#pragma once

// For writing a new kind of part. Steps need only the parts themselves.

#include "ui/figures/layout/node.h"

namespace attnlab {

/// Where a container puts its parts, each with the room that it was offered.
struct Seating {
    struct Seat {
        Node node;
        QSizeF room;
        QPointF offset;
        bool inFocus = false;
        bool offAxis = false;
    };

    Metrics metrics;
    std::vector<Seat> seats;
    Extent extent;
};

class Container : public Element {
protected:
    virtual Seating seat(const Metrics& metrics, QSizeF room) = 0;

    Extent extentIn(const Metrics& metrics, QSizeF room) final { return seat(metrics, room).extent; }
    void arrange(QSizeF room) final;
    void draw(const Part& part) override;
    void drawBackdrop(const Part& part) override;

private:
    Nodes seated_;
};

Node containerOf(std::function<Seating(const Metrics&, QSizeF room)> seat);

/// A part with no parts of its own.
Node leafOf(std::function<Extent(const Metrics&, QSizeF room)> measure,
            std::function<void(const Part&, const QRectF& box, const Metrics&)> draw);

/// Where to put something of this size in `area`: as `align` says, else in the middle.
QPointF alignedIn(const QRectF& area, QSizeF size, Qt::Alignment align);

} // namespace attnlab
