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

QString nameOfKind(Kind kind) {
    return kind == Kind::Encoder   ? i18n("Encoder self-attention")
           : kind == Kind::Decoder ? i18n("Decoder self-attention")
                                   : i18n("Encoder–decoder attention");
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

/// The model's heads as squares, a row for each attention, from the bottom up.
Node switchboardOf(const Theme& theme, const Trace& trace, const std::set<Head>& muted, bool clickable) {
    const auto stackOf = [&](const QString& name, std::initializer_list<Kind> kinds) {
        Nodes rows;
        for (int layer = trace.layers(*kinds.begin()) - 1; layer >= 0; --layer)
            for (const Kind kind : kinds) {
                Nodes squares;
                for (int index = 0; index < trace.heads(kind); ++index) {
                    const Head head{kind, layer, index};
                    const bool off = muted.contains(head);
                    const Node square =
                        atLeast({34, 34}, off ? textOf("×", {24, theme.changed, true})
                                              : blockOf({}, accent(theme, index), {.size = {32, 32}}));
                    squares.push_back(clickable ? square.onClick(switchOf(head).set(!off), fullName(head))
                                                : square);
                }
                rows.push_back(rowOf(squares, {.gap = 2, .wraps = false}));
            }
        rows.push_back(noteOf(name));
        return columnOf(rows, {.gap = 3});
    };
    return rowOf(
        {stackOf(i18n("encoder"), {Kind::Encoder}), stackOf(i18n("decoder"), {Kind::Cross, Kind::Decoder})},
        {.gap = 22, .align = Qt::AlignBottom, .wraps = false});
}

/// The `count` heads that are missed most, or least.
std::set<Head> endOf(const std::vector<Worth>& ranking, std::size_t count, bool least) {
    std::set<Head> heads;
    for (std::size_t i = 0; i < std::min(count, ranking.size()); ++i)
        heads.insert(ranking[least ? ranking.size() - 1 - i : i].head);
    return heads;
}

/// What the pack says that this translation means, if it says so.
Node meaningOf(const Page& page, const Trace& trace) {
    for (const QStringList& row : page.pack().lessonExamples.value("multi-head/mute"))
        if (row.size() > 1 && row[0].toStdString() == trace.output())
            return paragraphOf(i18n("meaning %1", inQuotes(row[1], 70)), {wordSize::note, page.theme().muted},
                               320);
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
    return atMost({320, 200}, flowOf(words, 8));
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

    const auto muted = whatIf.mutedHeads.size();
    const bool glossed = static_cast<bool>(meaningOf(page, *changed));
    const auto card = [&](const std::set<Head>& heads, const Trace& trace, bool clickable) {
        const QString heading =
            heads.empty()                           ? i18n("All %1 heads on", total)
            : heads == endOf(ranking, muted, false) ? i18n("The %1 most needed off", muted)
            : heads == endOf(ranking, muted, true)  ? i18n("The %1 least needed off", muted)
                                                    : i18n("%1 switched off", muted);
        const bool kept = trace.output() == original->output();
        const QString verdict = heads.empty() ? i18n("the model’s translation")
                                : kept        ? i18n("the same translation")
                                              : i18n("a different translation");
        return panelOf(
            atLeast({320, 0},
                    columnOf({textOf(heading, {wordSize::label, {}, true}),
                              switchboardOf(theme, *original, heads, clickable), stepArrow(),
                              textOf(verdict, {wordSize::note, kept ? theme.muted : theme.changed}),
                              translationOf(theme, trace, *original),
                              glossed && kept ? meaningOf(page, *changed).hidden() : meaningOf(page, trace)},
                             {.gap = 4})),
            {.padding = 12});
    };
    Nodes cards;
    bool otherKept = false;
    if (muted > 0) {
        // As many heads from the ranking's other end, to compare with.
        Request other{.text = page.scene().text.toStdString()};
        other.intervention.mutedHeads = endOf(ranking, muted, !leastFirst);
        const TracePtr compared = original->model()->run(other, page.stop());
        otherKept = compared->output() == original->output();
        cards = {card({}, *original, false), card(other.intervention.mutedHeads, *compared, false)};
    }
    cards.push_back(card(whatIf.mutedHeads, *changed, true));
    page.show(columnOf({paragraphOf(i18n("Translating %1", inQuotes(page.scene().text, 70)),
                                    {wordSize::label, {}, true}, 1000),
                        rowOf(cards, {.gap = 16, .align = Qt::AlignTop}),
                        paragraphOf(i18n("A square is a head; × is off. Most needed: off alone, it lowers "
                                         "the translation’s probability most."),
                                    {wordSize::note, theme.muted}, 1050)},
                       {.gap = 8}));

    page.setNumbers(tableOfWorth(ranking));
    page.setHint(i18n("click a head in the last panel to switch it"));
    page.setCaption(
        muted == 0 ? i18n("All heads are on. Switching some off shows whether this translation needs them.")
        : same ? i18n("With %1 of the heads off the translation stays the same. Heads cover for each other, "
                      "and a striking pattern may not be needed at all.",
                      muted)
        : otherKept
            ? i18n("With %1 of the heads off the translation changes, yet as many others can go and it stays "
                   "the same. Heads are not equally needed for this sentence.",
                   muted)
            : i18n("With %1 of the heads off the translation changes. Heads can cover for each other, but "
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
