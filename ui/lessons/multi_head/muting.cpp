// What the translation loses without a head.

#include "core/model/effects.h"
#include "core/trace/analysis.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/pieces.h"
#include "ui/lessons/multi_head/lesson.h"
#include "ui/scene/recent.h"

#include <numeric>

namespace attnlab::lessons::multi_head {
namespace {

constexpr Kind kindsInOrder[] = {Kind::Encoder, Kind::Decoder, Kind::Cross};

struct Worth {
    Head head;
    double ratio = 1; ///< The original translation's probability without the head, over that with it.
};

/// The most missed first.
std::vector<Worth> worthOfHeads(const TracePtr& trace, const StopRequested& stop) {
    static Recent<TracePtr, std::vector<Worth>> recent(8);
    return recent.get(trace, [&] {
        std::vector<Worth> all;
        for (const Kind kind : kindsInOrder) {
            const std::vector<Head> heads = headsOf(*trace, kind);
            const std::vector<double> effects = mutingEffects(*trace, heads, stop);
            for (std::size_t i = 0; i < heads.size(); ++i)
                all.push_back({heads[i], std::exp(effects[i])});
        }
        std::ranges::stable_sort(all, {}, &Worth::ratio);
        return all;
    });
}

/// How many of the most missed heads must go before the translation changes.
int fewestThatMatter(const TracePtr& trace, const std::vector<Worth>& ranking, const Page& page) {
    static Recent<TracePtr, int> recent(8);
    return recent.get(trace, [&] {
        Request request{.text = page.scene().text.toStdString()};
        for (const Worth& worth : ranking) {
            request.intervention.mutedHeads.insert(worth.head);
            if (trace->model()->run(request, page.stop())->output() != trace->output())
                break;
        }
        return static_cast<int>(request.intervention.mutedHeads.size());
    });
}

/// Set once a click has overruled the slider for this head.
QString switchOf(Head head) {
    return QString("sentence.mute.%1.%2.%3").arg(static_cast<int>(head.kind)).arg(head.layer).arg(head.head);
}

QString nameOfKind(Kind kind) {
    return kind == Kind::Encoder   ? i18n("Encoder self-attention")
           : kind == Kind::Decoder ? i18n("Decoder self-attention")
                                   : i18n("Encoder–decoder attention");
}

Table tableOfWorth(const std::vector<Worth>& ranking) {
    Table table{Matrix(ranking.size(), 1), {}, {i18n("relative change in probability")}};
    for (const Worth& worth : ranking) {
        table.values(table.rowLabels.size(), 0) = static_cast<float>(worth.ratio - 1);
        table.rowLabels << i18n("%1 · layer %2, head %3", nameOfKind(worth.head.kind), worth.head.layer,
                                worth.head.head);
    }
    return table;
}

void drawSwitch(Page& page, const QRectF& place, const TracePtr& trace, const Worth& worth, bool muted) {
    const Theme& theme = page.theme();
    const Part part = page.part(switchOf(worth.head));
    const double side = std::min(place.width() - 14, place.height() - 56);
    const QRectF map = rectAround(topOf(place, -side / 2 - 4), side, side);
    drawThumbnail(part.faded(muted ? 0.3 : 1), map, page.table(trace, siteOf(worth.head, Stage::Weights)),
                  {});
    if (muted) {
        drawRing(part.sub("muted"), grown(map, 2), theme.changed);
        drawLine(part.sub("muted"), {map.bottomLeft(), map.topRight()},
                 {.stroke = theme.changed, .width = 3});
    }
    const QRectF track(map.left(), map.bottom() + 9, side, 10);
    drawBox(part.sub("track"), track, {.fill = theme.rule}, 2);
    drawBox(part.sub("loss"), {track.topLeft(), QSizeF(side * std::max(0.0, 1 - worth.ratio), 10)},
            {.fill = theme.negative}, 2);
    const double percent = std::round(100 * (worth.ratio - 1));
    drawLabel(part.sub("effect"), (percent > 0 ? "+" : "") + formatNumber(percent, 0) + '%',
              bottomOf(track, 15), {18, percent <= -25 ? theme.text : theme.muted, percent <= -25},
              Qt::AlignHCenter, place.width());
    part.add(Hotspot{place, i18n("Switch layer %1, head %2 on or off", worth.head.layer, worth.head.head),
                     setControl(switchOf(worth.head), !muted)});
}

} // namespace

void mute(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr original = page.run(Architecture::Transformer);
    const std::vector<Worth> ranking = worthOfHeads(original, page.stop());
    const int total = static_cast<int>(ranking.size());
    const int count =
        page.slider("muted", i18n("Heads muted"), 0, total, fewestThatMatter(original, ranking, page));
    const bool leastFirst = page.toggle("least first", i18n("Least useful first"));
    Intervention whatIf;
    for (int rank = 0; rank < total; ++rank)
        if (page.value(switchOf(ranking[rank].head))
                .toBool(leastFirst ? rank >= total - count : rank < count))
            whatIf.mutedHeads.insert(ranking[rank].head);

    const QList<QRectF> groups = splitColumns({112, 84, 1128, 382}, {1, 1, 1}, 18);
    for (int group = 0; group < groups.size(); ++group) {
        const Kind kind = kindsInOrder[group];
        const QRectF& panel = groups[group];
        drawPanel(page.part("group", group), panel);
        drawLabel(page.part("group", group), nameOfKind(kind), topOf(panel, -26),
                  {textSize::token, {}, true});
        const CellGrid grid{
            panel.adjusted(8, 84, -8, -4), {0, original->layers(kind)}, {0, original->heads(kind)}};
        for (const int head : grid.columns.indices())
            drawLabel(page, i18n("head %1", head), topOf(grid.cell(0, head), 14),
                      {textSize::smallest, theme.muted});
        for (const Worth& worth : ranking)
            if (worth.head.kind == kind)
                drawSwitch(page, grid.cell(worth.head.layer, worth.head.head), original, worth,
                           whatIf.mutedHeads.contains(worth.head));
        for (int layer = 0; group == 0 && layer < grid.rows.count; ++layer)
            drawLabel(page, i18n("layer %1", layer), {104, grid.cell(layer, 0).top() + 40}, {18, theme.muted},
                      Qt::AlignRight);
    }
    drawLabel(page,
              i18n("Under each head: how the original translation’s probability changes when that head alone "
                   "is muted"),
              {676, 485}, {18, theme.muted});
    const TracePtr changed = page.run(Architecture::Transformer, whatIf);
    drawChangePanel(page.part("effect"), {112, 508, 1128, 102}, *original, *changed);

    page.setLegend({});
    page.setNumbers(tableOfWorth(ranking));
    const auto muted = whatIf.mutedHeads.size();
    page.setCaption(
        muted == 0
            ? i18n("All %1 heads are on. Click one to set its output to zero and translate again.", total)
        : changed->output() == original->output()
            ? i18n("With %1 of %2 heads muted the translation stays the same: a head can have a striking "
                   "pattern and not be needed. Click more heads, and see how many it takes.",
                   muted, total)
            : i18n("With %1 of %2 heads muted the translation changes. Click heads to switch them: the "
                   "sharpest pattern is not always the one that is missed most.",
                   muted, total));
    page.setNotes(
        i18n("A muted head’s output is set to zero before the heads are joined, and the model runs again, "
             "without retraining. The small maps show each head’s weights before muting. A weight shows "
             "where a head reads, not why the model answered; muting tests that directly, though only for "
             "this sentence. Heads cover for each other, so two that are harmless alone may matter together. "
             "The decoder’s two kinds of attention are the subject of the last lesson."));
}

} // namespace attnlab::lessons::multi_head
