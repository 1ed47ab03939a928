// From the encoder's states and the decoder's query to the scores.

#include "ui/lessons/attention/board.h"
#include "ui/lessons/attention/lesson.h"
#include "ui/lessons/common/numbers.h"

#include <span>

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

/// The score of the key in focus as a bill: its largest products, the rest, and their sum.
Node dotProductOf(const Board& board) {
    constexpr int termsShown = 3;
    const Theme& theme = board.theme;
    const int j = board.key;
    const Table queries = board.table(Stage::Query);
    const Table sums = board.table(Stage::Products);
    const TextStyle plain{wordSize::number};
    const auto right = [](const Node& part) { return part.aligned(Qt::AlignRight); };
    const auto line = [&](Nodes parts) { return right(rowOf(std::move(parts), {.gap = 6, .wraps = false})); };
    const std::vector<int> order =
        ranked(queries.values.row(board.word).cwiseProduct(board.states.values.row(j)).cwiseAbs());
    double rest = asPrinted(sums.values(board.word, j), 2);
    QStringList subtracted{formatNumber(rest, 2)};
    std::vector<Nodes> rows;
    for (const int i : std::span(order).first(termsShown)) {
        const double q = asPrinted(queries.values(board.word, i), 2),
                     h = asPrinted(board.states.values(j, i), 2);
        const QString product = formatNumber(q * h, 2);
        rest -= asPrinted(q * h, 2);
        subtracted << factorText(asPrinted(q * h, 2));
        rows.push_back(
            {line({numberOf(queries, board.word, i, 2, {wordSize::number, theme.query, true}),
                   textOf("×", plain), numberOf(board.states, j, i, 2, {wordSize::number, theme.key, true}),
                   textOf("=", plain)}),
             right(textOf(product, plain).worked(product + " = " + factorText(q) + " × " + factorText(h)))});
    }
    const QString others = formatNumber(rest, 2);
    rows.push_back({right(textOf(i18n("%1 smaller products", queries.columns() - termsShown),
                                 {wordSize::number, theme.muted})),
                    right(textOf(others, plain).worked(others + " = " + subtracted.join(" − ")))});
    rows.push_back({right(mathOf(i18n("their sum, $q · h_{%1}$", j), plain)),
                    right(numberOf(sums, board.word, j, 2, {wordSize::number, {}, true}))});
    board.page.add(
        arrow(Anchor(rows.back()[1]).at(-0.1, -0.1), Anchor(rows.back()[1]).at(1.05, -0.1),
              {.colour = theme.text, .width = 1.5, .head = false, .route = LinkStyle::Route::Straight}));
    rows.push_back({right(mathOf(i18n("÷ $\\sqrt{%1}$ = score", queries.columns()), plain)),
                    right(numberOf(board.table(Stage::Scores), board.word, j, 2, {24, theme.weight, true}))});
    return columnOf(
        {textOf(i18n("query × key of %1", board.sourceWord(j)), {wordSize::label, theme.weight, true}),
         gridOf(rows, {.columnGap = 10, .rowGap = 6})},
        {.gap = 8});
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
                               {.size = {130, 56}, .solid = true, .textSize = 26});
    TokenAxis axis = board.newAxis();
    const Cards keys = board.addCards(axis, theme.key, board.rowName(theme.key, i18n("key $h_j$")));
    for (const Node& key : keys.states)
        page.add(
            arrow(asking, key, {.colour = theme.query, .width = 2.5, .from = Side::Bottom, .to = Side::Top}));
    page.show(columnOf({rowOf({board.writtenSoFar(board.unknownWord()).named("so far"), stepArrow(), state,
                               stepArrow(i18n("× learned $W$")), asking,
                               paragraphOf(need, {wordSize::label, theme.query, true}, 230)},
                              {.gap = 10}),
                        space(110, 220), axis, labelIn(theme.muted, i18n("the encoder’s hidden states"))},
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
    TokenAxis axis = board.newAxis();
    const Nodes bars = board.addScoreBars(axis, board.rowName(theme.text, i18n("score $e_j$")), 260, false);
    axis.addRow(board.rowName(theme.query, i18n("query $q$")), [&](int j) {
        return blockOf("$q$", theme.query,
                       {.size = {52, 36}, .solid = j == board.key, .textSize = wordSize::number});
    });
    axis.addRow({}, [&](int) { return blockOf({}, theme.text, {.size = {6, 6}, .solid = true}); });
    const Cards keys = board.addCards(axis, theme.key, board.rowName(theme.key, i18n("key $h_j$")),
                                      {{board.key, theme.key}});
    page.add(outline(Anchor(bars[board.key]) | keys.whole[board.key], theme.weight));
    board.showWith(axis, {dotProductOf(board)});

    const int width = board.states.columns();
    board.exportRow(Stage::Scores);
    page.addFootnote(i18n("a vector has %2 numbers, and √%2 = %1", plainNumber(std::sqrt(width)), width));
    page.setHint(i18n("Click a word to work out its score"));
    page.setCaption(i18n("Multiply query and key number by number, add up, and scale the sum down. The "
                         "better they match, the higher the score: %1 wins, with %2.",
                         board.sourceWord(best), formatNumber(all[best], board.scoreDecimals())));
    page.setNotes(i18n("Where the signs of query and key agree, a product pushes the score up, and where "
                       "they differ it pulls the score down. "
                       "The dot product is divided by the square root of the number of terms. Without that, "
                       "the scores grow so large that softmax gives nearly all the weight to one state."));
}

} // namespace attnlab::lessons::attention
