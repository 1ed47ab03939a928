// What the translation loses without a head.

#include "core/model/effects.h"
#include "core/trace/analysis.h"
#include "ui/figures/layout/container.h"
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

QColor colourOfHead(const Theme& theme, Head head) {
    return head.kind == Kind::Encoder ? encoderColour(theme) : decoderColour(theme);
}

/// A bar for each head, which is also its switch.
Nodes lossBarsOf(const Page& page, const std::vector<Worth>& ranking, const std::set<Head>& muted) {
    const bool narrow = page.isNarrow();
    const double gain = std::max(0.0, ranking.back().ratio - 1);
    const double perUnit = 250 / (std::max(0.01, 1 - ranking.front().ratio) + gain);
    const double foot =
        std::max(10.0, gain * perUnit); // Under the zero line; it also lets low bars be clicked.
    Nodes bars;
    for (const Worth& worth : ranking) {
        const bool off = muted.contains(worth.head);
        const QColor colour = colourOfHead(page.theme(), worth.head);
        const double loss = 1 - worth.ratio, length = std::max(2.0, std::abs(loss) * perUnit),
                     height = loss < 0 ? 0 : length;
        const Node bar =
            leafOf(
                [=](const Metrics& metrics, QSizeF) {
                    return Extent(metrics(narrow ? 17 : 40), metrics(height + foot));
                },
                [=](const Part& part, const QRectF& box, const Metrics& metrics) {
                    drawBox(part, {box.left(), box.top(), box.width(), metrics(length)}, {.fill = colour}, 2);
                })
                .onClick(switchOf(worth.head).set(!off), fullName(worth.head));
        const QString percent = formatNumber(100 * loss, 0);
        const Node number =
            textOf(percent, {wordSize::number, off ? page.theme().text : page.theme().muted, off})
                .worked(i18n("Without %1, the translation is %2 times as probable: 100 × (1 − %2) = %3",
                             fullName(worth.head), formatNumber(worth.ratio, 3), percent));
        bars.push_back(
            columnOf({narrow && !bars.empty() ? Node() : number, bar}, {.gap = 2}).aligned(Qt::AlignBottom));
    }
    return bars;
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
            words.push_back(wordOf(token, {wordSize::token, isNew ? theme.changed : theme.text, isNew}));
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

    const Nodes bars = lossBarsOf(page, ranking, whatIf.mutedHeads);
    const Node mutedName =
        textOf(i18n("%1 muted together", whatIf.mutedHeads.size()), {wordSize::label, theme.changed, true});
    const auto isMuted = [&](int rank) {
        return rank < total && whatIf.mutedHeads.contains(ranking[rank].head);
    };
    for (int rank = 0, start = 0; rank < total; ++rank) {
        if (!isMuted(rank)) {
            start = rank + 1;
        } else if (!isMuted(rank + 1)) {
            const Anchor run = Anchor(bars[start]) | bars[rank];
            page.add(bracket(run, Side::Bottom, theme.changed));
            if (start == 0)
                page.add(arrow(Anchor([run] { return run.box().adjusted(0, 0, 0, 6); }), mutedName,
                               {.colour = theme.changed, .from = Side::Bottom, .to = Side::Top}));
        }
    }
    const auto key = [&](const QString& name, const QColor& colour) {
        return rowOf(
            {blockOf({}, colour, {.size = {20, 20}, .solid = true}), textOf(name, {wordSize::label, colour})},
            {.gap = 8, .wraps = false});
    };
    const auto quiet = [&](const QString& name) { return textOf(name, {wordSize::label, theme.muted}); };
    const Node translations =
        gridOf({{mutedName, translationOf(theme, *changed, *original)},
                {quiet(i18n("all heads on")), translationOf(theme, *original, *original)},
                {quiet(i18n("the sentence")), paragraphOf(inQuotes(page.scene().text, 70),
                                                          {wordSize::label, theme.muted}, 800, Qt::AlignLeft)
                                                  .aligned(Qt::AlignLeft)}},
               {20, 4, Qt::AlignRight});
    page.show(
        columnOf({paragraphOf(i18n("Fall in the translation’s probability (%) with one head muted: a bar for "
                                   "each of the %1 heads",
                                   total),
                              {wordSize::label, {}, true}, 1100, Qt::AlignLeft),
                  rowOf({key(i18n("the encoder’s heads"), encoderColour(theme)),
                         key(i18n("the decoder’s heads"), decoderColour(theme))})
                      .aligned(Qt::AlignRight),
                  rowOf(bars, {.gap = page.isNarrow() ? 3.0 : 7.0, .wraps = false}), space(34), translations},
                 {.gap = 4, .align = Qt::AlignLeft}));

    page.setNumbers(tableOfWorth(ranking));
    page.setHint(i18n("click a head to switch it"));
    const auto muted = whatIf.mutedHeads.size();
    page.setCaption(
        muted == 0 ? i18n("All heads are on. The bars show which of them this translation would miss most.")
        : same     ? i18n("With %1 of the heads muted the translation stays the same. Heads cover for each "
                              "other, and a striking pattern may not be needed at all.",
                          muted)
               : i18n("With %1 of the heads muted the translation changes. Heads are not equally needed: it "
                      "would miss those on the left most, and those on the right least.",
                      muted));
    page.setNotes(i18n("A muted head’s output is set to zero before the heads are joined, and the model runs "
                       "again, without retraining. "
                       "The result holds "
                       "only for this sentence. "
                       "Heads cover for each other, so two that are harmless alone may matter together. The "
                       "decoder’s two kinds of attention are the subject of lesson 9."));
}

} // namespace attnlab::lessons::multi_head
