// What the translation loses without a head.

#include "core/model/effects.h"
#include "core/trace/analysis.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/multi_head/controls.h"
#include "ui/lessons/multi_head/heads.h"
#include "ui/lessons/multi_head/lesson.h"
#include "ui/library/library.h"

namespace attnlab::lessons::multi_head {
namespace {

constexpr Kind kindsInOrder[] = {Kind::Encoder, Kind::Decoder, Kind::Cross};

struct Worth {
    Head head;
    double ratio = 1; ///< The original translation's probability without the head, over that with it.
};

/// The most missed first.
std::vector<Worth> worthOfHeads(const TracePtr& trace, const StopRequested& stop) {
    return remembered(keyOf(trace), [&] {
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
    return remembered(keyOf(trace), [&] {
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
Toggle switchOf(Head head) {
    return controls::muted.at(static_cast<int>(head.kind), head.layer, head.head);
}

QString fullName(Head head) {
    const QString kind = head.kind == Kind::Encoder   ? i18n("self-attention")
                         : head.kind == Kind::Decoder ? i18n("masked self-attention")
                                                      : i18n("cross-attention");
    return i18n("%1 · layer %2, head %3", kind, head.layer, head.head);
}

Table tableOfWorth(const std::vector<Worth>& ranking) {
    Table table{Matrix(ranking.size(), 1), {}, {i18n("relative change in probability")}};
    for (const Worth& worth : ranking) {
        table.values(table.rowLabels.size(), 0) = static_cast<float>(worth.ratio - 1);
        table.rowLabels << fullName(worth.head);
    }
    return table;
}

QString changeText(const Worth& worth) {
    const double percent = std::round(100 * (worth.ratio - 1));
    return (percent > 0 ? "+" : "") + formatNumber(percent, 0) + '%';
}

/// The most missed heads as bars, over a switch for every head.
Node rankingOf(const Theme& theme, const std::vector<Worth>& ranking, const std::set<Head>& muted) {
    constexpr std::size_t mostBars = 5;
    std::vector<RankedBar> bars;
    Nodes switches;
    for (const Worth& worth : ranking) {
        const bool off = muted.contains(worth.head);
        const QColor colour = off ? theme.changed : theme.muted;
        const Edit flip = switchOf(worth.head).set(!off);
        if (bars.size() < mostBars)
            bars.push_back({fullName(worth.head), 1 - worth.ratio, changeText(worth), colour, off, {}, flip});
        switches.push_back(blockOf({}, colour, {.size = {20, 24}, .solid = off})
                               .onClick(flip, fullName(worth.head) + ": " + changeText(worth)));
    }
    return columnOf({noteOf(i18n("The translation’s probability, with one head alone muted"), 620),
                     rankedBarsOf(bars, std::max(0.01, 1 - ranking.front().ratio), 220), space(2),
                     noteOf(i18n("All %1 heads, the most missed first; the filled ones are muted together",
                                 ranking.size()),
                            660),
                     rowOf(switches, {.gap = 4, .wraps = false})},
                    {.gap = 6});
}

} // namespace

void mute(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr original = page.run(Architecture::Transformer);
    const std::vector<Worth> ranking = worthOfHeads(original, page.stop());
    const int total = static_cast<int>(ranking.size());
    const int count = page.control(controls::headsMuted,
                                   {.high = total, .initial = fewestThatMatter(original, ranking, page)});
    const bool leastFirst = page.control(controls::leastFirst);
    Intervention whatIf;
    for (int rank = 0; rank < total; ++rank)
        if (page.value(switchOf(ranking[rank].head))
                .value_or(leastFirst ? rank >= total - count : rank < count))
            whatIf.mutedHeads.insert(ranking[rank].head);
    const TracePtr changed = page.run(Architecture::Transformer, whatIf);
    const bool same = changed->output() == original->output();

    const auto firstMuted = std::ranges::find_if(
        ranking, [&](const Worth& worth) { return whatIf.mutedHeads.contains(worth.head); });
    const Head head = (firstMuted == ranking.end() ? ranking.front() : *firstMuted).head;
    Table weights = page.table(original, siteOf(head, Stage::Weights));
    if (head.kind == Kind::Cross)
        weights.rowLabels = labelsOf(original->written());
    const Node map =
        heatmapOf(weights, {.rowsAre = head.kind == Kind::Cross ? i18n("writes") : i18n("queries"),
                            .columnsAre = i18n("keys"),
                            .numbers = false,
                            .colourBar = false,
                            .largestCell = 44});
    const auto line = [&](const QString& name, const Trace& trace, const QColor& colour) {
        return Nodes{textOf(name, {wordSize::note, theme.muted}),
                     paragraphOf(inQuotes(asText(trace.output()), 80), {wordSize::label, colour, true}, 500,
                                 Qt::AlignLeft)
                         .aligned(Qt::AlignLeft)};
    };
    const Node translations = panelOf(gridOf({line(i18n("all heads on"), *original, theme.text),
                                              line(i18n("%1 muted", whatIf.mutedHeads.size()), *changed,
                                                   same ? theme.text : theme.changed)},
                                             {14, 8, Qt::AlignRight}),
                                      {.padding = 12});
    page.show(
        rowOf({columnOf({rankingOf(theme, ranking, whatIf.mutedHeads), translations}, {.gap = 20}),
               columnOf({paragraphOf(fullName(head), {wordSize::note, {}, true}, 380), map}, {.gap = 4})},
              {.gap = 28}));

    page.setLegend({});
    page.setNumbers(tableOfWorth(ranking));
    page.addFootnote(i18n("the decoder reads the sentence by cross-attention, and its own words by masked "
                          "self-attention (lesson 9)"));
    page.setHint(i18n("click a head to switch it"));
    const auto muted = whatIf.mutedHeads.size();
    page.setCaption(
        muted == 0 ? i18n("All heads are on. The bars show which of them this translation would miss most.")
        : same     ? i18n("With %1 of the heads muted the translation stays the same. Heads cover for each "
                              "other, and a striking pattern may not be needed at all.",
                          muted)
               : i18n("With %1 of the heads muted the translation changes. A map shows where a head reads; "
                      "only switching it off shows whether the answer needs it.",
                      muted));
    page.setNotes(i18n("A muted head’s output is set to zero before the heads are joined, and the model runs "
                       "again, without retraining. "
                       "The map shows the most missed of the muted heads, as it was before. The result holds "
                       "only for this sentence. "
                       "Heads cover for each other, so two that are harmless alone may matter together. The "
                       "decoder’s two kinds of attention are the subject of lesson 9."));
}

} // namespace attnlab::lessons::multi_head
