// From the context to a word.

#include "ui/lessons/attention/board.h"
#include "ui/lessons/attention/controls.h"
#include "ui/lessons/attention/lesson.h"
#include "ui/lessons/common/numbers.h"

namespace attnlab::lessons::attention {
namespace {

QString percentOf(double share) {
    return formatNumber(100 * share, 1) + '%';
}

/// The context over the source that it is blended from. `beside` stands on its left.
Node blendedSourceOf(const Board& board, const Node& context, const Node& beside) {
    TokenAxis axis = board.newAxis();
    axis.addCentred(rowOf({beside, context}, {.gap = 12, .wraps = false}));
    axis.addSpace(56, 110);
    board.addBlend(board.addCards(axis, board.theme.value, {}).states, context);
    return axis;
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

    constexpr int shown = 3, exported = 5;
    const std::vector<Candidate> candidates = board.trace->candidates(board.word, exported);
    std::vector<RankedBar> bars = seq2seq::candidateBars(page, board.trace, board.word, shown);
    for (std::size_t i = 0; i < bars.size(); ++i) {
        bars[i].click = i == 0 ? forced.clear() : forced.set(candidates[i].token.id);
        bars[i].text = percentOf(bars[i].value);
    }
    const Node chances =
        panelOf(rowOf({paragraphOf(i18n("the likeliest next words"), {wordSize::label, writing}, 150),
                       rankedBarsOf(bars, 1, board.isChanged() ? 120 : 260)}),
                {.padding = 8});
    const bool narrow = page.isNarrow();
    const Node layer =
        blockOf(i18n("output layer, then softmax"), theme.muted, {.size = {narrow ? 0.0 : 1040, 46}});
    const Node state = blockOf(i18n("decoder’s state $s$"), writing, {.size = {170, 46}, .solid = true});
    const Node context = board.contextBlock().named("context");
    const Node written = board.writtenSoFar({}).named("so far");
    const Node change = board.isChanged()
                            ? atMost({340, 2000}, beforeAndAfter(theme, *board.original, *board.trace))
                            : Node();
    if (narrow) {
        page.show(columnOf(
            {change, written, chances, space(20), layer, space(30), blendedSourceOf(board, context, state)},
            {.gap = 6, .align = Qt::AlignHCenter}));
    } else {
        page.show(columnOf({rowOf({chances, change}), space(26), layer, space(40, 56),
                            rowOf({columnOf({state, space(50, 100), written}, {.gap = 0}),
                                   blendedSourceOf(board, context, {})},
                                  {.gap = 40, .align = Qt::AlignTop})},
                           {.gap = 0, .align = Qt::AlignHCenter}));
        page.add(
            arrow(written, state, {.colour = writing, .width = 3, .from = Side::Top, .to = Side::Bottom}));
    }
    const auto feed = [&](const Anchor& from, const Anchor& to, const QColor& colour) {
        page.add(arrow(from, to, {.colour = colour, .width = 3, .from = Side::Top, .to = Side::Bottom}));
    };
    const auto over = [&](const Node& input) {
        return Anchor([layer, input] {
            const QRectF box = layer->box();
            return QRectF(std::min(std::max(input->box().center().x(), box.left() + 10), box.right() - 10),
                          box.bottom(), 0.1, 0.1);
        });
    };
    feed(state, over(state), writing);
    feed(context, over(context), theme.value);
    feed(layer, chances, theme.muted);

    page.setNumbers(probabilityTable(candidates));
    page.setHint(i18n("Click another candidate to write it instead"));
    page.setCaption(
        i18n("The state knows how far the translation has got, and the context what attention has just read. "
             "Together they choose the next word: %1 leads with %2.",
             quoted(candidates[0].token), percentOf(candidates[0].probability)));
    page.setNotes(
        i18n("The state says what kind of word should come next, and the context says what the source has to "
             "offer there. The feed-forward layer that joins them is trained together with everything else. "
             "Its result is compared with every row of the embedding table E, and softmax turns those scores "
             "into probabilities. The chosen word becomes the decoder’s next input, so forcing another word "
             "changes everything after it."));
}

} // namespace attnlab::lessons::attention
