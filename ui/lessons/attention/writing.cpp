// From the context to a word.

#include "ui/lessons/attention/board.h"
#include "ui/lessons/attention/controls.h"
#include "ui/lessons/attention/lesson.h"
#include "ui/lessons/attention/reading.h"
#include "ui/lessons/common/numbers.h"

namespace attnlab::lessons::attention {
namespace {

/// Always with a decimal, so that the column adds up to 100%.
QString percentOf(double share) {
    return formatNumber(100 * share, 1) + '%';
}

/// A probability as an upright bar under its number.
Node chanceBarOf(const RankedBar& bar) {
    const Node number = textOf(bar.text, {wordSize::label, bar.strong ? bar.colour : QColor(), bar.strong});
    const Node column = columnOf(
        {number, blockOf({}, bar.colour, {.size = {64, 3 + 100 * std::max(0.0, bar.value)}, .solid = true})},
        {.gap = 2});
    return (bar.pin ? explains(column, bar.pin) : column.worked(bar.working)).aligned(Qt::AlignBottom);
}

/// The state and the context end to end, each over what it holds.
Node joinedInputsOf(const Board& board) {
    const Theme& theme = board.theme;
    const auto input = [&](const Node& block, const QString& holds, const QColor& colour) {
        return columnOf(
            {block, paragraphOf(holds, {wordSize::note, colour}, board.page.isNarrow() ? 220 : 310)},
            {.gap = 4, .centreOn = 0});
    };
    const BlockStyle style{.size = {board.page.isNarrow() ? 230.0 : 320.0, 46}, .solid = true};
    const bool even = !board.trace->intervention().weights.empty();
    return rowOf(
        {input(blockOf(i18n("decoder’s state $s$"), decoderColour(theme), style),
               i18n("what is written so far"), decoderColour(theme)),
         input(blockOf(i18n("context $c$"), theme.value, style).named("context"),
               even ? i18n("what was read: every token alike")
                    : i18n("what was read: most of all %1",
                           inQuotes(sourceText(*board.trace, readingOf(*board.trace, board.word).keys), 12)),
               theme.value)},
        {.gap = 2, .wraps = false});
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

    const Token& written = board.trace->written()[board.word];
    const auto chosen = static_cast<int>(std::ranges::find_if(bars, &RankedBar::strong) - bars.begin());
    const QString gloss = board.glossOf(board.word);
    const Node next = columnOf({chipOf(written, {.colour = writing, .bold = true}),
                                gloss.isEmpty() ? Node() : textOf(gloss, {wordSize::note, theme.muted})},
                               {.gap = 0});
    TokenAxis axis(static_cast<int>(bars.size()), 0, 4);
    const int slot = chosen < axis.count() ? chosen : 0;
    axis.addRow(board.writtenWords({}).named("so far"), [&](int i) { return i == slot ? next : Node(); });
    axis.addSpace(20);
    const Nodes chances =
        axis.addRow(labelIn(theme.text, i18n("probability")), [&](int i) { return chanceBarOf(bars[i]); });
    const Nodes words = axis.addRow(labelIn(theme.text, i18n("%1 words", vocabulary)), [&](int i) {
        return atLeast({0, 40},
                       textOf(bars[i].name, {wordSize::label, {}, bars[i].strong}).onClick(bars[i].click));
    });

    const Node layer = paragraphOf("↑ " + i18n("output layer: learned matrices, then softmax"),
                                   {wordSize::label, {}, true}, 560);
    axis.addCentred(atLeast({0, 74}, layer));
    const Node inputs = axis.addCentred(
        joinedInputsOf(board),
        board.isChanged()
            ? atMost({300, 2000}, beforeAndAfter(theme, *board.original, *board.trace))
            : columnOf({labelIn(theme.text, i18n("joined end to end")), space(page.isNarrow() ? 0 : 28)},
                       {.gap = 0}));
    page.show(axis);
    page.add(
        funnel(inputs, Anchor(words.front()) | words.back() | chances.front() | chances.back(), theme.muted));
    if (chosen < axis.count())
        page.add(arrow(chances[chosen], next,
                       {.colour = writing, .width = 3, .from = Side::Top, .to = Side::Bottom}));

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
