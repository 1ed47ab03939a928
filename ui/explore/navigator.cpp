#include "ui/explore/navigator.h"

namespace attnlab::explore {
namespace {

constexpr double thumbnailGap = 7;
constexpr int thumbnailsPerLine = 4;

void drawKindTabs(Figure& figure, const Subject& subject, const QRectF& area) {
    const Theme& theme = figure.theme();
    const QList<QRectF> tabs = splitColumns(area, {1, 1, 1}, 5);
    const QStringList names{i18n("Encoder"), i18n("Decoder"), i18n("Cross")};
    for (const Kind kind : {Kind::Encoder, Kind::Decoder, Kind::Cross}) {
        const auto index = static_cast<int>(kind);
        const bool chosen = kind == subject.head.kind;
        const bool exists = subject.trace->layers(kind) > 0;
        const Part tab = figure.part("tab", index).faded(exists ? 1 : 0.35);
        drawBox(tab, tabs[index],
                chosen ? Ink{theme.tint(theme.weight), theme.weight} : Ink{theme.background, theme.rule});
        drawLabel(tab, names[index], tabs[index].center(), {17, chosen ? theme.weight : theme.text});
        if (exists)
            tab.add(Hotspot{tabs[index], kindTitle(kind),
                            chooseHead({kind, std::min(subject.head.layer, subject.trace->layers(kind) - 1),
                                        std::min(subject.head.head, subject.trace->heads(kind) - 1)})});
    }
}

} // namespace

Figure navigatorFor(Page& page, const Subject& subject) {
    Figure figure(page.theme());
    const Theme& theme = figure.theme();
    const Kind kind = subject.head.kind;
    const double side = (navigatorWidth - 6 - (thumbnailsPerLine - 1) * thumbnailGap) / thumbnailsPerLine;
    drawKindTabs(figure, subject, {2, 2, navigatorWidth - 4, 40});
    double y = 50;
    for (int layer = 0; layer < subject.trace->layers(kind); ++layer) {
        drawLabel(figure, i18n("layer %1", layer), {3, y + 16}, {textSize::smallest, theme.muted},
                  Qt::AlignLeft);
        const double top = y + 32;
        for (int index = 0; index < subject.trace->heads(kind); ++index) {
            const Head head{kind, layer, index};
            const int line = index / thumbnailsPerLine;
            const QRectF place(3 + (index % thumbnailsPerLine) * (side + thumbnailGap),
                               top + line * (side + thumbnailGap), side, side);
            drawThumbnail(figure, place, page.table(subject.trace, siteOf(head, Stage::Weights)), {});
            figure.hotspots.push_back({place, i18n("layer %1, head %2", layer, index), chooseHead(head)});
            if (head == subject.head)
                drawBox(figure.part("chosen"), grown(place, 1), {.stroke = theme.query, .width = 3.5}, 2);
            y = place.bottom() + 4;
        }
    }
    figure.frame = {0, 0, navigatorWidth, y};
    return figure;
}

} // namespace attnlab::explore
