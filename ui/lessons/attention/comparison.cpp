// A long sentence without attention and with it, and what the lesson comes to.

#include "ui/lessons/attention/board.h"
#include "ui/lessons/attention/lesson.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/recap.h"
#include "ui/lessons/seq2seq/samples.h"

namespace attnlab::lessons::attention {
namespace {

constexpr std::size_t longSentenceTokens = 15;

TracePtr translate(Page& page, Architecture architecture, const QString& text) {
    return page.run(page.model(architecture), {.text = text.toStdString()});
}

Nodes addWords(TokenAxis& axis, const std::vector<Token>& tokens) {
    return axis.addRow({}, [&](int i) { return wordOf(tokens[i], {24}); });
}

Node neckOf(Page& page, const Trace& plain, const Nodes& words, const Node& output) {
    const QColor colour = encoderColour(page.theme());
    const Node neck =
        blockOf(i18n("one vector: %1 numbers", plain.model()->info().hidden), colour, {.solid = true});
    for (std::size_t j = 0; j < words.size(); ++j)
        page.add(ribbon(words[j], neck, 0.14, withAlpha(colour, 0.7)));
    page.add(arrow(neck, output, {colour, 3}));
    return neck;
}

/// What the model without attention wrote for a sample, and what that means.
Node glossedOutput(const Theme& theme, const Trace& plain, const seq2seq::Sample& sample, int size) {
    const QString gloss = sample.glossOf(plain);
    return columnOf({seq2seq::markedAgainst(theme, plain, sample.reference, size),
                     gloss.isEmpty() ? Node()
                                     : rowOf({textOf(i18n("which means"), {wordSize::note, theme.muted}),
                                              seq2seq::starredText(theme, gloss, size - 2)},
                                             {.gap = 12})},
                    {.gap = 4});
}

Node barsOfRow(const Table& table, int row, Span columns, const QColor& colour) {
    Nodes bars;
    Nodes words;
    const BarStyle style =
        barsFor({table.values.middleCols(columns.first, columns.count)}, row, {.colour = colour});
    for (const int j : columns.indices()) {
        bars.push_back(atLeast({50, 150}, barOf(table, row, j, style)));
        words.push_back(textOf(elided(table.columnLabels[j], {wordSize::number}, 64), {wordSize::number}));
    }
    return gridOf({bars, words}, {.columnGap = 6, .rowGap = 4});
}

} // namespace

void problem(Page& page) {
    const Theme& theme = page.theme();
    const seq2seq::Sample sample = seq2seq::twoClauses(page.scene().pair);
    const TracePtr plain = translate(page, Architecture::Seq2seq, sample.source);
    TokenAxis axis(static_cast<int>(plain->queries(Kind::Encoder).size()));
    std::vector<int> arrived =
        idsOf(plain->model()->sourceTokenizer().encode(sample.glossOf(*plain).remove('*').toStdString()));
    const Nodes words = axis.addRow({}, [&](int j) {
        const Token& token = plain->queries(Kind::Encoder)[j];
        const auto found = std::ranges::find(arrived, token.id);
        const bool lost = found == arrived.end();
        if (!lost)
            arrived.erase(found);
        return wordOf(token, {24, lost && isWord(token) ? theme.positive : QColor()});
    });
    const Node output =
        panelOf(titled(i18n("the decoder writes"), glossedOutput(theme, *plain, sample, wordSize::token),
                       decoderColour(theme)),
                {decoderColour(theme)});
    page.show(columnOf({output, space(40, 56), neckOf(page, *plain, words, output), space(100, 190), axis,
                        labelIn(encoderColour(theme), i18n("the encoder reads"))},
                       {.gap = 2}));
    page.addFootnote(i18n("a fixed example, model-written"));
    page.addFootnote(i18n("red: lost or wrong words"));
    page.setCaption(
        i18n("The decoder starts well, and then loses the thread. It must write from one summary, and "
             "can’t look back at the sentence as a human translator would."));
    page.setNotes(
        i18n("This is the model of the last lesson, run now on a sentence chosen to show its weakness. Ask "
             "the room to read the sentence once, look away, and translate it; then let them look "
             "as often as they like. That second way is attention, which Bahdanau, Cho and Bengio "
             "added to seq2seq in 2014."));
}

void compare(Page& page) {
    const Theme& theme = page.theme();
    const seq2seq::Sample sample = seq2seq::twoClauses(page.scene().pair);
    const bool own =
        page.model(Architecture::Seq2seq)->sourceTokenizer().encode(page.scene().text.toStdString()).size() >=
        longSentenceTokens;
    const QString text = own ? page.scene().text : sample.source;
    const TracePtr plain = translate(page, Architecture::Seq2seq, text);
    const TracePtr attending = translate(page, Architecture::Attention, text);
    const Matrix weights = attending->matrix(siteOf(onlyHead, Stage::Weights));

    TokenAxis above(static_cast<int>(weights.rows()));
    const Nodes written = addWords(above, attending->written());
    TokenAxis middle(static_cast<int>(weights.cols()));
    const Nodes words = addWords(middle, attending->keys(Kind::Cross));
    const Node output = own ? seq2seq::markedAgainst(theme, *plain, asText(plain->output()), 24)
                            : glossedOutput(theme, *plain, sample, 24);
    page.show(columnOf({labelIn(theme.weight, i18n("With attention"), true), above,
                        space(own ? 56 : 110, 150), panelOf(middle, {encoderColour(theme), 4}), space(36, 70),
                        rowOf({labelIn(encoderColour(theme), i18n("Without attention"), true),
                               neckOf(page, *plain, words, output)},
                              {.gap = 16, .centreOn = 1, .wraps = false}),
                        space(22, 30), output},
                       {.gap = 2}));
    for (int t = 0; t < weights.rows(); ++t)
        for (int j = 0; j < weights.cols(); ++j)
            if (weights(t, j) >= 0.12)
                page.add(ribbon(words[j], written[t], weights(t, j), theme.weight, 24));

    if (!own) {
        page.addFootnote(i18n("a fixed example, model-written"));
        page.addFootnote(i18n("red: wrong words"));
        page.setHint(i18n("Type a long sentence to see your own"));
    }
    page.setCaption(
        own ? i18n("One source, in the middle, and two models trained alike. With attention every word "
                   "reads the source again. Without it, all must pass through one vector.")
            : i18n("One source, in the middle, and two models trained alike. With attention the whole "
                   "sentence arrives. Through one vector, much of it is lost."));
    page.setNotes(i18n(
        "The two models have the same encoder and decoder sizes, and saw the same sentences for the same "
        "number of steps. On short sentences one state is often enough. On long ones the plain model tends "
        "to keep the topic and the grammar and lose the details, because nothing can be looked up. Both are "
        "small, and both make mistakes: the fixed example is chosen, and the last lesson’s chart is the fair "
        "test."));
}

void recap(Page& page) {
    Board board(page);
    const Theme& theme = page.theme();
    board.chooseBlendedWord();
    const Table weights = board.table(Stage::Weights);
    const Span columns = Span::around(board.key, board.count(), 3);
    const Node context = blockOf("$c$", theme.value, {.size = {70, 44}, .solid = true});
    Nodes values;
    for (const int j : columns.indices()) {
        values.push_back(blockOf(QString("$h_{%1}$").arg(j), theme.value, {.size = {52, 40}}));
        page.add(ribbon(values.back(), context, weights.values(board.word, j), theme.value, 50));
    }
    page.show(recapOf(
        theme, {{i18n("1. Score"), barsOfRow(board.table(Stage::Scores), board.word, columns, theme.muted),
                 i18n("The decoder’s query meets every key in a dot product.")},
                {i18n("2. Softmax"), barsOfRow(weights, board.word, columns, theme.weight),
                 i18n("The scores become weights, which add up to one.")},
                {i18n("3. Weighted sum"),
                 columnOf({context, rowOf(values, {.gap = 10, .wraps = false})}, {.gap = 90}),
                 i18n("The weights blend the values into a context vector.")},
                {i18n("4. Repeat"),
                 atMost({200, 190}, atLeast({170, 170}, heatmapOf(weights, {.rowLabels = false,
                                                                            .columnLabels = false,
                                                                            .numbers = false,
                                                                            .colourBar = false}))),
                 i18n("Every output word asks again, and looks elsewhere.")}}));
    page.setNumbers(weights);
    page.addFootnote(i18n("%1 of %2 tokens shown", columns.count, board.count()));
    page.setCaption(
        i18n("The bottleneck is gone, but the states still come from an RNN. It reads one word at a "
             "time, and far words are many steps apart. Could attention replace it?"));
    page.setNotes(
        i18n("Score, softmax, weighted sum: these three steps are all there is to attention, and they "
             "stay the same for the rest of the course. What changes is where queries, keys and values "
             "come from. In the next lesson the words of one sentence ask each other."));
}

} // namespace attnlab::lessons::attention
