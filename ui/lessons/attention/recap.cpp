// The lesson on one page.

#include "ui/lessons/attention/board.h"
#include "ui/lessons/attention/lesson.h"

namespace attnlab::lessons::attention {

void recap(Page& page) {
    Board board(page);
    const Theme& theme = page.theme();
    board.chooseOutputWord();
    const bool roomy = !board.isLong() && !page.isNarrow();
    const auto stage = [&](const QString& name, const QString& tex) {
        const Node heading = textOf(name, {roomy ? wordSize::token : wordSize::label, {}, true});
        return roomy ? panelOf(atLeast({230, 0}, columnOf({heading, formulaOf(tex, {22})}, {.gap = 0})),
                               {.padding = 5})
                     : heading;
    };

    TokenAxis axis(board.count(), board.key, 3);
    const Node context = board.contextBlock();
    const Node next =
        chipOf(board.trace->written()[board.word], {.colour = decoderColour(theme), .bold = true});
    axis.addOver(board.key, board.key,
                 rowOf({context, stepArrow(), next,
                        roomy ? textOf(i18n("the next word"), {wordSize::note, theme.muted}) : Node()},
                       {.gap = 8, .centreOn = 0, .wraps = false}));
    axis.addCentred(space(board.isLong() ? 40 : 70, 110),
                    stage(i18n("3. Weighted sum"), R"(\v{c} = \sum_j \w{α_j}\,\v{h_j})"));
    board.addBlend(axis.addRow(board.rowName(theme.value, i18n("value $h_j$")),
                               [&](int j) { return stateBlock(j, theme.value); }),
                   context);
    axis.addRow({}, [&](int) { return textOf("×", {wordSize::note, theme.muted}); });
    board.addWeightBars(axis, stage(i18n("2. Softmax"), R"(\w{α} = \text{softmax}(e))"), 44);
    axis.addSpace(4);
    board.addScoreBars(
        axis,
        stage(i18n("1. Score"), QString(R"(e_j = \q{q}·\k{h_j}/\sqrt{%1})").arg(board.states.columns())),
        {.decimals = 1, .tallest = 44}, false);
    const Node keys = labelIn(theme.key, i18n("key $h_j$"));
    board.addCards(
        axis, theme.key,
        rowOf({blockOf(roomy ? i18n("query $q$") : "$q$", theme.query, {.size = {0, 36}, .solid = true}),
               dotOf(theme), keys},
              {.gap = 10, .wraps = false}));
    page.show(axis);

    page.setNumbers(board.table(Stage::Weights));
    page.addFootnote(i18n("numbers are rounded"));
    page.setCaption(
        i18n("For each output word, a query scores the keys, softmax makes weights, and the weights blend "
             "the values. An RNN still makes the states, one by one: could attention replace it?"));
    page.setNotes(
        i18n("Score, softmax, weighted sum: these three steps are all there is to attention, and they "
             "stay the same for the rest of the course. What changes is where queries, keys and values "
             "come from. In the next lesson the words of one sentence ask each other."));
}

} // namespace attnlab::lessons::attention
