// From the scores to the context: softmax and the weighted sum.

#include "ui/lessons/attention/board.h"
#include "ui/lessons/attention/lesson.h"
#include "ui/lessons/common/numbers.h"

namespace attnlab::lessons::attention {
namespace {

/// A softmax as the class would check it on a calculator: each number is made of those printed before it.
struct SoftmaxWorking {
    int scoreDecimals = 2;
    int powerDecimals = 0;
    Vector powers;
    double total = 0;
};

SoftmaxWorking workedTo(int scoreDecimals, const Vector& scores) {
    SoftmaxWorking working{.scoreDecimals = scoreDecimals};
    working.powers = scores.unaryExpr(
        [&](float score) { return static_cast<float>(std::exp(asPrinted(score, scoreDecimals))); });
    const double exact = working.powers.sum();
    working.powerDecimals = exact >= 1e5 || exact < 5 ? -1 : exact >= 1000 ? 0 : 1;
    for (const float power : working.powers)
        working.total += working.powerDecimals < 0 ? power : asPrinted(power, working.powerDecimals);
    return working;
}

/// With a third decimal of the scores, if two would lead to other weights than the model's.
SoftmaxWorking softmaxWorking(const Vector& scores, const Vector& weights) {
    const SoftmaxWorking brief = workedTo(2, scores);
    for (int j = 0; j < scores.size(); ++j)
        if (formatNumber(brief.powers(j) / brief.total, 2) != formatNumber(weights(j), 2))
            return workedTo(3, scores);
    return brief;
}

/// The sum's two largest terms, and the rest as one.
Node weightedSumOf(const Board& board) {
    const Theme& theme = board.theme;
    const Table weights = board.table(Stage::Weights);
    const Table context = board.table(Stage::HeadOutput);
    const auto term = [&](const QString& name, const Node& cells) {
        return columnOf({textOf(name, {wordSize::note, theme.value}), cells}, {.gap = 0, .centreOn = 1})
            .aligned(Qt::AlignLeft);
    };
    const auto factor = [](Nodes parts) {
        return atLeast({0, 40}, rowOf(std::move(parts), {.gap = 2, .wraps = false}))
            .aligned(Qt::AlignRight | Qt::AlignBottom);
    };
    std::vector<Nodes> rows;
    Table rest{context.values.row(board.word)};
    for (const int j : board.mostRead()) {
        rows.push_back({factor({rows.empty() ? Node() : textOf("+"),
                                numberOf(weights, board.word, j, 2, {wordSize::number, theme.weight, true}),
                                textOf("×")}),
                        term(i18n("value of %1", board.sourceWord(j)), signedCellsOf(board.states, j))});
        rest.values -= weights.values(board.word, j) * board.states.values.row(j);
    }
    if (board.count() > 2)
        rows.push_back({factor({textOf("+")}),
                        term(i18n("the others, weighted"),
                             explains(signedCellsOf(rest, 0, 1, true), pinOf(context, board.word, 0)))});
    rows.push_back({factor({labelIn(theme.value, "= $c$")}),
                    term(i18n("context vector"), signedCellsOf(context, board.word))});
    return gridOf(rows, {.columnGap = 6, .rowGap = 6});
}

/// One run's way from the scores to a word. What follows from the scores is hidden unless `revealed`.
Node blendOf(const Board& board, const QString& heading, bool revealed) {
    const Theme& theme = board.theme;
    const QColor colour = board.isChanged() ? theme.changed : theme.muted;
    const Table scores = board.table(Stage::Scores);
    const Token& written = board.trace->written()[board.word];
    const bool differs = written.id != board.original->written()[board.word].id;
    // A long sentence has room to name the rows on the left only.
    const auto rowName = [&](const QColor& ink, const QString& text) {
        return board.isLong() && board.isChanged() ? Node() : labelIn(ink, text);
    };
    TokenAxis axis(board.count(), -1, 6);
    axis.addCentred(textOf(heading, {wordSize::token, colour, true}));
    const Node next =
        revealed
            ? chipOf(written, {differs ? theme.changed : decoderColour(theme), true, false, wordSize::label})
            : board.unknownWord();
    axis.addCentred(board.writtenSoFar(next));
    axis.addSpace(24);
    const QString name = i18n("context $c$");
    const Node context =
        axis.addCentred(blockOf(!revealed           ? name + " = ?"
                                : board.isChanged() ? i18n("$c$ = the mean")
                                                    : name,
                                theme.value, {.size = {170, 46}, .solid = revealed, .dashed = !revealed}));
    board.page.add(arrow(Anchor(context).at(0.85, 0), next, {.from = Side::Top, .to = Side::Bottom}));
    axis.addSpace(50, 130);
    if (revealed && board.isChanged())
        board.addBlend(axis.addRow(rowName(theme.weight, i18n("weight $α_j$")),
                                   [&](int j) {
                                       return explains(textOf("1/" + asText(board.count()),
                                                              {wordSize::number, theme.weight, true}),
                                                       pinOf(board.table(Stage::Weights), board.word, j));
                                   }),
                       context);
    else if (revealed)
        board.addBlend(board.addWeightNumbers(axis, rowName(theme.weight, i18n("weight $α_j$"))), context);
    else
        for (const Node& weight : axis.addRow(rowName(theme.weight, i18n("weight $α_j$")), [&](int) {
                 return textOf("?", {wordSize::number, theme.weight, true});
             }))
            board.page.add(arrow(weight, context,
                                 {.colour = theme.tint(theme.value, 0.6), .dashed = true, .head = false}));
    axis.addRow(rowName(colour, i18n("score $e_j$")), [&](int j) {
        return numberOf(scores, board.word, j, board.isChanged() ? 0 : 1,
                        {wordSize::number, colour, board.isChanged()});
    });
    axis.addRow(rowName(theme.value, i18n("value $h_j$")), [&](int j) {
        return blockOf(QString("$h_{%1}$").arg(j), theme.value,
                       {.size = {46, 36}, .textSize = wordSize::number});
    });
    axis.addRow({}, [&](int j) { return wordOf(board.source[j], {wordSize::label}); });
    return axis;
}

} // namespace

void softmax(Page& page) {
    Board board(page);
    const Theme& theme = page.theme();
    board.chooseOutputWord();
    board.applyWhatIfs();
    const Table scores = board.table(Stage::Scores);
    const Table weights = board.table(Stage::Weights);
    const SoftmaxWorking working =
        softmaxWorking(scores.values.row(board.word), weights.values.row(board.word));
    const int decimals = working.powerDecimals;
    Table powers{working.powers};
    QStringList terms, arithmetic;
    for (int j = 0; j < board.count(); ++j) {
        terms << formatNumber(powers.values(0, j), decimals);
        arithmetic << terms.last() + " = exp(" +
                          formatNumber(scores.values(board.word, j), working.scoreDecimals) + ")";
    }
    powers.working = [arithmetic](int, int j) { return arithmetic[j]; };
    const QString totalText = formatNumber(working.total, decimals);
    const QColor middle = accent(theme, 5);
    const auto totalOf = [&](const QString& text, int size) {
        return textOf(text, {size, middle, true}).worked(totalText + " = " + terms.join(" + "));
    };
    const auto nameOver = [&](const QColor& colour, const QString& name, const Node& sum) {
        return columnOf({board.rowName(colour, name), sum}, {.gap = 0, .align = Qt::AlignRight});
    };

    TokenAxis axis = board.newAxis();
    board.addWeightBars(axis,
                        nameOver(theme.weight, i18n("weight $α_j$"),
                                 textOf(i18n("total %1", 1), {wordSize::note, theme.weight, true})),
                        95);
    board.addFormerWeights(axis);
    axis.addCentred(totalOf(i18n("↑ divide by the total"), wordSize::note));
    axis.addRow(nameOver(middle, "exp($e_j$)", totalOf(i18n("total %1", totalText), wordSize::note)),
                [&](int j) {
                    return barOf(powers, 0, j,
                                 barsFor(powers, 0, {.colour = middle, .decimals = decimals, .tallest = 95}));
                });
    axis.addCentred(textOf("↑ exp", {wordSize::note, theme.muted, true}));
    board.addScoreBars(axis, board.rowName(theme.text, i18n("score $e_j$")),
                       {.decimals = board.scoreDecimals(), .tallest = 110}, true);
    board.addWords(axis);

    const auto line = [](Nodes parts) { return rowOf(std::move(parts), {.gap = 7, .wraps = false}); };
    const auto power = [&] { return numberOf(powers, 0, board.key, decimals, {24, middle, true}); };
    board.showWith(
        axis,
        {formulaOf(R"(\w{α_j} = \frac{\text{exp}(e_j)}{\sum_k \text{exp}(e_k)})", {30}),
         textOf(i18n("For %1:", board.sourceWord(board.key)), {wordSize::label, theme.muted}),
         line({explains(textOf("exp(" +
                                   formatNumber(scores.values(board.word, board.key), working.scoreDecimals) +
                                   ")",
                               {24}),
                        pinOf(scores, board.word, board.key)),
               textOf("≈", {24}), power()}),
         line({power(), textOf("÷", {24}), totalOf(totalText, 24), textOf("≈", {24}),
               numberOf(weights, board.word, board.key, 2, {24, theme.weight, true})})});
    page.addFootnote(terms.contains(formatNumber(0, decimals))
                         ? i18n("numbers are rounded: no exponential is really 0")
                         : i18n("numbers are rounded"));

    const int best = largestAt(board.weights());
    board.exportRow(Stage::Weights);
    page.setHint(i18n("Drag a score, and the other weights give way"));
    page.setCaption(
        i18n("The exponential makes every score positive, and favours the highest. Dividing by the total "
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
    board.chooseOutputWord();
    board.applyWhatIfs(board.equalWeightsSwitch());
    TokenAxis axis = board.newAxis();
    const Theme& theme = page.theme();
    const Node blend = axis.addCentred(board.contextBlock().named("context"));
    axis.addCentred(space(120, 230), formulaOf(R"(\v{c} = \sum_j \w{α_j}\,\v{h_j})", {24}));
    board.addBlend(board.addWeightNumbers(axis, board.rowName(theme.weight, i18n("weight $α_j$"))), blend);
    board.addFormerWeights(axis);
    axis.addRow({}, [&](int) { return textOf("×", {wordSize::number, theme.muted}); });
    board.addCards(axis, theme.value, board.rowName(theme.value, i18n("value $h_j$")));
    board.showWith(axis, {weightedSumOf(board)});

    const int best = largestAt(board.weights());
    board.exportRow(Stage::Weights);
    seq2seq::noteNumbersShown(page, board.states);
    page.addFootnote(i18n("numbers are rounded"));
    page.setCaption(!board.trace->intervention().weights.empty()
                        ? i18n("With equal weights every state counts for %1, so the context is their plain "
                               "mean, whatever the query asks.",
                               formatNumber(board.weights()[0], 2))
                    : board.weights()[best] >= 0.85
                        ? i18n("Each state now serves as a value: scale it by its weight, and add them up. "
                               "Here one weight is large, so the context is mostly the value of %1.",
                               board.sourceWord(best))
                        : i18n("Each state now serves as a value: scale it by its weight, and add them up. "
                               "For this word the largest shares of the context come from %1 and %2.",
                               board.sourceWord(board.mostRead()[0]), board.sourceWord(board.mostRead()[1])));
    page.setNotes(
        i18n("The context has the size of one state, however long the sentence is, but it is mixed afresh "
             "for every output word. Here each state plays two parts: it is the key that the query is "
             "compared with, and the value that goes into the sum. The Transformer will give these parts "
             "separate vectors. Since this encoder reads one way, a state also carries the tokens before it, "
             "so the weight sometimes falls just after the token you expect."));
}

void question(Page& page) {
    Board board(page);
    board.chooseOutputWord();
    const Board trained = board;
    Intervention equalScores;
    for (int j = 0; j < board.count(); ++j)
        equalScores.scores.push_back({onlyHead, board.word, j, 1});
    board.trace = page.run(Architecture::Attention, equalScores);
    const Token& before = board.original->written()[board.word];
    const Token& after = board.trace->written()[board.word];
    const bool revealed = page.ask(
        i18n("For this one word, every score is set to 1. What will the weights be, and what will the "
             "context be?"),
        before.id == after.id ? i18n("Every weight is 1/%1, so the context is the plain mean of the states, "
                                     "and no word stands out. Here the decoder still manages to write %2.",
                                     board.count(), quoted(before))
                              : i18n("Every weight is 1/%1, so the context is the plain mean of the states, "
                                     "and no word stands out. The decoder misses %2.",
                                     board.count(), quoted(before)));
    page.show(rowOf({blendOf(trained, i18n("The model’s own scores"), true),
                     blendOf(board, i18n("Equal scores"), revealed)},
                    {.gap = 36}));
    page.addFootnote(i18n("numbers are rounded"));
    if (revealed)
        board.exportRow(Stage::Weights);
    page.setNotes(i18n("Equal scores give equal exponentials, and so equal weights, whatever their common "
                       "value. The context then no longer depends on the query: every output word gets the "
                       "same summary of the source, much as in plain seq2seq. An untrained model starts out "
                       "close to this, and learns to make the scores differ."));
}

} // namespace attnlab::lessons::attention
