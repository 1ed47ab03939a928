// The test of the circuit, and the lesson on one page.

#include "ui/lessons/circuits/copying.h"
#include "ui/lessons/circuits/lesson.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/training/parts.h"
#include "ui/library/runs.h"

namespace attnlab::lessons::circuits {

using training::headingOf;

void mute(Page& page) {
    const Theme& theme = page.theme();
    const Copying copying = anyCopying(page);
    const int shown = revealedParts(page, 2);
    const std::set<Head> lookingBack = copying.neededHeads(page, WeightMeasure::Type::Previous);
    const std::set<Head> inducing = copying.neededHeads(page, WeightMeasure::Type::Induction);
    std::vector<TracePtr> runs{copying.trace};
    for (const std::set<Head>& heads : {lookingBack, inducing}) {
        runs.push_back(rememberedRun(copying.trace->model(), copying.without(heads), page.stop()));
        page.sourceOf(runs.back());
    }
    page.addFootnote(i18n("changed, not retrained"));
    const bool single = lookingBack.size() == 1 && inducing.size() == 1;
    const auto block = [&](const QString& name, const QColor& colour, bool muted) {
        return panelOf(
            atLeast({150, 56}, columnOf({textOf(name, {wordSize::number, muted ? theme.muted : colour, true}),
                                         muted ? headingOf(i18n("muted"), theme.changed) : Node()},
                                        {.gap = 0})),
            {muted ? theme.changed : colour, 10, muted});
    };
    const auto named = [&](const QString& one, const QString& several) { return single ? one : several; };
    const QString lower =
        named(i18n("previous-token head"), i18n("top %1 previous-token heads", lookingBack.size()));
    const QString upper = named(i18n("induction head"), i18n("top %1 induction heads", inducing.size()));

    const QStringList round = labelsOf(copying.tokens()).mid(copying.first, Copying::period);
    std::vector<Nodes> rows{{{},
                             {},
                             headingOf(i18n("predicted next tokens")),
                             paragraphOf(i18n("mean probability of the right one"), {wordSize::note}, 170)}};
    Nodes stacked;
    Table numbers{Matrix(3, 1), {i18n("all heads on"), lower, upper}, {"p"}};
    for (int i = 0; i < 3; ++i) {
        Nodes guesses;
        for (const int row : copying.repeats().indices()) {
            const Token guess = runs[i]->candidates(row, 1).at(0).token;
            guesses.push_back(training::markedGuess(theme, guess, guess.id == copying.tokens()[row + 1].id,
                                                    copying.first > 0 || page.isNarrow() ? wordSize::note
                                                                                         : wordSize::token));
        }
        const Nodes parts{rowOf({block(lower, previousColour(theme), i == 1), stepArrow(),
                                 block(upper, inductionColour(theme), i == 2)},
                                {.gap = 6, .wraps = false}),
                          rowOf({stepArrow()}), rowOf(guesses, {.gap = 8, .wraps = false}),
                          copying.successOf(*runs[i], {34, i == 0 ? accent(theme, 4) : theme.changed, true})};
        for (const Node& part : parts)
            part.hidden(i > shown);
        rows.push_back(parts);
        stacked.push_back(
            columnOf({parts[0], rowOf({parts[2], parts[3]}, {.gap = 20, .wraps = false})}, {.gap = 8}));
        numbers.values(i, 0) = static_cast<float>(copying.success(*runs[i]));
    }
    const Node reading = paragraphOf(i18n("Reading %1 for the second time", inQuotes(round.join(' '), 60)),
                                     {wordSize::label}, 560);
    rows[0][0] = reading;
    stacked.insert(stacked.begin(), reading);
    page.show(page.isNarrow() ? columnOf(stacked, {.gap = 30})
                              : gridOf(rows, {.columnGap = 20, .rowGap = 28}));

    page.setNumbers(numbers);
    const bool stops = numbers.values.bottomRows(2).maxCoeff() < numbers.values(0, 0) / 2;
    page.setCaption(
        !stops   ? i18n("Muting tests the story. Here one kind of head can go without taking most of the "
                          "copying with it: this model has other ways, or hardly copies at all.")
        : single ? i18n("Mute either head, and the copying stops. So the two patterns are more than habits: "
                        "the prediction depends on both.")
                 : i18n("This model has several heads of each kind, which cover for each other. Mute enough "
                        "of either kind, and most of the copying is gone."));
    page.setNotes(i18n(
        "Each prediction is made from the right tokens before it. In the small model each head is a whole "
        "layer, so muting it is a blunt test. On a checkpoint, the heads with most of each habit are muted, "
        "1, 2, 4 and so on, until three quarters of the probability is gone, or a quarter of all heads."));
}

void recap(Page& page) {
    const Theme& theme = page.theme();
    const Copying copying = anyCopying(page);
    const std::set<Head> inducing = copying.neededHeads(page, WeightMeasure::Type::Induction);
    const TracePtr muted = rememberedRun(copying.trace->model(), copying.without(inducing), page.stop());
    const auto part = [&](const QString& heading, const QString& note, const Node& picture,
                          const QColor& colour) {
        return columnOf({headingOf(heading, colour), textOf(note, {wordSize::note, theme.muted}), picture},
                        {.gap = 6, .centreOn = 2});
    };
    const Node test =
        panelOf(columnOf({noteOf(i18n("all heads on")),
                          copying.successOf(*copying.trace, {40, accent(theme, 4), true}), stepArrow(),
                          noteOf(inducing.size() == 1 ? i18n("induction head muted")
                                                      : i18n("%1 induction heads muted", inducing.size()),
                                 190),
                          copying.successOf(*muted, {40, theme.changed, true})},
                         {.gap = 12}));
    page.show(
        rowOf({part(i18n("1. Look one back"), i18n("previous-token head"),
                    copying.mapOf(page, copying.previous.head, false, 48), previousColour(theme)),
               stepArrow().aligned(Qt::AlignVCenter),
               part(i18n("2. Read what came next"), i18n("induction head"),
                    copying.mapOf(page, copying.induction.head, true, 48), inductionColour(theme)),
               stepArrow().aligned(Qt::AlignVCenter),
               part(i18n("3. Test by muting"), i18n("the right token’s probability"), test, theme.changed)},
              {.gap = 10, .align = Qt::AlignTop}));
    page.setLegend({});
    page.addFootnote(i18n("rows are queries, and columns keys"));
    page.setCaption(
        i18n("A pattern suggests what a head does, and muting tests it. None of this needed the tokens to be "
             "words. Could they be pieces of a picture?"));
    page.setNotes(i18n(
        "Induction is one of the few mechanisms that are understood this well. Most heads of a large model "
        "have no single habit, and much of its work is done in the feed-forward networks. The methods carry "
        "over, though: Explore ranks a checkpoint’s heads by these habits, and mutes them."));
}

} // namespace attnlab::lessons::circuits
