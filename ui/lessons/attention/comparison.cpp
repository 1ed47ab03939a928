// A long sentence without attention and with it, and what the lesson comes to.

#include "ui/lessons/attention/board.h"
#include "ui/lessons/attention/lesson.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/seq2seq/samples.h"

namespace attnlab::lessons::attention {
namespace {

constexpr std::size_t longSentenceTokens = 15;

TracePtr translate(Page& page, Architecture architecture, const QString& text) {
    return page.run(page.model(architecture), {.text = text.toStdString()});
}

/// For each source token, whether it is a word that the sample's gloss lacks.
std::vector<bool> lostWords(const Trace& plain, const seq2seq::Sample& sample) {
    std::vector<int> arrived =
        idsOf(plain.model()->sourceTokenizer().encode(sample.glossOf(plain).remove('*').toStdString()));
    std::vector<bool> lost;
    for (const Token& token : plain.queries(Kind::Encoder)) {
        const auto found = std::ranges::find(arrived, token.id);
        lost.push_back(found == arrived.end() && isWord(token));
        if (found != arrived.end())
            arrived.erase(found);
    }
    return lost;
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

} // namespace

void problem(Page& page) {
    const Theme& theme = page.theme();
    const seq2seq::Sample sample = seq2seq::twoClauses(page.pack());
    const TracePtr plain = translate(page, Architecture::Seq2seq, sample.source);
    TokenAxis axis(static_cast<int>(plain->queries(Kind::Encoder).size()));
    const std::vector<bool> lost = lostWords(*plain, sample);
    const Nodes words = axis.addRow({}, [&](int j) {
        return wordOf(plain->queries(Kind::Encoder)[j], {24, lost[j] ? theme.positive : QColor()});
    });
    const Node output =
        panelOf(titled(i18n("the decoder writes"), glossedOutput(theme, *plain, sample, wordSize::token),
                       decoderColour(theme)),
                {decoderColour(theme)});
    page.show(columnOf({output, space(40, 56), neckOf(page, *plain, words, output), space(100, 190), axis,
                        labelIn(encoderColour(theme), i18n("the encoder reads"))},
                       {.gap = 2}));
    page.addFootnote(i18n("a fixed example"));
    page.addFootnote(i18n("red: lost or wrong words"));
    page.setCaption(
        i18n("The decoder gets the start, and then loses the thread. It must write from one summary, and "
             "can’t look back at the sentence as a human translator would."));
    page.setNotes(
        i18n("This is the model of the last lesson, run now on a sentence chosen to show its weakness. Ask "
             "the room to read the sentence once, look away, and translate it; then let them look "
             "as often as they like. That second way is attention, which Bahdanau, Cho and Bengio "
             "added to seq2seq in 2014."));
}

void compare(Page& page) {
    const Theme& theme = page.theme();
    const seq2seq::Sample sample = seq2seq::twoClauses(page.pack());
    const bool own =
        page.model(Architecture::Seq2seq)->sourceTokenizer().encode(page.scene().text.toStdString()).size() >=
        longSentenceTokens;
    const QString text = own ? page.scene().text : sample.source;
    const TracePtr plain = translate(page, Architecture::Seq2seq, text);
    const TracePtr attending = translate(page, Architecture::Attention, text);
    const Matrix weights = attending->matrix(siteOf(onlyHead, Stage::Weights));

    const std::vector<Token>& source = attending->keys(Kind::Cross);
    const std::vector<bool> lost = own ? std::vector(source.size(), true) : lostWords(*plain, sample);
    const auto keyOf = [&](int t) { return largestAt(weights.row(t)); };
    const auto isLit = [&](int t) { return isWord(attending->written()[t]) && lost[keyOf(t)]; };
    TokenAxis above(static_cast<int>(weights.rows())), below(static_cast<int>(weights.cols()));
    const Nodes written = above.addRow({}, [&](int t) {
        return wordOf(attending->written()[t], {24, isLit(t) ? theme.weight : theme.muted, isLit(t) && !own});
    });
    const Nodes words = below.addRow({}, [&](int j) {
        return wordOf(source[j], {24, lost[j] ? theme.weight : theme.muted, lost[j] && !own});
    });
    const Node output = own ? seq2seq::markedAgainst(theme, *plain, asText(plain->output()), 24)
                            : glossedOutput(theme, *plain, sample, 24);
    const auto heading = [&](const QString& name, const QString& verdict, const QColor& colour) {
        return rowOf({labelIn(colour, name, true), own ? Node() : labelIn(colour, verdict)}, {.gap = 18});
    };
    page.show(columnOf(
        {panelOf(
             columnOf({heading(i18n("Without attention"), i18n("much of the sentence is lost"), theme.muted),
                       output},
                      {.gap = 4}),
             {.padding = 10}),
         panelOf(columnOf({heading(i18n("With attention"), i18n("a correct translation"), theme.weight),
                           above, space(own ? 50 : 100, 170), below,
                           own ? Node()
                               : textOf(i18n("the source; in bold, what was lost without attention"),
                                        {wordSize::note, theme.muted})},
                          {.gap = 4}),
                 {.padding = 8})},
        {.gap = 14}));
    // Only the last to read a source word is dark: articles and the like look ahead to the word after them.
    QMap<int, int> lastReader;
    for (int t = 0; t < weights.rows(); ++t)
        if (isWord(attending->written()[t]))
            lastReader[keyOf(t)] = t;
    for (int t = 0; t < weights.rows(); ++t)
        if (isWord(attending->written()[t]))
            page.add(ribbon(words[keyOf(t)], written[t], weights(t, keyOf(t)),
                            isLit(t) ? withAlpha(theme.weight, lastReader[keyOf(t)] == t ? 1 : 0.35)
                                     : withAlpha(theme.muted, 0.25),
                            30));

    page.addFootnote(i18n("only the main bands are drawn"));
    if (!own) {
        page.addFootnote(i18n("a fixed example"));
        page.addFootnote(i18n("red: wrong words"));
        page.setHint(i18n("Type a long sentence to see your own"));
    }
    page.setCaption(own ? i18n("One source, and two models trained alike. Without attention, all must pass "
                               "through one vector. With it, every word reads the source again.")
                        : i18n("One source, and two models trained alike. The words that were lost in one "
                               "vector now arrive: the decoder looks each one up when it needs it."));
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
    board.chooseOutputWord();
    Table weights = board.table(Stage::Weights);
    page.setNumbers(weights);
    weights.rowLabels = labelsOf(board.trace->written());
    const auto stage = [&](const QString& name, const QString& does) {
        return columnOf({textOf(name, {wordSize::label, theme.weight, true}),
                         mathOf(does, {wordSize::note, theme.muted})},
                        {.gap = 0, .align = Qt::AlignRight});
    };
    TokenAxis axis = board.newAxis();
    const Node context = axis.addCentred(board.contextBlock());
    axis.addCentred(space(56, 130), stage(i18n("3. Weighted sum"), i18n("blend the values")));
    const Nodes shares = axis.addRow(stage(i18n("2. Softmax"), i18n("make weights")), [&](int j) {
        return numberOf(weights, board.word, j, 2, {wordSize::number, theme.weight, j == board.key});
    });
    board.addBlend(shares, context);
    board.addScoreBars(
        axis,
        stage(i18n("1. Score"), QString(R"($\q{q} · \k{h_j}$ ÷ $\sqrt{%1}$)").arg(board.states.columns())),
        90, false);
    board.addQueries(axis, board.isLong()
                               ? board.rowName(theme.query, i18n("query $q$"))
                               : textOf(i18n("query for %1", quoted(board.trace->written()[board.word])),
                                        {wordSize::note, theme.query, true}));
    board.addCards(axis, theme.key,
                   board.isLong()
                       ? board.rowName(theme.key, i18n("key $h_j$"))
                       : rowOf({textOf(i18n("keys,"), {wordSize::note, theme.key, true}),
                                textOf(i18n("also the values"), {wordSize::note, theme.value, true})},
                               {.gap = 5, .wraps = false}));
    const CellsNode map = heatmapOf(weights, {.rowsAre = i18n("queries"),
                                              .columnsAre = i18n("keys"),
                                              .numbers = false,
                                              .focus = {-1, board.word},
                                              .largestCell = 44});
    page.add(outline(map.row(board.word), theme.query, false, 0));
    page.show(
        rowOf({axis, columnOf({textOf(i18n("4. Repeat for each word"), {wordSize::label, theme.weight, true}),

                               atLeast({board.isLong() ? 0.0 : 90.0 + 42 * board.count(), 0}, map)},
                              {.gap = 2})},
              {.gap = board.isLong() ? 6.0 : 30.0, .align = Qt::AlignVCenter}));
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
