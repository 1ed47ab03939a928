// From the context to a word.

#include "ui/lessons/attention/board.h"
#include "ui/lessons/attention/controls.h"
#include "ui/lessons/attention/lesson.h"
#include "ui/lessons/common/numbers.h"

namespace attnlab::lessons::attention {
namespace {

/// Always with a decimal, so that the column adds up to 100%.
QString percentOf(double share) {
    return formatNumber(100 * share, 1) + '%';
}

/// What the context is mostly made of.
Node readingOf(const Board& board) {
    const Theme& theme = board.theme;
    const Table weights = board.table(Stage::Weights);
    Nodes terms{textOf(i18n("attention has read"), {wordSize::note, theme.muted})};
    for (const int j : board.mostRead())
        terms.push_back(
            rowOf({numberOf(weights, board.word, j, 2, {wordSize::number, theme.weight, true}),
                   textOf("×", {wordSize::number}), wordOf(board.source[j], {wordSize::label, theme.value}),
                   j == board.mostRead()[0] ? textOf("+")
                   : board.count() > 2      ? textOf("+ …")
                                            : Node()},
                  {.gap = 5, .wraps = false}));
    return columnOf(terms, {.gap = 2});
}

/// A heading, then for each bar its word, its score before softmax and its probability.
std::vector<Nodes> wordRowsOf(const Board& board, const std::vector<Candidate>& candidates,
                              std::vector<RankedBar> bars) {
    const Site site{Kind::Decoder, Stage::Logits};
    const Vector scores = board.trace->row(site, board.word);
    const TextStyle heading{wordSize::note, board.theme.muted};
    std::vector<Nodes> rows{{textOf(i18n("%1 words", scores.size()), heading), textOf(i18n("score"), heading),
                             rowOf({stepArrow("softmax")}),
                             textOf(i18n("probability"), heading).aligned(Qt::AlignLeft)}};
    for (std::size_t i = 0; i < bars.size(); ++i) {
        const TextStyle style{wordSize::label, {}, i == 0};
        Node score = textOf("…");
        if (i < candidates.size()) {
            const int id = candidates[i].token.id;
            score = explains(textOf(formatNumber(scores[id], 1), style),
                             Pin{board.page.sourceOf(board.trace), {site, board.word, id}});
        }
        Node word = textOf(shortLabel(std::exchange(bars[i].name, {})), style);
        if (bars[i].click)
            word = word.onClick(bars[i].click);
        rows.push_back(
            {word, atLeast({0, 52}, score), {}, rankedBarsOf({bars[i]}, 1, 170).aligned(Qt::AlignLeft)});
    }
    return rows;
}

} // namespace

void chooseWord(Page& page) {
    Board board(page);
    const Theme& theme = page.theme();
    const QColor writing = decoderColour(theme);
    board.chooseOutputWord();
    Intervention whatIf = board.equalWeightsSwitch();
    const Integer forced = controls::forcedWord.at(board.word);
    const int vocabulary = board.trace->model()->targetTokenizer().size();
    if (page.value(forced))
        whatIf.words[board.word] = page.index(forced, vocabulary, 0);
    board.applyWhatIfs(whatIf);

    constexpr int shown = 5;
    const std::vector<Candidate> candidates = board.trace->candidates(board.word, shown);
    std::vector<RankedBar> bars = seq2seq::candidateBars(page, board.trace, board.word, shown);
    for (std::size_t i = 0; i < bars.size(); ++i)
        bars[i].click = i == 0 ? forced.clear() : forced.set(candidates[i].token.id);
    double others = 1;
    QStringList subtracted{"100%"};
    for (RankedBar& bar : bars) {
        bar.text = percentOf(bar.value);
        others -= asPrinted(100 * bar.value, 1) / 100;
        subtracted << bar.text;
    }
    const QString rest = percentOf(std::max(0.0, others));
    bars.push_back({.name = i18n("all others"),
                    .value = others,
                    .text = rest,
                    .colour = theme.muted,
                    .working = rest + " ≈ " + subtracted.join(" − ")});

    const BlockStyle vector{.size = {56, 115}, .solid = true, .textSize = 30};
    const Node state = blockOf("$s$", writing, vector);
    const Node context = blockOf("$c$", theme.value, vector).named("context");
    const auto feeding = [](const Node& origin, const QString& name, const QColor& colour,
                            const Node& block) {
        return rowOf({columnOf({labelIn(colour, name, true), origin}, {.gap = 2}), stepArrow(), block},
                     {.gap = 6, .wraps = false});
    };
    const int width = board.states.columns();
    const Node inputs =
        columnOf({feeding(board.writtenSoFar({}).named("so far"), i18n("state"), writing, state),
                  feeding(readingOf(board), i18n("context vector"), theme.value, context)},
                 {.gap = 0, .align = Qt::AlignRight});
    const Node joined = columnOf(
        {space(28), inputs, textOf(i18n("joined: %1 + %1 numbers", width), {wordSize::note, theme.muted})},
        {.gap = 4, .align = Qt::AlignRight, .centreOn = 1});
    const Node layer = columnOf({labelIn(theme.text, i18n("output layer"), true),
                                 textOf(page.isNarrow() ? "↓" : "→", {30, theme.muted}),
                                 paragraphOf(i18n("× learned matrices"), {wordSize::note, theme.muted}, 110)},
                                {.gap = 0});
    const std::vector<Nodes> rows = wordRowsOf(board, candidates, bars);
    const Node choice =
        panelOf(gridOf(rows, {.columnGap = 12, .rowGap = 4, .firstColumn = Qt::AlignRight}), {.padding = 14});
    const Node chosen =
        columnOf({choice, board.isChanged() ? beforeAndAfter(theme, *board.original, *board.trace) : Node()},
                 {.centreOn = 0});
    page.show(rowOf({joined, atLeast({160, 0}, layer), chosen}, {.gap = 8}));
    if (!page.isNarrow())
        page.add(funnel(Anchor(state) | context, choice, theme.muted));

    page.setNumbers(probabilityTable(candidates));
    page.setHint(i18n("Click another candidate to write it instead"));
    page.setCaption(i18n("The state holds what is written, and the context what attention has just read. "
                         "Together they give every word a probability: %1 leads with %2.",
                         quoted(candidates[0].token), percentOf(candidates[0].probability)));
    page.setNotes(
        i18n("The state says what kind of word should come next, and the context says what the source has to "
             "offer there. The feed-forward layer that joins them is trained together with everything else. "
             "Its result is compared with every row of the embedding table E, and softmax turns those scores "
             "into probabilities. The chosen word becomes the decoder’s next input, so forcing another word "
             "changes everything after it."));
}

} // namespace attnlab::lessons::attention
