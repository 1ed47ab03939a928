// From the context to a word.

#include "ui/lessons/attention/board.h"
#include "ui/lessons/attention/controls.h"
#include "ui/lessons/attention/lesson.h"
#include "ui/lessons/common/numbers.h"

namespace attnlab::lessons::attention {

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
    for (const RankedBar& bar : bars) {
        others -= bar.value;
        subtracted << bar.text;
    }
    const QString rest = formatPercent(std::max(0.0, others));
    bars.push_back({.name = i18n("all others"),
                    .value = others,
                    .text = rest,
                    .colour = theme.muted,
                    .working = rest + " ≈ " + subtracted.join(" − ")});

    const BlockStyle vector{.size = {170, 70}, .solid = true, .textSize = 24};
    const Node state = blockOf(i18n("its state $s$"), writing, vector);
    const Node context = blockOf(i18n("context $c$"), theme.value, vector).named("context");
    const Table weights = board.table(Stage::Weights);
    const std::vector<int> order = ranked(board.weights());
    Nodes blend;
    for (const int j : {order[0], order[1]})
        blend.insert(blend.end(),
                     {numberOf(weights, board.word, j, 2, {wordSize::number, theme.weight, true}),
                      wordOf(board.source[j], {wordSize::label, theme.value}), textOf("+")});
    blend.back() = board.count() > 2 ? textOf("+ …") : Node();
    const Node inputs =
        columnOf({board.writtenSoFar({}).named("so far"), stepArrow(), state, space(10, 30), context,
                  stepArrow({}, true),
                  columnOf({rowOf(blend, {.gap = 5, .wraps = false}),
                            textOf(i18n("attention has read"), {wordSize::note, theme.muted})},
                           {.gap = 2})},
                 {.gap = 4, .centreOn = 3});
    const Node layer =
        blockOf(i18n("output layer"), theme.muted, {.size = {150, page.isNarrow() ? 50.0 : 220.0}});
    const Node choice =
        titled(i18n("the next word, out of %1", vocabulary), rankedBarsOf(bars, 1, 230), writing);
    const Node chosen =
        columnOf({choice, board.isChanged() ? beforeAndAfter(theme, *board.original, *board.trace) : Node()},
                 {.centreOn = 0});
    page.show(rowOf({inputs, byWidth({}, stepArrow()), layer, stepArrow("softmax"), chosen}, {.gap = 14}));
    if (!page.isNarrow())
        for (const Anchor& from : {Anchor(state), Anchor(context)}) {
            const Anchor level(
                [=] { return QRectF(layer->box().left(), from.box().top(), 2, from.box().height()); });
            page.add(arrow(from, level, {.width = 3, .from = Side::Right, .to = Side::Left}));
        }

    page.setNumbers(probabilityTable(candidates));
    page.setHint(i18n("Click another candidate to write it instead"));
    page.setCaption(i18n("The state holds what is written, and the context what attention has just read. "
                         "Together they give every word a probability: %1 leads with %2.",
                         quoted(candidates[0].token), formatPercent(candidates[0].probability)));
    page.setNotes(
        i18n("The state says what kind of word should come next, and the context says what the source has to "
             "offer there. The feed-forward layer that joins them is trained together with everything else. "
             "Its result is compared with every row of the embedding table E, and softmax turns those scores "
             "into probabilities. The chosen word becomes the decoder’s next input, so forcing another word "
             "changes everything after it."));
}

} // namespace attnlab::lessons::attention
