// What the translation loses without a head.

#include "core/model/effects.h"
#include "core/trace/analysis.h"
#include "ui/figures/layout/container.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/multi_head/controls.h"
#include "ui/lessons/multi_head/heads.h"
#include "ui/lessons/multi_head/lesson.h"
#include "ui/library/library.h"

#include <map>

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

QString nameOfKind(Kind kind) {
    return kind == Kind::Encoder   ? i18n("Encoder self-attention")
           : kind == Kind::Decoder ? i18n("Decoder self-attention")
                                   : i18n("Encoder–decoder attention");
}

/// The course's shorter name. Exported rows keep nameOfKind().
QString titleOfKind(Kind kind) {
    return kind == Kind::Cross ? i18n("Cross-attention") : nameOfKind(kind);
}

QString fullName(Head head) {
    return i18n("%1 · layer %2, head %3", nameOfKind(head.kind), head.layer, head.head);
}

Table tableOfWorth(const std::vector<Worth>& ranking) {
    Table table{Matrix(ranking.size(), 1), {}, {i18n("relative change in probability")}};
    for (const Worth& worth : ranking) {
        table.values(table.rowLabels.size(), 0) = static_cast<float>(worth.ratio - 1);
        table.rowLabels << fullName(worth.head);
    }
    return table;
}

/// A bar for each head, which is also its switch.
std::map<Head, Node> lossBarsOf(Page& page, const std::vector<Worth>& ranking, const std::set<Head>& muted) {
    const double gain = std::max(0.0, ranking.back().ratio - 1);
    const double perUnit = 160 / (std::max(0.01, 1 - ranking.front().ratio) + gain);
    const double foot =
        std::max(10.0, gain * perUnit); // Under the zero line; it also lets low bars be clicked.
    std::map<Head, Node> bars;
    for (const Worth& worth : ranking) {
        const bool off = muted.contains(worth.head);
        const QColor colour = accent(page.theme(), worth.head.head);
        const double loss = 1 - worth.ratio, length = std::max(2.0, std::abs(loss) * perUnit),
                     height = loss < 0 ? 0 : length;
        const Node bar =
            leafOf(
                [=](const Metrics& metrics, QSizeF) { return Extent(metrics(34), metrics(height + foot)); },
                [=](const Part& part, const QRectF& box, const Metrics& metrics) {
                    drawBox(part, {box.left(), box.top(), box.width(), metrics(length)}, {.fill = colour}, 2);
                })
                .onClick(switchOf(worth.head).set(!off), fullName(worth.head));
        const QString percent = formatNumber(100 * loss, 0);
        const Node number =
            textOf(percent, {wordSize::number, off ? page.theme().text : page.theme().muted, off})
                .worked(i18n("Without %1, the translation is %2 times as probable: 100 × (1 − %2) = %3",
                             fullName(worth.head), formatNumber(worth.ratio, 3), percent));
        const Node column = columnOf({number, bar}, {.gap = 2}).aligned(Qt::AlignBottom);
        if (off)
            page.add(outline(column, page.theme().changed, true, 2));
        bars[worth.head] = column;
    }
    return bars;
}

/// The bars where their heads stand in the model: by kind of attention, and by layer.
Node groupedBarsOf(Page& page, const Trace& trace, const std::map<Head, Node>& bars) {
    Nodes kinds;
    for (const Kind kind : kindsInOrder) {
        Nodes layers;
        for (int layer = 0; layer < trace.layers(kind); ++layer) {
            Nodes heads;
            for (int head = 0; head < trace.heads(kind); ++head)
                heads.push_back(bars.at({kind, layer, head}));
            page.add(bracket(Anchor(heads.front()) | heads.back(), Side::Bottom));
            layers.push_back(
                columnOf({rowOf(heads, {.gap = 6, .wraps = false}), noteOf(i18n("layer %1", layer))},
                         {.gap = 14})
                    .aligned(Qt::AlignBottom));
        }
        kinds.push_back(columnOf({rowOf(layers, {.gap = 20, .wraps = false}),
                                  textOf(titleOfKind(kind), {wordSize::number, {}, true}),
                                  noteOf(kind == Kind::Encoder ? i18n("the heads of this lesson")
                                                               : i18n("in the decoder: lesson 9"))},
                                 {.gap = 0})
                            .aligned(Qt::AlignBottom));
    }
    return rowOf(kinds, {.gap = 40});
}

/// What the pack says that this translation means, if it says so.
Node meaningOf(const Page& page, const Trace& trace) {
    for (const QStringList& row : page.pack().lessonExamples.value("multi-head/mute"))
        if (row.size() > 1 && row[0].toStdString() == trace.output())
            return textOf(i18n("meaning %1", inQuotes(row[1], 70)), {wordSize::label, page.theme().muted});
    return {};
}

/// Its words that `original` lacks stand out.
Node translationOf(const Theme& theme, const Trace& trace, const Trace& original) {
    constexpr std::size_t mostWords = 24;
    const QStringList kept = labelsOf(original.written());
    Nodes words;
    for (const Token& token : trace.written()) {
        if (words.size() == mostWords) {
            words.push_back(textOf("…"));
            break;
        }
        if (const bool isNew = !kept.contains(labelOf(token)); !token.special)
            words.push_back(wordOf(token, {wordSize::label, isNew ? theme.changed : theme.text, isNew}));
    }
    return atMost({800, 200}, flowOf(words, 8, Qt::AlignLeft)).aligned(Qt::AlignLeft);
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
    page.sourceOf(original); // Saved slides may have one of its cells pinned.
    const bool same = changed->output() == original->output();

    Nodes key;
    for (int head = 0; head < original->heads(Kind::Encoder); ++head)
        key.push_back(rowOf(
            {blockOf({}, accent(theme, head), {.size = {18, 18}, .solid = true}), headName(theme, head)},
            {.gap = 6, .wraps = false}));
    key.push_back(noteOf(i18n("below 0: better without it")));
    const Node mutedName = textOf(i18n("the %1 framed heads off", whatIf.mutedHeads.size()),
                                  {wordSize::label, theme.changed, true});
    const auto quiet = [&](const QString& name) { return textOf(name, {wordSize::label, theme.muted}); };
    const auto outputOf = [&](const Trace& trace) {
        return rowOf({translationOf(theme, trace, *original), meaningOf(page, trace)}, {.gap = 24})
            .aligned(Qt::AlignLeft);
    };
    const Node translations =
        gridOf({{quiet(i18n("source")),
                 paragraphOf(inQuotes(page.scene().text, 70), {wordSize::label}, 800, Qt::AlignLeft)
                     .aligned(Qt::AlignLeft)},
                {quiet(i18n("all heads on")), outputOf(*original)},
                {mutedName, outputOf(*changed)}},
               {20, 2, Qt::AlignRight});
    page.show(columnOf(
        {paragraphOf(i18n("With one head off, the translation loses this share of its probability (%)"),
                     {wordSize::label, {}, true}, 1100),
         flowOf(key, 22), groupedBarsOf(page, *original, lossBarsOf(page, ranking, whatIf.mutedHeads)),
         space(6), panelOf(translations, {.padding = 8})},
        {.gap = 4}));

    page.setNumbers(tableOfWorth(ranking));
    page.setHint(i18n("click a head to switch it"));
    const auto muted = whatIf.mutedHeads.size();
    page.setCaption(
        muted == 0 ? i18n("All heads are on. The bars show which of them this translation would miss most.")
        : same     ? i18n("With %1 of the heads muted the translation stays the same. Heads cover for each "
                              "other, and a striking pattern may not be needed at all.",
                          muted)
               : i18n("With %1 of the heads muted the translation changes. This sentence needs head %2 of "
                      "layer %3 most (%4); another may need others.",
                      muted, ranking.front().head.head, ranking.front().head.layer,
                      titleOfKind(ranking.front().head.kind)));
    page.setNotes(i18n("A muted head’s output is set to zero before the heads are joined, and the model runs "
                       "again, without retraining. "
                       "The result holds "
                       "only for this sentence. "
                       "Heads cover for each other, so two that are harmless alone may matter together. The "
                       "decoder’s two kinds of attention are the subject of lesson 9."));
}

} // namespace attnlab::lessons::multi_head
