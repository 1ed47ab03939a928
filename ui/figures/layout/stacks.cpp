#include "ui/figures/layout/stacks.h"

#include "ui/figures/layout/container.h"
#include "ui/figures/parts/shapes.h"

#include <algorithm>

namespace attnlab {
namespace {

/// A column is a row with x and y swapped.
Seating seatStack(const Nodes& parts, const StackOptions& options, Metrics metrics, QSizeF room, bool down) {
    const auto turned = [down](auto value) { return down ? value.transposed() : value; };
    metrics.inColumn = down;
    room = turned(room);
    const auto measure = [&](const Node& part, double length) {
        const Extent extent = part->measure(metrics, turned(QSizeF(length, room.height())));
        return Extent(turned(extent.size), turned(extent.centre));
    };
    const double gap = metrics(options.gap);
    std::vector<Claim> claims;
    for (const Node& part : parts)
        claims.push_back(
            {measure(part, 0).size.width(), measure(part, room.width()).size.width(), part->growth()});
    const std::vector<double> lengths = shareOut(claims, room.width() - gap * (std::ssize(parts) - 1));

    std::vector<Extent> extents;
    double before = 0;
    double after = 0;
    double thickest = 0;
    const auto alignmentOf = [&](const Node& part) {
        const Qt::Alignment across = down ? Qt::AlignHorizontal_Mask : Qt::AlignVertical_Mask;
        return part->alignment() & across ? part->alignment() & across : options.align & across;
    };
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const Extent& extent = extents.emplace_back(measure(parts[i], lengths[i]));
        thickest = std::max(thickest, extent.size.height());
        if (!alignmentOf(parts[i])) {
            before = std::max(before, extent.centre.y());
            after = std::max(after, extent.size.height() - extent.centre.y());
        }
    }
    // Centres line up only as far as the room allows.
    const double thickness = std::max(thickest, std::min(before + after, room.height()));
    const double axis = before + (thickness - before - after) / 2;

    Seating seating{metrics};
    std::optional<QPointF> centre;
    double along = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const double spare = thickness - extents[i].size.height();
        const Qt::Alignment align = alignmentOf(parts[i]);
        const double across = !align ? std::clamp(axis - extents[i].centre.y(), 0.0, spare)
                              : align & (Qt::AlignLeft | Qt::AlignTop)     ? 0
                              : align & (Qt::AlignRight | Qt::AlignBottom) ? spare
                                                                           : spare / 2;
        seating.seats.push_back(
            {parts[i], turned(QSizeF(lengths[i], room.height())), turned(QPointF(along, across))});
        if (std::cmp_equal(i, options.centreOn))
            centre = QPointF(along, across) + extents[i].centre;
        along += extents[i].size.width() + gap;
    }
    const double length = std::max(0.0, along - gap);
    seating.extent = {turned(QSizeF(length, thickness)), turned(centre.value_or(QPointF(length / 2, axis)))};
    return seating;
}

void dropEmpty(Nodes& parts, int& index) {
    if (index >= 0)
        index -= static_cast<int>(std::count_if(parts.begin(), parts.begin() + index, std::logical_not{}));
    std::erase_if(parts, std::logical_not{});
}

class Panel final : public Container {
public:
    Panel(Node part, const PanelOptions& options) : part_(std::move(part)), options_(options) {}

private:
    static constexpr double cardStep = 7;

    Seating seat(const Metrics& metrics, QSizeF room) override {
        const double side = metrics(options_.padding) * (metrics.narrow ? 0.6 : 1);
        const double behind = cardStep * (options_.copies - 1);
        const QMarginsF margins(side, side + behind, side + behind, side);
        const QSizeF inner = room.shrunkBy(margins);
        const Extent extent = part_->measure(metrics, inner);
        const QPointF offset(margins.left(), margins.top());
        return {metrics, {{part_, inner, offset}}, {extent.size.grownBy(margins), extent.centre + offset}};
    }

    void drawBackdrop(const Part& part) override {
        const Theme& theme = part.theme();
        const bool coloured = options_.colour.isValid();
        const Ink ink{coloured ? theme.tint(options_.colour, 0.05) : mix(theme.background, theme.panel, 0.7),
                      coloured ? options_.colour : theme.rule, 1.4, options_.dashed};
        const double behind = cardStep * (options_.copies - 1);
        const QRectF front = box().adjusted(0, behind, -behind, 0);
        for (int copy = options_.copies - 1; copy >= 0; --copy)
            drawBox(part.sub("card", copy), front.translated(cardStep * copy, -cardStep * copy), ink, 12);
        Container::drawBackdrop(part);
    }

    Node part_;
    PanelOptions options_;
};

} // namespace

Node rowOf(Nodes parts, const StackOptions& given) {
    StackOptions options = given;
    dropEmpty(parts, options.centreOn);
    return containerOf([parts = std::move(parts), options](const Metrics& metrics, QSizeF room) {
        // The outermost row wraps first, so it is judged with none of its own rows wrapped.
        Metrics unwrapped = metrics;
        unwrapped.narrow = metrics.narrow && !options.wraps;
        Seating seating = seatStack(parts, options, unwrapped, room, false);
        if (metrics.narrow && options.wraps && seating.extent.size.width() > room.width() + 0.5)
            return seatStack(parts, {.gap = std::min(options.gap, 24.0)}, metrics, room, true);
        return seating;
    });
}

Node columnOf(Nodes parts, const StackOptions& given) {
    StackOptions options = given;
    dropEmpty(parts, options.centreOn);
    return containerOf([parts = std::move(parts), options](const Metrics& metrics, QSizeF room) {
        return seatStack(parts, options, metrics, room, true);
    });
}

Node flowOf(Nodes parts, double gap, Qt::Alignment align) {
    std::erase_if(parts, std::logical_not{});
    return containerOf([parts = std::move(parts), gap, align](Metrics metrics, QSizeF room) {
        constexpr double leastLine = 260;
        metrics.inColumn = false;
        const QSizeF offer(std::max(room.width(), metrics(leastLine)), 0);
        const auto sizeOf = [&](const Node& part) { return part->measure(metrics, offer).size; };
        std::vector<std::pair<Nodes, QSizeF>> lines;
        double widest = 0;
        for (const Node& part : parts) {
            const QSizeF size = sizeOf(part);
            if (lines.empty() ||
                lines.back().second.width() + metrics(gap) + size.width() > offer.width() + 0.01)
                lines.emplace_back(Nodes{}, QSizeF(-metrics(gap), 0));
            auto& [line, taken] = lines.back();
            line.push_back(part);
            taken = {taken.width() + metrics(gap) + size.width(), std::max(taken.height(), size.height())};
            widest = std::max(widest, taken.width());
        }
        Seating seating{metrics};
        const double leading = metrics(std::min(gap, 8.0));
        double y = 0;
        for (const auto& [line, taken] : lines) {
            double x = alignedIn({0, 0, widest, 0}, taken, align).x();
            for (const Node& part : line) {
                seating.seats.push_back({part, offer, {x, y + (taken.height() - sizeOf(part).height()) / 2}});
                x += sizeOf(part).width() + metrics(gap);
            }
            y += taken.height() + leading;
        }
        seating.extent = {widest, std::max(0.0, y - leading)};
        return seating;
    });
}

Node space(double least, double most) {
    return containerOf([=](const Metrics& metrics, QSizeF room) {
        const double length = std::clamp(metrics.inColumn ? room.height() : room.width(), metrics(least),
                                         metrics(std::max(least, most)));
        return Seating{metrics, {}, metrics.inColumn ? Extent(0, length) : Extent(length, 0)};
    });
}

Node atLeast(QSizeF size, Node part) {
    return containerOf([=](const Metrics& metrics, QSizeF room) {
        const QSizeF least = size * metrics.zoom;
        if (!part)
            return Seating{metrics, {}, least};
        room = room.expandedTo(least);
        const Extent inner = part->measure(metrics, room);
        const QSizeF whole = inner.size.expandedTo(least);
        const QPointF offset = alignedIn({{}, whole}, inner.size, part->alignment());
        return Seating{metrics, {{part, room, offset}}, {whole, inner.centre + offset}};
    });
}

Node atMost(QSizeF size, Node part) {
    return containerOf([=](const Metrics& metrics, QSizeF room) {
        room = room.boundedTo(size * metrics.zoom);
        return Seating{metrics, {{part, room, {}}}, part->measure(metrics, room)};
    });
}

Node byWidth(Node wide, Node narrow) {
    return containerOf([=](const Metrics& metrics, QSizeF room) {
        const Node& part = metrics.narrow ? narrow : wide;
        return part ? Seating{metrics, {{part, room, {}}}, part->measure(metrics, room)} : Seating{metrics};
    });
}

Node panelOf(Node part, const PanelOptions& options) {
    return std::make_shared<Panel>(std::move(part), options);
}

} // namespace attnlab
