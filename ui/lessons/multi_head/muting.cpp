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
    QString letter;
    QColor colour;
    std::set<Head> heads;
};

void drawLetter(const Part& part, const Trial& trial, QPointF at, int size) {
    drawCircle(part.sub("disc"), at, 0.64 * size, {trial.colour, part.theme().background, 1.5});
    drawLabel(part.sub("letter"), trial.letter, at, {std::max(16, size - 3), inkOn(trial.colour), true});
}

/// A head's worth, between the letters of the trials that switch it off. The right one is its switch.
Node worthCell(const Worth& worth, double probability, const Trial& compared, const Trial& chosen,
               bool onScreen) {
    const int percent = qRound(100 * std::min(worth.ratio - 1, 1.0));
    const QString text = percent == 100 ? "×" + formatNumber(worth.ratio, worth.ratio < 9.9 ? 1 : 0)
                                        : (percent > 0 ? "+" : "") + formatNumber(percent, 0) + "%";
    const auto measure = [](const Metrics& metrics, QSizeF) {
        return Extent(QSizeF(6.3, 2.8) * metrics.text(wordSize::number));
    };
    return leafOf(measure, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        const int size = metrics.text(wordSize::number);
        const QColor fill = ColourScale::signedUpTo(1).colour(part.theme(), worth.ratio - 1);
        const bool off = chosen.heads.contains(worth.head), alsoOff = compared.heads.contains(worth.head);
        drawBox(part, grown(box, -2.5),
                {fill,
                 off       ? chosen.colour
                 : alsoOff ? compared.colour
                           : part.theme().rule,
                 off || alsoOff ? 3.0 : 1},
                5);
        const QRectF number =
            drawLabel(part.sub("number"), text, box.center(), {size, inkOn(fill), off || alsoOff});
        const QPointF aside(box.width() / 2 - 0.85 * size, 0);
        if (alsoOff)
            drawLetter(part.sub("compared"), compared, box.center() - aside, size);
        if (off)
            drawLetter(part.sub("chosen"), chosen, box.center() + aside, size);
        else if (onScreen)
            drawCircle(part.sub("switch"), box.center() + aside, 0.3 * size,
                       {{}, withAlpha(inkOn(fill), 0.4), 1});
        part.add(Hotspot{rectAround(box.center() + aside, 1.3 * size, box.height()), fullName(worth.head),
                         switchOf(worth.head).set(!off)});
        part.add(Hotspot{.area = number, .working = [=] {
                             return QString("%1 / %2 = %3")
                                 .arg(QString::number(probability * worth.ratio, 'g', 4),
                                      QString::number(probability, 'g', 4), formatNumber(worth.ratio, 3));
                         }});
    });
}

/// Every head's worth, with a row for each attention of the model.
Node worthChart(const Page& page, const Trace& trace, const std::vector<Worth>& ranking,
                const Trial& compared, const Trial& chosen) {
    const Theme& theme = page.theme();
    const double probability = std::exp(outputLogProbability(trace));
    Nodes groups;
    for (const Kind kind : kindsInOrder) {
        std::vector<Nodes> rows;
        if (groups.empty()) {
            rows.emplace_back(1);
            for (int head = 0; head < trace.heads(kind); ++head)
                rows[0].push_back(textOf(i18n("head %1", head), {wordSize::number}));
        }
        for (int layer = 0; layer < trace.layers(kind); ++layer) {
            rows.push_back({textOf(i18n("layer %1", layer), {wordSize::note, theme.muted})});
            for (int head = 0; head < trace.heads(kind); ++head)
                rows.back().push_back(
                    worthCell(*std::ranges::find(ranking, Head{kind, layer, head}, &Worth::head), probability,
                              compared, chosen, page.setup().onScreen));
        }
        const Node name =
            columnOf({paragraphOf(page.isNarrow() ? nameOfKind(kind) : nameOfKind(kind).replace(' ', '\n'),
                                  {wordSize::note, {}, true}, 400),
                      noteOf(kind == Kind::Encoder ? i18n("(this lesson)") : i18n("(see lesson 9)"))},
                     {.gap = 0});
        groups.push_back(rowOf({atLeast({170, page.isNarrow() ? 0.0 : 112.0}, name),
                                gridOf(rows, {.columnGap = 2, .rowGap = 0})},
                               {.gap = 6, .align = Qt::AlignBottom}));
    }
    return columnOf({paragraphOf(i18n("One head off: the change in the translation’s probability"),
                                 {wordSize::label, {}, true}, 720),
                     columnOf(groups, {.gap = 14, .align = Qt::AlignRight})},
                    {.gap = 12});
}

/// What the pack says that this translation means, if it says so.
Node meaningOf(const Page& page, const Trace& trace) {
    for (const QStringList& row : page.pack().lessonExamples.value("multi-head/mute"))
        if (row.size() > 1 && row[0].toStdString() == trace.output())
            return paragraphOf(i18n("meaning %1", inQuotes(row[1], 70)), {wordSize::note, page.theme().muted},
                               400);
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
    const TracePtr original = page.run(Architecture::Transformer);
    const std::vector<Worth> ranking = worthOfHeads(original);
    const int total = static_cast<int>(ranking.size());
    const int count = page.control(controls::headsMuted,
                                   {.high = total, .initial = fewestThatMatter(page, *original, ranking)});
    const bool leastFirst = page.control(controls::leastFirst);
    Intervention whatIf;
    for (int rank = 0; rank < total; ++rank)
        if (page.value(switchOf(ranking[rank].head))
                .value_or(leastFirst ? rank >= total - count : rank < count))
            whatIf.mutedHeads.insert(ranking[rank].head);
    const TracePtr changed = page.run(Architecture::Transformer, whatIf);
    page.sourceOf(original); // Saved slides may have one of its cells pinned.
    const bool same = changed->output() == original->output();

    const auto muted = whatIf.mutedHeads.size();
    const Trial chosen{"B", theme.changed, whatIf.mutedHeads};
    const Trial compared{"A", accent(theme, 4), endOf(ranking, muted, !leastFirst)};
    const double width = original->written().size() > 10 ? 600 : 380;
    const auto card = [&](const Trial& trial, const Trace& trace) {
        const QString heading =
            trial.heads.empty()                           ? i18n("All %1 heads on", total)
            : trial.heads == endOf(ranking, muted, false) ? i18n("Switch off the %1 most useful", muted)
            : trial.heads == endOf(ranking, muted, true)  ? i18n("Switch off the %1 least useful", muted)
                                                          : i18n("%1 switched off", muted);
        const Node letter =
            leafOf([](const Metrics& metrics,
                      QSizeF) { return Extent(QSizeF(1.3, 1.3) * metrics.text(wordSize::number)); },
                   [=](const Part& part, const QRectF& box, const Metrics& metrics) {
                       drawLetter(part, trial, box.center(), metrics.text(wordSize::number));
                   });
        const bool kept = trace.output() == original->output();
        const Node meaning = meaningOf(page, trace);
        const Node verdict = noteOf(kept ? i18n("the same translation") : i18n("a different translation"));
        return panelOf(
            atLeast({370, 0}, columnOf({rowOf({trial.heads.empty() ? Node() : letter,
                                               textOf(heading, {wordSize::label, trial.colour, true})},
                                              {.gap = 8, .wraps = false}),
                                        translationOf(theme, trace, *original, width),
                                        trial.heads.empty() ? Node()
                                        : meaning           ? meaning
                                                            : verdict},
                                       {.gap = 4})),
            {trial.colour, 16});
    };
    Nodes cards{paragraphOf(i18n("Translating %1", inQuotes(page.scene().text, 70)),
                            {wordSize::label, {}, true}, width + 40),
                card({}, *original)};
    const TracePtr other = muted > 0 ? runWithout(page, *original, compared.heads) : original;
    const bool otherKept = other->output() == original->output();
    if (muted > 0)
        cards.insert(cards.end(), {card(compared, *other), card(chosen, *changed)});
    page.show(rowOf({worthChart(page, *original, ranking, compared, chosen), columnOf(cards, {.gap = 12})},
                    {.gap = 24, .align = Qt::AlignTop}));

    page.setNumbers(tableOfWorth(ranking));
    page.setHint(i18n("click the ring of a head to switch it"));
    page.setCaption(
        muted == 0 ? i18n("All heads are on. Switching some off shows whether this translation needs them.")
        : same
            ? i18n("With %1 of the heads off (B) the translation stays the same. Heads cover for each other, "
                   "and a striking pattern may not be needed at all.",
                   muted)
        : otherKept
            ? i18n("With %1 of the heads off (B) the translation changes, yet as many others (A) can go and "
                   "it stays "
                   "the same. The rest can cover for some heads, but not for all.",
                   muted)
            : i18n(
                  "With %1 of the heads off (B) the translation changes. Heads can cover for each other, but "
                  "not for every loss. Another sentence may need other heads.",
                  muted));
    page.setNotes(i18n("A muted head’s output is set to zero before the heads are joined, and the model runs "
                       "again, without retraining. "
                       "The result holds "
                       "only for this sentence. "
                       "Heads cover for each other, so two that are harmless alone may matter together. The "
                       "decoder’s two kinds of attention are the subject of lesson 9."));
}

} // namespace attnlab::lessons::multi_head
