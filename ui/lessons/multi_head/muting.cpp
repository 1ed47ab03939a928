// Switching heads off, one at a time and several together.

#include "core/model/effects.h"
#include "ui/figures/layout/container.h"
#include "ui/lessons/multi_head/controls.h"
#include "ui/lessons/multi_head/lesson.h"
#include "ui/lessons/multi_head/worth.h"
#include "ui/library/runs.h"

namespace attnlab::lessons::multi_head {
namespace {

TracePtr runWithout(const Page& page, const Trace& original, const std::set<Head>& heads) {
    Request request{.text = page.scene().text.toStdString()};
    request.intervention.mutedHeads = heads;
    return rememberedRun(original.model(), request, page.stop());
}

/// How many of the most missed heads must go before the translation changes.
int fewestThatMatter(const Page& page, const Trace& original, const std::vector<Worth>& ranking) {
    std::size_t count = 1;
    while (count < ranking.size() &&
           runWithout(page, original, endOf(ranking, count, false))->output() == original.output())
        ++count;
    return static_cast<int>(count);
}

/// Set once a click has overruled the slider for this head.
Toggle switchOf(Head head) {
    return controls::muted.at(static_cast<int>(head.kind), head.layer, head.head);
}

/// Some heads that are switched off together.
struct Trial {
    QColor colour;
    std::set<Head> heads;
};

/// A bar of `height`, as a share of its box.
Node worthBar(double height, const QColor& colour, double width) {
    return leafOf(
        [=](const Metrics& metrics, QSizeF room) {
            return Extent(metrics(width), std::clamp(room.height(), metrics(110), metrics(260)));
        },
        [=](const Part& part, const QRectF& box, const Metrics&) {
            drawBox(part, box.adjusted(0, std::min(1 - height, 0.99) * box.height(), 0, 0), {.fill = colour},
                    3);
        });
}

/// The translation's probability without each head, under a line for that with all. A bar is its head's
/// switch.
Node worthChart(Page& page, const Trace& trace, const std::vector<Worth>& ranking, const Trial& compared,
                const Trial& chosen, Nodes& bars) {
    const Theme& theme = page.theme();
    const double top = std::max(1.0, ranking.back().ratio), logProbability = outputLogProbability(trace);
    const auto probability = [&](double ratio) {
        return QString::number(ratio * std::exp(logProbability), 'g', 2);
    };
    const double squeeze = std::min(1.0, 24.0 / static_cast<double>(ranking.size()));
    for (const Worth& worth : ranking) {
        const bool off = chosen.heads.contains(worth.head);
        const QColor colour = off                                   ? chosen.colour
                              : compared.heads.contains(worth.head) ? compared.colour
                                                                    : theme.tint(theme.muted, 0.35);
        bars.push_back(worthBar(worth.ratio / top, colour, squeeze * (page.isNarrow() ? 12 : 40))
                           .onClick(switchOf(worth.head).set(!off),
                                    fullName(worth.head) + ": " + probability(worth.ratio)));
    }
    const Node row = rowOf(bars, {.gap = squeeze * (page.isNarrow() ? 2 : 6), .wraps = false});
    Link level =
        arrow(Anchor(row).at(0, 1 - 1 / top), Anchor(row).at(1, 1 - 1 / top),
              {.colour = theme.text, .dashed = true, .head = false, .route = LinkStyle::Route::Straight});
    level.behind = false;
    page.add(level);
    const Node baseline =
        textOf(i18n("dashed: %1, with all heads on", probability(1)), {wordSize::number})
            .worked(QString("%1 = exp(%2)").arg(probability(1), formatNumber(logProbability, 3)));
    const Node heading = paragraphOf(i18n("One bar for each head: the translation’s probability without it"),
                                     {wordSize::label, {}, true}, 760);
    return columnOf({rowOf({heading, baseline}), row}, {.gap = 10});
}

/// What the pack says that this translation means, if it says so.
Node meaningOf(const Page& page, const Trace& trace) {
    for (const QStringList& row : page.pack().lessonExamples.value("multi-head/mute"))
        if (row.size() > 1 && row[0].toStdString() == trace.output())
            return paragraphOf(i18n("meaning %1", inQuotes(row[1], 70)), {wordSize::note, page.theme().muted},
                               350);
    return {};
}

/// Its words that `original` lacks stand out.
Node translationOf(const Theme& theme, const Trace& trace, const Trace& original, double width) {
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
    return atMost({width, 200}, flowOf(words, 8));
}

} // namespace

void mute(Page& page) {
    const Theme& theme = page.theme();
    const ModelPtr model = anyTransformer(page);
    const std::string text = page.scene().text.toStdString();
    const TracePtr original = page.run(model, {.text = text});
    const std::vector<Worth> ranking = worthOfHeads(original, page.stop());
    const int total = static_cast<int>(ranking.size());
    const int count = page.control(controls::headsMuted,
                                   {.high = total, .initial = fewestThatMatter(page, *original, ranking)});
    const bool leastFirst = page.control(controls::leastFirst);
    Intervention whatIf;
    for (int rank = 0; rank < total; ++rank)
        if (page.value(switchOf(ranking[rank].head))
                .value_or(leastFirst ? rank >= total - count : rank < count))
            whatIf.mutedHeads.insert(ranking[rank].head);
    const TracePtr changed = page.run(model, {.text = text, .intervention = whatIf});
    page.sourceOf(original); // Saved slides may have one of its cells pinned.
    const bool same = changed->output() == original->output();

    const auto muted = whatIf.mutedHeads.size();
    const Trial chosen{theme.changed, whatIf.mutedHeads};
    const Trial compared{accent(theme, 4), endOf(ranking, muted, !leastFirst)};
    const double width = 350;
    const auto card = [&](const Trial& trial, const Trace& trace) {
        const QString heading =
            trial.heads.empty()                           ? i18n("All %1 heads on", total)
            : trial.heads == endOf(ranking, muted, false) ? i18n("Switch off the %1 most useful", muted)
            : trial.heads == endOf(ranking, muted, true)  ? i18n("Switch off the %1 least useful", muted)
                                                          : i18n("%1 switched off", muted);
        const bool kept = trace.output() == original->output();
        const Node meaning = meaningOf(page, trace);
        const Node verdict = noteOf(kept ? i18n("the same translation") : i18n("a different translation"));
        const Node note = trial.heads.empty()
                              ? noteOf(i18n("Translating %1", inQuotes(page.scene().text, 30)), width)
                          : meaning && !kept ? meaning
                                             : verdict;
        return panelOf(atLeast({width, 0}, columnOf({textOf(heading, {wordSize::label, trial.colour, true}),
                                                     translationOf(theme, trace, *original, width), note},
                                                    {.gap = 4})),
                       {trial.colour, 12});
    };
    Nodes bars, cards{card({}, *original)};
    const Node chart = worthChart(page, *original, ranking, compared, chosen, bars);
    const TracePtr other = muted > 0 ? runWithout(page, *original, compared.heads) : original;
    const bool otherKept = other->output() == original->output();
    const auto addCard = [&](const Trial& trial, const Trace& trace, bool least) {
        const Node added = card(trial, trace);
        cards.insert(least ? cards.end() : cards.begin(), added);
        if (page.isNarrow() || trial.heads != endOf(ranking, muted, least))
            return;
        const Anchor group =
            least ? Anchor(bars[bars.size() - muted]) | bars.back() : Anchor(bars.front()) | bars[muted - 1];
        page.add(
            arrow(group, added, {.colour = trial.colour, .width = 3, .from = Side::Bottom, .to = Side::Top}));
    };
    if (muted > 0) {
        addCard(chosen, *changed, leastFirst);
        addCard(compared, *other, !leastFirst);
    }
    page.show(columnOf({chart, rowOf(cards, {.gap = 14, .align = Qt::AlignTop})}, {.gap = 50}));

    page.setNumbers(tableOfWorth(ranking));
    page.setHint(i18n("click a bar to switch its head"));
    page.setCaption(
        muted == 0 ? i18n("All heads are on. Switching some off shows whether this translation needs them.")
        : same     ? i18n("With %1 of the heads off the translation stays the same. A head with a striking "
                              "pattern may not be needed at all.",
                          muted)
        : otherKept
            ? i18n("With %1 of the heads off the translation changes. Switch off as many of the least "
                   "useful, and it "
                   "stays the same: this sentence leans on a few heads.",
                   muted)
            : i18n("With %1 of the heads off the translation changes. Another sentence may need other heads.",
                   muted));
    page.setNotes(i18n("A muted head’s output is set to zero before the heads are joined, and the model runs "
                       "again, without retraining. "
                       "The result holds "
                       "only for this sentence. "
                       "Heads cover for each other, so two that are harmless alone may matter together. The "
                       "decoder’s two kinds of attention are the subject of lesson 9."));
}

} // namespace attnlab::lessons::multi_head
