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
    if (copying.first == 0)
        page.addFootnote(i18n("the letters are chosen"));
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

    const QStringList round = labelsOf(copying.tokens()).mid(copying.first, copying.period);
    const bool roomy = copying.first == 0 && !page.isNarrow();
    std::vector<Nodes> rows{{Node(), Node()}};
    for (const int row : copying.repeats().indices())
        rows[0].push_back(paragraphOf(i18n("after %1", labelOf(copying.tokens()[row])),
                                      {roomy ? wordSize::label : wordSize::note}, 100));
    Nodes stacked;
    Table numbers{Matrix(3, 1), {i18n("all heads on"), lower, upper}, {"p"}};
    for (int i = 0; i < 3; ++i) {
        Nodes guesses;
        for (const int row : copying.repeats().indices())
            guesses.push_back(copying.guessOf(theme, *runs[i], row, roomy ? 34 : wordSize::note));
        Nodes parts{rowOf({block(lower, previousColour(theme), i == 1), stepArrow(),
                           block(upper, inductionColour(theme), i == 2)},
                          {.gap = 6, .wraps = false}),
                    rowOf({stepArrow()})};
        parts.insert(parts.end(), guesses.begin(), guesses.end());
        for (const Node& part : parts)
            part.hidden(i > shown);
        rows.push_back(parts);
        stacked.push_back(columnOf({parts[0], rowOf(guesses, {.gap = 8, .wraps = false})}, {.gap = 8}));
        numbers.values(i, 0) = static_cast<float>(copying.success(*runs[i]));
    }
    const Node reading = paragraphOf(i18n("Reading %1 for the second time", inQuotes(round.join(' '), 60)),
                                     {wordSize::label}, 560);
    rows[0][0] = reading;
    stacked.insert(stacked.begin(), reading);
    page.show(page.isNarrow() ? columnOf(stacked, {.gap = 30})
                              : gridOf(rows, {.columnGap = roomy ? 20.0 : 14.0, .rowGap = 28}));

    page.setNumbers(numbers);
    const bool stops = numbers.values.bottomRows(2).maxCoeff() < numbers.values(0, 0) / 2;
    page.setCaption(
        !stops ? i18n("Muting tests the story. Here one kind of head can go without taking most of the "
                      "copying with it: this model has other ways, or hardly copies at all.")
        : copying.first == 0 ? i18n("This model has just these two heads, one in each layer. Mute either "
                                    "head, and the copying stops: at best a lucky guess is left.")
        : single ? i18n("Mute either head, and the copying stops: at best a lucky guess is left. So the two "
                        "patterns are more than habits: the prediction depends on both.")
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
    const int row = copying.clearestRow(), query = row - copying.first, read = copying.sourceOf(query);
    const int size = copying.first == 0 && !page.isNarrow() ? 34 : wordSize::note;
    const auto named = [](const QString& heading, const QString& job, const QColor& colour) {
        return columnOf({headingOf(heading, colour), textOf(job, {wordSize::label, colour})}, {.gap = 0});
    };
    const QColor lower = previousColour(theme), upper = inductionColour(theme);
    const QString asked = labelOf(copying.tokens()[row]);
    const auto tag = [&](const QString& text, const QColor& colour) {
        return panelOf(
            paragraphOf(text, {size > wordSize::note ? wordSize::label : wordSize::note, colour, true}, 104),
            {colour, 6});
    };
    TokenAxis axis(query + 1, query, 0);
    axis.addOver(read, query, named(i18n("2. Induction head"), i18n("finds the note that matches"), upper));
    axis.addSpace(64);
    const Nodes tags = axis.addRow({}, [&](int j) {
        return j == read    ? tag(i18n("after %1", asked), lower).aligned(Qt::AlignBottom)
               : j == query ? tag(i18n("who is after %1?", asked), theme.query)
                            : Node();
    });
    axis.addSpace(6);
    const Nodes chips = copying.addTokens(theme, axis, row, size);
    axis.addSpace(60);
    axis.addOver(read - 1, read,
                 named(i18n("1. Previous-token head"), i18n("looks back, and leaves a note"), lower));
    page.add(arrow(tags[query], tags[read],
                   {.colour = upper, .width = 5, .from = Side::Top, .to = Side::Top, .reach = 48}));
    page.add(arrow(chips[read], chips[read - 1],
                   {.colour = lower, .width = 5, .from = Side::Bottom, .to = Side::Bottom, .reach = 44}));
    const Node test =
        panelOf(columnOf({headingOf(i18n("3. Test by muting"), theme.changed), space(4),
                          copying.guessOf(theme, *copying.trace, row, size), noteOf(i18n("all heads on")),
                          space(14), copying.guessOf(theme, *muted, row, size),
                          noteOf(inducing.size() == 1 ? i18n("induction head muted")
                                                      : i18n("%1 induction heads muted", inducing.size()),
                                 200)},
                         {.gap = 6}));
    page.sourceOf(muted);
    page.addFootnote(i18n("changed, not retrained"));
    page.show(rowOf({axis, stepArrow(), test}, {.gap = 10}));
    page.setCaption(
        i18n("A pattern suggests what a head does, and muting tests it. None of this needed the tokens to be "
             "words. Could they be pieces of a picture?"));
    page.setNotes(i18n(
        "Induction is one of the few mechanisms that are understood this well. Most heads of a large model "
        "have no single habit, and much of its work is done in the feed-forward networks. The methods carry "
        "over, though: Explore ranks a checkpoint’s heads by these habits, and mutes them."));
}

} // namespace attnlab::lessons::circuits
