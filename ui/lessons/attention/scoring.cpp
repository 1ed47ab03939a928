// From the encoder's states and the decoder's query to the scores.

#include "ui/lessons/attention/board.h"
#include "ui/lessons/attention/lesson.h"
#include "ui/lessons/common/numbers.h"

namespace attnlab::lessons::attention {
namespace {

/// The encoder under a decoder that gets the states from `first` on.
Node wiringOf(const Board& board, int first, const QString& heading) {
    const Theme& theme = board.theme;
    const bool all = first == 0;
    const QColor colour = encoderColour(theme);
    TokenAxis axis(board.count(), -1, 6);
    const Node decoder =
        axis.addCentred(blockOf(i18n("decoder"), decoderColour(theme), {.size = {220, 64}, .textSize = 26}));
    axis.addSpace(90, 200);
    const Nodes states = axis.addRow({}, [&](int j) {
        return blockOf(QString("$h_{%1}$").arg(j), j < first ? theme.muted : colour,
                       {.size = {38, 70}, .solid = j >= first, .textSize = wordSize::number})
            .faded(j < first ? 0.4 : 1)
            .named(all ? "state" + asText(j) : "");
    });
    axis.addRow({}, [&](int j) {
        return wordOf(board.source[j], {wordSize::label})
            .named(all ? "source" + asText(j) : "")
            .aligned(Qt::AlignTop);
    });
    addChain(board.page, states);
    for (int j = first; j < board.count(); ++j)
        board.page.add(arrow(states[j], Anchor(decoder).at(all ? (j + 0.5) / board.count() : 0.5, 1),
                             {.colour = colour, .width = 3, .from = Side::Top, .to = Side::Bottom}));
    return columnOf(
        {textOf(heading, {wordSize::token, all ? theme.weight : theme.muted, true}), axis,
         labelIn(all ? colour : theme.muted,
                 i18n("it gets %1 × %2 numbers", board.count() - first, board.states.columns()))});
}

/// The score of the key in focus, in two stages.
Nodes dotProductOf(const Board& board) {
    const Theme& theme = board.theme;
    const int width = board.states.columns();
    const auto dot = [&] { return numberOf(board.table(Stage::Products), board.word, board.key, 2, {26}); };
    const auto stage = [&](const QString& name, Nodes parts) {
        return columnOf({space(10), textOf(name, {wordSize::label, theme.muted}),
                         rowOf(std::move(parts), {.gap = 8, .wraps = false})},
                        {.gap = 6});
    };
    return {
        stage(i18n("add up %1 products", width),
              {blockOf("$q$", theme.query, {.size = {52, 36}, .textSize = wordSize::number}), dotOf(theme),
               stateBlock(board.key, theme.key, true), textOf("=", {26}), dot()}),
        stage(i18n("scale the sum down"), {dot(), formulaOf(QString(R"(÷\,\sqrt{%1} =)").arg(width), {26}),
                                           numberOf(board.table(Stage::Scores), board.word, board.key,
                                                    board.scoreDecimals(), {26, {}, true})})};
}

/// Makes a panel a speech bubble of the part on its left.
Link tailOf(const Anchor& bubble, const Anchor& speaker, const QColor& colour) {
    return {[=](const Part& part, const Metrics& metrics) {
        const QRectF from = bubble.box(), to = speaker.box();
        if (from.left() <= to.right())
            return;
        const QPointF root(from.left(), to.center().y()), half(0, metrics(12));
        QPainterPath tail(root - half);
        tail.lineTo(to.right() + 5, root.y());
        tail.lineTo(root + half);
        part.add(PathMark{tail, {.fill = colour}});
    }};
}

} // namespace

void everyState(Page& page) {
    const Board board(page);
    page.show(rowOf({wiringOf(board, board.count() - 1, i18n("Without attention")),
                     wiringOf(board, 0, i18n("With attention"))},
                    {.gap = 50}));
    page.setNumbers(board.states);
    page.setCaption(
        i18n("The encoder leaves a hidden state after each of the %1 tokens. Keep them all, and the "
             "decoder can look back at any of them. But at which?",
             board.count()));
    page.setNotes(
        i18n("The encoder is the same as in plain seq2seq: it reads from left to right, and each state sums "
             "up the sentence so far, with the newest token freshest. Nothing new is computed here. We only "
             "stop throwing the earlier states away. The decoder still starts from the last state, but it no "
             "longer has to remember the whole sentence, because it can look things up. The rest of this "
             "lesson shows how it decides where to look."));
}

void query(Page& page) {
    Board board(page);
    const Theme& theme = page.theme();
    board.chooseOutputWord();
    const Node asking =
        blockOf(i18n("query $q$"), theme.query, {.size = {150, 56}, .solid = true, .textSize = 26});
    const QString need = board.word == 0 ? i18n("“Which source word do I start with?”")
                                         : i18n("“Which source word do I need after ‘%1’?”",
                                                shortLabel(labelOf(board.trace->written()[board.word - 1])));
    const Node state = blockOf(i18n("its state $s$"), decoderColour(theme),
                               {.size = {200, 56}, .solid = true, .textSize = 26});
    TokenAxis axis = board.newAxis();
    const Cards keys = board.addCards(axis, theme.key, {});
    for (const Node& key : keys.states)
        page.add(
            arrow(asking, key, {.colour = theme.query, .width = 2.5, .from = Side::Bottom, .to = Side::Top}));
    const Node bubble = panelOf(paragraphOf(need, {wordSize::label, theme.query}, 270), {theme.query, 12});
    page.add(tailOf(bubble, asking, theme.query));
    const Node decoder =
        columnOf({board.writtenSoFar({}).named("so far"), stepArrow(), state}, {.gap = 4, .centreOn = 2});
    page.show(
        columnOf({rowOf({decoder, stepArrow(i18n("× learned $W$")), asking, space(10), byWidth(bubble, {})},
                        {.gap = 10, .centreOn = 2}),
                  space(90, 150), axis, labelIn(theme.key, i18n("keys: the encoder’s hidden states"))},
                 {.gap = 6}));
    page.setNumbers(page.table(board.trace, decoderStates));
    page.setCaption(i18n("The decoder turns its state into a query: a vector that says what it needs next. "
                         "Every encoder state serves as a key, to be compared with it."));
    page.setNotes(
        i18n("The decoder’s RNN reads the last word it wrote, as before, but no word is read off its new "
             "state yet. "
             "The matrix W is there because decoder and encoder need not use the same numbers for the same "
             "things. "
             "The question in words is only our reading of the vector. This is Luong’s form of attention; in "
             "Bahdanau’s earlier one the previous state asks, and the answer is fed into the RNN’s step."));
}

void scores(Page& page) {
    Board board(page);
    const Theme& theme = page.theme();
    board.chooseOutputWord();
    const Vector all = board.table(Stage::Scores).values.row(board.word);
    const int best = largestAt(all);
    const int width = board.states.columns();
    TokenAxis axis = board.newAxis();
    const Nodes bars = board.addScoreBars(
        axis,
        board.isLong()
            ? board.rowName(theme.text, i18n("score $e_j$"))
            : columnOf({board.rowName(theme.text, i18n("score")),
                        formulaOf(QString(R"(e_j = \frac{\q{q} · \k{h_j}}{\sqrt{%1}})").arg(width), {24})},
                       {.gap = 8, .align = Qt::AlignRight}),
        {.decimals = board.scoreDecimals(), .tallest = 260}, false);
    axis.addRow(board.rowName(theme.query, i18n("query $q$")), [&](int) {
        return blockOf("$q$", theme.query, {.size = {52, 36}, .textSize = wordSize::number});
    });
    axis.addRow({}, [&](int) { return dotOf(theme); });
    const Cards keys = board.addCards(axis, theme.key, board.rowName(theme.key, i18n("key $h_j$")),
                                      {{board.key, theme.key}});
    page.add(outline(Anchor(bars[board.key]) | keys.whole[board.key], theme.text));
    board.showWith(axis, dotProductOf(board));

    board.exportRow(Stage::Scores);
    page.addFootnote(i18n("numbers are rounded"));
    page.setHint(i18n("Click a word to work out its score"));
    page.setCaption(
        i18n("Multiply query and key number by number, add up the products, and scale the sum down. "
             "The better they match, the higher the score: %1 wins, with %2.",
             board.sourceWord(best), formatNumber(all[best], board.scoreDecimals())));
    page.setNotes(i18n("Where the signs of query and key agree, a product pushes the score up, and where "
                       "they differ it pulls the score down. "
                       "The dot product is divided by the square root of the number of terms. Without that, "
                       "the scores grow so large that softmax gives nearly all the weight to one state."));
}

} // namespace attnlab::lessons::attention
