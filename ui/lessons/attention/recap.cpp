// The lesson on one page.

#include "ui/lessons/attention/board.h"
#include "ui/lessons/attention/lesson.h"

namespace attnlab::lessons::attention {

void recap(Page& page) {
    Board board(page);
    const Theme& theme = page.theme();
    board.chooseOutputWord();
    const bool narrow = page.isNarrow();
    const QColor writing = decoderColour(theme);
    const auto stage = [&](const QString& name) {
        return textOf(name, {board.isLong() || narrow ? wordSize::label : wordSize::token, {}, true});
    };
    const Node context = board.contextBlock();
    const Node next = chipOf(board.trace->written()[board.word], {.colour = writing, .bold = true});
    const Node state = blockOf(board.isLong() || narrow ? "$s$" : i18n("decoder’s state $s$"), writing,
                               {.size = {60, 46}, .solid = true});
    const Node query = blockOf(i18n("query $q$"), theme.query, {.size = {0, 40}, .solid = true});

    TokenAxis axis(board.count(), board.key, 3);
    if (narrow)
        axis.addCentred(rowOf({state, signOf(","), context, stepArrow(), next}, {.gap = 8, .wraps = false}));
    else
        axis.addOver(board.key, board.key, context);
    axis.addCentred(space(board.isLong() ? 40 : 70, 90), stage(i18n("3. Weighted sum")));
    board.addBlend(axis.addRow(board.rowName(theme.value, i18n("value $h_j$")),
                               [&](int j) { return stateBlock(j, theme.value); }),
                   context);
    axis.addSpace(4);
    board.addWeightBars(axis, stage(i18n("2. Softmax")), 56);
    axis.addSpace(4);
    board.addScoreBars(axis, stage(i18n("1. Score")), {.decimals = board.scoreDecimals(), .tallest = 56},
                       false);
    axis.addSpace(6);
    const Node name = board.rowName(theme.key, i18n("key $h_j$"));
    const Cards keys = board.addCards(
        axis, theme.key, narrow ? rowOf({query, dotOf(theme), name}, {.gap = 10, .wraps = false}) : name);
    if (narrow) {
        page.show(axis);
    } else {
        const Node decoder = columnOf(
            {atLeast({0, 46}, next), space(60, 180), state, space(60, 180), query, space(16)}, {.gap = 0});
        page.show(rowOf({axis, decoder}, {.gap = 26, .align = Qt::AlignTop}));
        page.add(arrow(state, query, {.colour = writing, .width = 3, .from = Side::Bottom, .to = Side::Top}));
        const Anchor asked = keys.whole.front() | keys.whole.back();
        page.add(outline(asked, theme.query, false, 3));
        page.add(
            arrow(query, asked, {.colour = theme.query, .width = 3, .from = Side::Left, .to = Side::Right}));
        page.add(
            arrow(context, next, {.colour = theme.value, .width = 3, .from = Side::Right, .to = Side::Left}));
        page.add(arrow(state, next, {.colour = writing, .width = 3, .from = Side::Top, .to = Side::Bottom}));
    }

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
