#include "ui/figures/layout/node.h"

#include "ui/figures/layout/words.h"

#include <algorithm>

namespace attnlab {

int Metrics::text(int size) const {
    // Zooming stops short of the title's size, and a label stays smaller than a token.
    const int largestZoomed = size == wordSize::label ? 26 : 28;
    return std::max(textSize::smallest,
                    qRound(textScale * std::min<double>(zoom * size, std::max(size, largestZoomed))));
}

Extent Element::measure(const Metrics& metrics, QSizeF room) {
    room = room.expandedTo({0, 0});
    for (auto known = measured_.rbegin(); known != measured_.rend(); ++known)
        if (known->metrics == metrics && known->room == room)
            return known->extent;
    const Extent extent = extentIn(metrics, room);
    // Fitting tries one zoom after another, and goes back by one at most.
    if (!measured_.empty() && measured_.back().metrics.zoom != metrics.zoom)
        std::erase_if(measured_, [last = measured_.back().metrics.zoom](const auto& known) {
            return known.metrics.zoom != last;
        });
    measured_.push_back({metrics, room, extent});
    return extent;
}

void Element::place(const Metrics& metrics, QSizeF room, QPointF topLeft) {
    box_ = {topLeft, measure(metrics, room).size};
    metrics_ = metrics;
    placed_ = true;
    if (!hidden_)
        arrange(room.expandedTo({0, 0}));
}

void Element::paint(const Part& parent) {
    if (!isShown())
        return;
    const Part part = (name_.isEmpty() ? parent : parent.renamed(name_)).faded(opacity_);
    // Before its children's, which are then on top.
    if (hotspot_.click || hotspot_.drag || hotspot_.type || hotspot_.working || !hotspot_.tip.isEmpty()) {
        hotspot_.area = box_;
        part.add(hotspot_);
    }
    draw(part);
}

void Element::paintBackdrop(const Part& parent) {
    if (isShown())
        drawBackdrop((name_.isEmpty() ? parent : parent.renamed(name_)).faded(opacity_));
}

template <class Change>
Node Node::changed(const Change& change) const {
    if (element_)
        change(*element_);
    return *this;
}

Node Node::named(const QString& name) const {
    return changed([&](Element& element) { element.name_ = name; });
}

Node Node::faded(double opacity) const {
    return changed([&](Element& element) { element.opacity_ = opacity; });
}

Node Node::hidden(bool hidden) const {
    return changed([&](Element& element) { element.hidden_ = hidden; });
}

Node Node::grows(double share) const {
    return changed([&](Element& element) { element.growth_ = share; });
}

Node Node::aligned(Qt::Alignment alignment) const {
    return changed([&](Element& element) { element.alignment_ = alignment; });
}

Node Node::onClick(Edit click, const QString& tip) const {
    return answers({.tip = tip, .click = std::move(click)});
}

Node Node::worked(const QString& arithmetic) const {
    return answers({.working = [arithmetic] { return arithmetic; }});
}

Node Node::answers(Hotspot hotspot) const {
    return changed([&](Element& element) { element.hotspot_ = std::move(hotspot); });
}

Anchor::Anchor(const Node& node) : box_([node] { return node ? node->box() : QRectF(); }) {}

Anchor Anchor::at(double across, double down) const {
    return Anchor([whole = *this, across, down] {
        const QRectF box = whole.box();
        const QPointF point = box.topLeft() + QPointF(across * box.width(), down * box.height());
        return box.isNull() ? box : rectAround(point, 0.01, 0.01);
    });
}

Anchor operator|(const Anchor& a, const Anchor& b) {
    return Anchor([a, b] { return a.box() | b.box(); });
}

std::vector<double> shareOut(const std::vector<Claim>& claims, double room) {
    std::vector<double> lengths;
    std::vector<std::size_t> growing;
    double shares = 0;
    for (const Claim& claim : claims) {
        if (claim.most > claim.least && claim.growth > 0) {
            growing.push_back(lengths.size());
            shares += claim.growth;
        }
        lengths.push_back(claim.least);
        room -= claim.least;
    }
    // Those that are soonest full go first, and leave the rest to the others.
    std::ranges::sort(growing, {},
                      [&](std::size_t i) { return (claims[i].most - claims[i].least) / claims[i].growth; });
    for (const std::size_t i : growing) {
        const double extra =
            std::clamp(room * claims[i].growth / shares, 0.0, claims[i].most - claims[i].least);
        lengths[i] += extra;
        room -= extra;
        shares -= claims[i].growth;
    }
    return lengths;
}

} // namespace attnlab
