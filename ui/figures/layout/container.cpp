#include "ui/figures/layout/container.h"

namespace attnlab {

void Container::arrange(QSizeF room) {
    const Seating seating = seat(metrics(), room);
    seated_.clear();
    for (const Seating::Seat& seat : seating.seats) {
        Metrics own = seating.metrics;
        own.inFocus = own.inFocus || seat.inFocus;
        own.onAxis = own.onAxis && !seat.offAxis;
        seat.node->place(own, seat.room, box().topLeft() + seat.offset);
        seated_.push_back(seat.node);
    }
}

void Container::draw(const Part& part) {
    for (std::size_t i = 0; i < seated_.size(); ++i)
        seated_[i]->paint(part.sub(QString::number(i)));
}

void Container::drawBackdrop(const Part& part) {
    for (std::size_t i = 0; i < seated_.size(); ++i)
        seated_[i]->paintBackdrop(part.sub(QString::number(i)));
}

Node containerOf(std::function<Seating(const Metrics&, QSizeF room)> seat) {
    struct Made final : Container {
        Seating seat(const Metrics& metrics, QSizeF room) override { return function(metrics, room); }
        std::function<Seating(const Metrics&, QSizeF)> function;
    };
    auto made = std::make_shared<Made>();
    made->function = std::move(seat);
    return made;
}

Node leafOf(std::function<Extent(const Metrics&, QSizeF room)> measure,
            std::function<void(const Part&, const QRectF& box, const Metrics&)> draw) {
    struct Made final : Element {
        Extent extentIn(const Metrics& metrics, QSizeF room) override { return measurer(metrics, room); }
        void draw(const Part& part) override { drawer(part, box(), metrics()); }
        std::function<Extent(const Metrics&, QSizeF)> measurer;
        std::function<void(const Part&, const QRectF&, const Metrics&)> drawer;
    };
    auto made = std::make_shared<Made>();
    made->measurer = std::move(measure);
    made->drawer = std::move(draw);
    return made;
}

QPointF alignedIn(const QRectF& area, QSizeF size, Qt::Alignment align) {
    const auto share = [&](Qt::AlignmentFlag start, Qt::AlignmentFlag end) {
        return align & start ? 0 : align & end ? 1 : 0.5;
    };
    return area.topLeft() + QPointF(share(Qt::AlignLeft, Qt::AlignRight) * (area.width() - size.width()),
                                    share(Qt::AlignTop, Qt::AlignBottom) * (area.height() - size.height()));
}

} // namespace attnlab
