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

/// A table with only some of its columns, which can still be pinned.
Table withColumns(Table table, const std::vector<int>& columns) {
    table.values = table.values(Eigen::all, columns).eval();
    table.origin->columns = {columns.begin(), columns.end()};
    return table;
}

/// The dot product for one key, on the columns given.
Node dotProductOf(const Board& board, int j, const std::vector<int>& columns) {
    const Theme& theme = board.theme;
    const Table queries = withColumns(board.table(Stage::Query), columns);
    const Table keys = withColumns(board.states, columns);
    const Table sums = board.table(Stage::Products);
    const Table products{queries.values.row(board.word).cwiseProduct(keys.values.row(j))};
    const double largest = queries.values.row(board.word).cwiseAbs().maxCoeff();
    const Node multiplied = vectorOf(
        products, 0, {.scale = ColourScale::signedUpTo(1.6 * largest), .decimals = 2, .most = numbersShown});
    const TextStyle plain{wordSize::number};
    return columnOf(
        {gridOf({{labelIn(theme.key, QString("× $h_{%1}$").arg(j)), cellsOf(keys, j, theme.key)},
                 {labelIn(theme.text, "="), explains(multiplied, pinOf(sums, board.word, j))}},
                {.columnGap = 8, .rowGap = 2, .firstColumn = Qt::AlignRight}),
         rowOf({textOf(i18n("sum"), plain), numberOf(sums, board.word, j, 1, plain),
                mathOf(QString(R"(÷ $\sqrt{%1}$ =)").arg(board.states.columns()), plain),
                numberOf(board.table(Stage::Scores), board.word, j, 2, {wordSize::label, {}, true})},
               {.gap = 6, .wraps = false})},
        {.gap = 2, .align = Qt::AlignRight});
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
    board.chooseBlendedWord();
    const Table states = page.table(board.trace, decoderStates);
    TokenAxis axis = board.newAxis();
    board.addUnknowns(axis, theme.muted, i18n("a match?"), 90);
    board.addKeysAndQuery(axis, 100);
    board.showWith(
        axis, {paragraphOf(i18n("What do I write next?"), {28, theme.query, true}), space(6),
               titled(i18n("the decoder’s hidden state $s$"),
                      cellsOf(states, board.word, decoderColour(theme)), decoderColour(theme)),
               rowOf({textOf("↓", {28, theme.muted}), labelIn(theme.muted, i18n("× a learned matrix $W$"))},
                     {.gap = 8, .wraps = false}),
               titled(i18n("query $q = Ws$"), cellsOf(board.table(Stage::Query), board.word, theme.query),
                      theme.query)});
    page.setNumbers(states);
    seq2seq::noteNumbersShown(page, states);
    page.setCaption(
        i18n("The decoder’s state knows what is written so far, and so what it needs next. It makes that "
             "into a query, and puts it to every encoder state. These serve as the keys."));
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
    board.chooseBlendedWord();
    const Table queries = board.table(Stage::Query);
    const Vector all = board.table(Stage::Scores).values.row(board.word);
    const std::vector<int> order = ranked(all);
    const int other = board.key == order.back() ? order.front() : order.back();
    // Most products are alike for all keys, so the columns shown are those that most favour the winner.
    const Vector apart =
        (board.states.values.row(board.key) - board.states.values.row(other)) * (all[board.key] - all[other]);
    std::vector<int> columns = ranked(queries.values.row(board.word).cwiseProduct(apart));
    columns.resize(numbersShown + 1);

    TokenAxis axis = board.newAxis();
    const Nodes bars = board.addScoreBars(axis, 240, false);
    board.addKeysAndQuery(axis, 36);
    Nodes working{
        rowOf({labelIn(theme.query, "$q$"), cellsOf(withColumns(queries, columns), board.word, theme.query)},
              {.gap = 8, .wraps = false})
            .aligned(Qt::AlignRight)};
    for (const int j : {board.key, other}) {
        const QColor colour = accent(theme, j == board.key ? 2 : 0);
        working.push_back(
            columnOf({textOf(i18n("the score of %1", board.sourceWord(j)), {wordSize::number, colour, true}),
                      dotProductOf(board, j, columns)},
                     {.gap = 4, .align = Qt::AlignRight})
                .aligned(Qt::AlignRight));
        page.add(shade(bars[j], colour, 3));
    }
    board.showWith(axis, working);

    board.exportRow(Stage::Scores);
    page.addFootnote(i18n("shown: the %1 of %2 products that most favour the better key", numbersShown,
                          queries.columns()));
    page.setHint(i18n("Click a word to work out its score"));
    page.setCaption(
        i18n("Multiply the query and a key number by number, and add up. Where their signs agree, the "
             "score grows. %1 matches best, with %2.",
             board.sourceWord(order[0]), formatNumber(all[order[0]], board.scoreDecimals())));
    page.setNotes(i18n(
        "The score is the dot product of query and key. Red products push it up and blue ones pull it down; "
        "the sum is over all of them, not only the four shown. It is divided by the square root of the "
        "number "
        "of terms. Without that, the scores grow so large that softmax gives nearly all the weight to one "
        "state."));
}

} // namespace attnlab::lessons::attention
