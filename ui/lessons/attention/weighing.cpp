// From the scores to the context: softmax and the weighted sum.

#include "ui/lessons/attention/board.h"
#include "ui/lessons/attention/lesson.h"
#include "ui/lessons/common/numbers.h"

namespace attnlab::lessons::attention {
namespace {

/// The sum's two largest terms, and the rest as one.
Node weightedSumOf(const Board& board) {
    const Theme& theme = board.theme;
    const Table weights = board.table(Stage::Weights);
    const Table context = board.table(Stage::HeadOutput);
    const std::vector<int> order = ranked(board.weights());
    const auto term = [&](const QString& name, const Node& cells) {
        return columnOf({textOf(name, {wordSize::note, theme.muted}), cells}, {.gap = 0, .centreOn = 1})
            .aligned(Qt::AlignLeft);
    };
    const auto factor = [](Nodes parts) {
        return atLeast({0, 40}, rowOf(std::move(parts), {.gap = 2, .wraps = false}))
            .aligned(Qt::AlignRight | Qt::AlignBottom);
    };
    std::vector<Nodes> rows;
    Table rest{context.values.row(board.word)};
    for (const int j : {order[0], order[1]}) {
        rows.push_back(
            {factor({rows.empty() ? Node() : textOf("+"),
                     numberOf(weights, board.word, j, 2, {wordSize::number, theme.weight, true}),
                     textOf("×")}),
             term(i18n("value of %1", board.sourceWord(j)), cellsOf(board.states, j, theme.value))});
        rest.values -= weights.values(board.word, j) * board.states.values.row(j);
    }
    if (board.count() > 2)
        rows.push_back(
            {factor({textOf("+")}),
             term(i18n("the others, weighted"),
                  explains(
                      vectorOf(rest, 0,
                               {.colour = theme.value, .decimals = 2, .quiet = true, .most = numbersShown}),
                      pinOf(context, board.word, 0)))});
    rows.push_back({factor({labelIn(theme.value, "= $c$")}),
                    term(i18n("context vector"), cellsOf(context, board.word, theme.value))});
    return gridOf(rows, {.columnGap = 6, .rowGap = 6});
}

Node sumFormula() {
    return formulaOf(R"(\v{c} = \sum_j \w{α_j}\,\v{h_j})", {28});
}

} // namespace

void softmax(Page& page) {
    Board board(page);
    const Theme& theme = page.theme();
    board.chooseBlendedWord();
    board.applyWhatIfs();
    const Table scores = board.table(Stage::Scores);
    const Table weights = board.table(Stage::Weights);
    // Each pins its weight, whose arithmetic shows it.
    Table powers = weights;
    powers.values = scores.values.array().exp();
    const double total = powers.values.row(board.word).sum();
    const int decimals = total >= 1e5 || total < 5 ? -1 : total >= 1000 ? 0 : 1;
    const QString totalText = formatNumber(total, decimals);
    const QColor middle = accent(theme, 4);
    const auto totalOf = [&](const QString& text, int size) {
        return explains(textOf(text, {size, middle, true}), pinOf(weights, board.word, board.key));
    };

    TokenAxis axis = board.newAxis();
    board.addWeights(axis, 90);
    axis.addCentred(totalOf(i18n("↑ divide each by their total, %1", totalText), wordSize::note));
    const Nodes bars = axis.addRow(board.rowName(middle, "exp($e_j$)"), [&](int j) {
        return barOf(powers, board.word, j,
                     barsFor(powers, board.word, {.colour = middle, .decimals = decimals, .tallest = 90}));
    });
    board.addScoreBars(axis, 100, true);
    board.addKeysAndQuery(axis, 14);
    page.add(shade(Anchor(bars.front()) | bars.back(), middle, 3));

    const auto line = [](Nodes parts) { return rowOf(std::move(parts), {.gap = 7, .wraps = false}); };
    const auto power = [&] { return numberOf(powers, board.word, board.key, decimals, {24, middle, true}); };
    board.showWith(
        axis,
        {formulaOf(R"(\w{α_j} = \frac{\text{exp}(e_j)}{\sum_k \text{exp}(e_k)})", {32}), space(4),
         textOf(i18n("For %1:", board.sourceWord(board.key)), {wordSize::label, theme.muted}),
         line({explains(textOf("exp(" + formatNumber(scores.values(board.word, board.key), 2) + ")", {24}),
                        pinOf(scores, board.word, board.key)),
               textOf("=", {24}), power()}),
         line({power(), textOf("÷", {24}), totalOf(totalText, 24), textOf("=", {24}),
               numberOf(weights, board.word, board.key, 2, {24, theme.weight, true})})});

    const int best = largestAt(board.weights());
    board.exportRow(Stage::Weights);
    page.setHint(i18n("Drag a score, and the other weights give way"));
    page.setCaption(
        i18n("The exponential makes every score positive and widens the gaps. Dividing by the total "
             "turns them into shares of the attention: %1 gets the largest, %2.",
             board.sourceWord(best), formatNumber(board.weights()[best], 2)));
    page.setNotes(
        i18n("Only the differences between scores matter: add the same number to all of them and the weights "
             "stay as they are. A lead of 1 makes a weight about 2.7 times another, and a lead of 3 about 20 "
             "times. Because softmax is smooth, every state gets some weight and some gradient, so the model "
             "can learn where to look without ever being told."));
}

void context(Page& page) {
    Board board(page);
    board.chooseBlendedWord();
    board.applyWhatIfs(board.equalWeightsSwitch());
    TokenAxis axis = board.newAxis();
    board.addWeightedStates(axis, axis.addCentred(board.contextBlock()));
    board.addWeights(axis, 90);
    board.addScoreNumbers(axis, true);
    board.addKeysAndQuery(axis, 14);
    board.showWith(axis, {board.isChanged() ? Node() : sumFormula(), weightedSumOf(board)});

    const std::vector<int> order = ranked(board.weights());
    board.exportRow(Stage::Weights);
    seq2seq::noteNumbersShown(page, board.states);
    page.setHint(i18n("Drag a score to change the blend"));
    page.setCaption(!board.trace->intervention().weights.empty()
                        ? i18n("With equal weights every state counts for %1, so the context is their plain "
                               "mean, whatever the query asks.",
                               formatNumber(board.weights()[0], 2))
                        : i18n("Each state now serves as a value: scale it by its weight, and add them up. "
                               "For this word the largest shares of the context come from %1 and %2.",
                               board.sourceWord(order[0]), board.sourceWord(order[1])));
    page.setNotes(
        i18n("The context has the size of one state, however long the sentence is, but it is mixed afresh "
             "for every output word. Here each state plays two parts: it is the key that the query is "
             "compared with, and the value that goes into the sum. The Transformer will give these parts "
             "separate vectors. Since this encoder reads one way, a state also carries the tokens before it, "
             "so the weight sometimes falls just after the token you expect."));
}

void question(Page& page) {
    Board board(page);
    const Theme& theme = page.theme();
    board.chooseOutputWord(lastWordOf(board.original->written()));
    Intervention equalScores;
    for (int j = 0; j < board.count(); ++j)
        equalScores.scores.push_back({onlyHead, board.word, j, 1});
    board.trace = page.run(Architecture::Attention, equalScores);
    const Token& before = board.original->written()[board.word];
    const Token& after = board.trace->written()[board.word];
    const bool revealed = page.ask(
        i18n("Every score has been set to 1. What will the weights be, and what will the context be?"),
        before.id == after.id
            ? i18n("The mean of the states: each gets the weight 1/%1, so the decoder looks nowhere in "
                   "particular. Here it still manages to write %2.",
                   board.count(), quoted(before))
            : i18n("The mean of the states: each gets the weight 1/%1, so the decoder looks nowhere in "
                   "particular. It writes %2 instead of %3.",
                   board.count(), quoted(after), quoted(before)));

    TokenAxis axis = board.newAxis();
    if (revealed) {
        board.addWeightedStates(axis, axis.addCentred(board.contextBlock()));
        board.addWeights(axis, 90);
    } else {
        const Node unknown = axis.addCentred(
            blockOf(i18n("context $c$") + " = ?", theme.value, {.size = {120, 44}, .dashed = true})
                .named("context"));
        axis.addSpace(70, 240);
        for (const Node& weight : board.addUnknowns(axis, theme.weight, i18n("weight $α_j$"), 110))
            page.add(arrow(weight, unknown,
                           {.colour = theme.tint(theme.value, 0.6), .dashed = true, .head = false}));
    }
    board.addScoreNumbers(axis, false);
    board.addCards(axis, theme.key, board.rowName(theme.key, i18n("key $h_j$")));
    if (revealed) {
        const Table context = board.table(Stage::HeadOutput);
        const Table mean{board.states.values.colwise().mean()};
        board.showWith(
            axis, {formulaOf(QString(R"(\v{c} = \w{\frac{1}{%1}} \sum_j \v{h_j})").arg(board.count()), {28}),
                   titled(i18n("context $c$"), cellsOf(context, board.word, theme.value), theme.value),
                   titled(i18n("= mean of the states"),
                          explains(cellsOf(mean, 0, theme.muted), pinOf(context, board.word, 0)))});
        board.exportRow(Stage::Weights);
        seq2seq::noteNumbersShown(page, board.states);
    } else {
        // The effect on the translation belongs to the answer.
        board.trace = board.original;
        board.showWith(axis, {formulaOf(R"(\w{α_j} = \frac{\text{exp}(e_j)}{\sum_k \text{exp}(e_k)})", {32}),
                              space(20), sumFormula()});
    }
    page.setNotes(i18n("Equal scores give equal exponentials, and so equal weights, whatever their common "
                       "value. The context then no longer depends on the query: every output word gets the "
                       "same summary of the source, much as in plain seq2seq. An untrained model starts out "
                       "close to this, and learns to make the scores differ."));
}

} // namespace attnlab::lessons::attention
