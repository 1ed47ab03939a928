#include "ui/figures/layout/fit.h"

#include "ui/figures/layout/container.h"

namespace attnlab {

namespace {

Metrics bestFitAt(const Node& root, QSizeF room, bool narrow, double textScale) {
    // Few enough that neighbouring steps and sentences mostly get the same.
    constexpr double zooms[] = {0.7, 0.77, 0.85, 0.92, 1, 1.1, 1.22, 1.35};
    const auto excess = [&](const Metrics& metrics) {
        const QSizeF size = root->measure(metrics, room).size;
        return std::max(size.width() / (room.width() + 0.5),
                        narrow ? 0 : size.height() / (room.height() + 0.5));
    };
    Metrics tightest;
    double leastExcess = INFINITY;
    for (const double smallest : {0.77, 0.7}) {
        for (const Detail detail :
             {Detail::Full, Detail::Compact, Detail::Turned, Detail::Bare, Detail::Cropped}) {
            std::optional<Metrics> best;
            for (const double zoom : zooms) {
                const Metrics metrics{zoom, detail, narrow, textScale};
                if (zoom < smallest || zoom > (narrow ? 0.85 : detail >= Detail::Turned ? 1 : 2))
                    continue;
                const double over = excess(metrics);
                if (over <= 1) {
                    best = metrics;
                    continue;
                }
                if (over < leastExcess - 0.005) {
                    leastExcess = over;
                    tightest = metrics;
                }
                break;
            }
            if (best)
                return *best;
        }
    }
    return tightest;
}

} // namespace

Metrics bestFit(const Node& root, QSizeF room, bool narrow, double textScale) {
    const Metrics usual = bestFitAt(root, room, narrow, std::min(textScale, 1.0));
    if (textScale <= 1)
        return usual;
    const Metrics larger = bestFitAt(root, room, narrow, textScale);
    const QSizeF size = root->measure(larger, room).size;
    const bool fits = size.width() <= room.width() + 0.5 && size.height() <= room.height() + 0.5;
    return fits && larger.detail <= usual.detail && larger.zoom * textScale > usual.zoom ? larger : usual;
}

void drawLaidOut(Figure& figure, const Node& root, const std::vector<Link>& links, const Metrics& metrics,
                 const QRectF& area, QSizeF room) {
    root->place(metrics, room, alignedIn(area, root->measure(metrics, room).size, root->alignment()));
    const auto drawLinks = [&](bool behind) {
        for (const Link& link : links)
            if (link.behind == behind)
                link.draw({figure, link.name}, metrics);
    };
    root->paintBackdrop(figure);
    drawLinks(true);
    root->paint(figure);
    drawLinks(false);
}

} // namespace attnlab
