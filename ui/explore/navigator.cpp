#include "ui/explore/navigator.h"

namespace attnlab::explore {
namespace {

constexpr double navigatorWidth = 320;
constexpr int mostLargeThumbnails = 4;
constexpr int mostSmallThumbnails = 16;

void drawKindTabs(Figure& figure, const Subject& subject, const QRectF& area, std::optional<Kind> unusable) {
    const Theme& theme = figure.theme();
    const QList<QRectF> tabs = splitColumns(area, {1, 1, 1}, 5);
    const QStringList names{i18n("Encoder"), i18n("Decoder"), i18n("Cross")};
    for (const Kind kind : {Kind::Encoder, Kind::Decoder, Kind::Cross}) {
        const auto index = static_cast<int>(kind);
        const bool chosen = kind == subject.head.kind;
        const bool exists = subject.trace->layers(kind) > 0 && (chosen || kind != unusable);
        const Part tab = figure.part("tab", index).faded(exists ? 1 : 0.35);
        drawBox(tab, tabs[index],
                chosen ? Ink{theme.tint(theme.weight), theme.weight} : Ink{theme.background, theme.rule});
        drawLabel(tab, exists && !subject.trace->knowsKind(kind) ? i18n("Attention") : names[index],
                  tabs[index].center(), {17, chosen ? theme.weight : theme.text});
        if (exists)
            tab.add(Hotspot{tabs[index], kindTitle(*subject.trace, kind),
                            chooseHead({kind, std::min(subject.head.layer, subject.trace->layers(kind) - 1),
                                        std::min(subject.head.head, subject.trace->heads(kind) - 1)})});
    }
}

void drawChoosableHead(Figure& figure, const QRectF& place, const Subject& subject, const HeadDigest& digest,
                       const ColourScale& scale, const NavigatorOptions& options) {
    const Head head = digest.head;
    const bool marked = options.chosen ? options.chosen->contains(head) : head == subject.head;
    drawHeadThumbnail(Part(figure).faded(options.chosen && !marked ? 0.45 : 1), place, *subject.trace, digest,
                      scale);
    figure.hotspots.push_back({place, i18n("layer %1, head %2", head.layer, head.head),
                               options.chosen ? options.toggle({head}) : chooseHead(head)});
    if (marked)
        drawBox(options.chosen ? Part(figure) : figure.part("chosen"), place,
                {.stroke = figure.theme().query, .width = place.width() > 40 ? 3.5 : 2.5}, 2);
}

} // namespace

void drawHeadThumbnail(const Part& part, const QRectF& place, const Trace& trace, const HeadDigest& digest,
                       const ColourScale& scale) {
    const bool muted = trace.intervention().mutedHeads.contains(digest.head);
    drawThumbnail(part.faded(muted ? 0.35 : 1), place, digest.thumbnail, scale);
    if (muted)
        drawLine(part, {place.bottomLeft(), place.topRight()},
                 {.stroke = part.theme().changed, .width = 2.5});
}

Figure navigatorFor(const Page& page, const Subject& subject, const NavigatorOptions& options) {
    Figure figure(page.theme());
    const TextStyle quiet{textSize::smallest, page.theme().muted};
    const HeadDigests digests = digestsOf(page, subject.trace, subject.head.kind);
    const int heads = subject.trace->heads(subject.head.kind);
    // With many heads, a layer is one line with its number at the side.
    const bool compact = heads > mostLargeThumbnails;
    const int perLine = compact ? std::min(heads, mostSmallThumbnails) : mostLargeThumbnails;
    const double left = compact ? 28 : 2;
    const double gap = compact ? 3 : 7;
    const double pitch = (navigatorWidth - left - 2 + gap) / perLine;
    drawKindTabs(figure, subject, {2, 2, navigatorWidth - 4, 38}, options.unusable);
    double y = 46;
    if (compact) {
        drawLabel(figure, i18n("rows: layers · columns: heads"), {3, y + 14}, quiet, Qt::AlignLeft);
        y += 30;
    }
    // Narrow thumbnails have room for every second number.
    const int numberStep = pitch < 24 ? 2 : 1;
    const auto numberHeads = [&](int from) {
        for (int head = from; head < std::min(heads, from + perLine); head += numberStep)
            drawLabel(figure, compact ? asText(head) : i18n("head %1", head),
                      {left + (head - from) * pitch + (pitch - gap) / 2, y + 9}, quiet);
        y += 21;
    };
    if (heads <= perLine)
        numberHeads(0);
    const ColourScale scale = scaleFor({.values = extremesOf(*digests), .origin = Origin{}});
    for (auto first = digests->begin(); first != digests->end(); first += heads) {
        const int layer = first->head.layer;
        if (heads > perLine)
            numberHeads(0);
        const QRectF name =
            compact
                ? drawLabel(figure, asText(layer), {left - 7, y + (pitch - gap) / 2}, quiet, Qt::AlignRight)
                : drawLabel(figure, i18n("layer %1", layer), {3, y + 14}, quiet, Qt::AlignLeft);
        y += compact ? 0 : 28;
        std::vector<Head> ofLayer;
        for (int index = 0; index < heads; ++index) {
            if (index > 0 && index % perLine == 0) {
                y += pitch;
                numberHeads(index);
            }
            drawChoosableHead(figure, {left + (index % perLine) * pitch, y, pitch - gap, pitch - gap},
                              subject, first[index], scale, options);
            ofLayer.push_back(first[index].head);
        }
        if (options.chosen)
            figure.hotspots.push_back({grown(name, 3), i18n("layer %1", layer), options.toggle(ofLayer)});
        y += pitch - (compact ? 0 : 3);
    }
    figure.frame = {0, 0, navigatorWidth, y};
    return figure;
}

} // namespace attnlab::explore
