// From the context to a word, and from word to word.

#include "ui/lessons/attention/board.h"
#include "ui/lessons/attention/lesson.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pieces.h"

namespace attnlab::lessons::attention {
namespace {

/// Output words above, the source below, and the current word's weights as ribbons between them.
void drawReading(const Board& board, const Matrix& weights, const QRectF& area) {
    Page& page = board.page;
    const Theme& theme = board.theme;
    const std::vector<Token>& written = board.trace->written();
    const double outputY = area.top() + 60;
    const auto fit = [&](const std::vector<Token>& tokens, int focus) {
        return tokenSlots(area.left() + 34, area.right() - 34, tokens, 52, 110, focus);
    };
    const Slots keys = fit(board.source, board.key);
    const Slots words = fit(written, board.word - 1);
    for (const int t : words.indices()) {
        const QRectF chip = rectAround({words.centre(t), outputY}, words.pitch - 6, 44);
        const bool current = t == board.word;
        page.hotspots.push_back({.area = chip, .click = setControl("sentence.written", t)});
        if (t > board.word) {
            drawBox(page.part("written", t), chip, {.stroke = theme.rule, .dashed = true});
            continue;
        }
        drawChip(page.part("written", t), chip, written[t],
                 {current ? theme.query : QColor(), textSize::token});
        for (const int j : keys.indices())
            if (current || weights(t, j) > 0.15)
                drawRibbon(page.part("link", t).sub("", j), {keys.centre(j), rowAt::source - 54},
                           bottomOf(chip, 3), (current ? 40 : 12) * weights(t, j),
                           current ? theme.weight : withAlpha(theme.muted, 0.3));
    }
    for (const int j : keys.indices())
        drawLabel(page.part("weight", j), formatNumber(weights(board.word, j), 2),
                  {keys.centre(j), rowAt::source - 38},
                  {18, j == board.key ? theme.weight : theme.muted, j == board.key});
    drawTokenRow(page.part("source"), keys, rowAt::source, board.source,
                 {.chosen = board.key, .chosenColour = theme.weight});
    noteTokensShown(page, keys.span.count, keys.total);
    noteHiddenWords(page, words, outputY);
    drawLabel(page.part("written name"), i18n("written so far"), {words.start + 3, outputY - 40},
              {18, theme.muted}, Qt::AlignLeft);
}

} // namespace

void chooseWord(Page& page) {
    Board board(page);
    const Theme& theme = page.theme();
    board.chooseOutputWord();
    Intervention whatIf = board.equalWeightsSwitch();
    const QString forced = QString("sentence.forced.%1").arg(board.word);
    if (page.value(forced).isDouble())
        whatIf.words[board.word] = page.index(forced, board.trace->model()->targetTokenizer().size(), 0);
    board.applyWhatIfs(whatIf);
    board.drawEncoder(1, {"a", board.trace->row({Kind::Decoder, Stage::Final}, 0).size()});
    board.drawDecoder();

    const double x = board.columns.middle();
    const QRectF context = rectAround({x, 372}, 150, 30);
    const QRectF state = context.translated(0, -33);
    const Vector weights = board.weights();
    for (const int j : board.columns.indices())
        drawRibbon(page.part("ribbon", j), topOf(board.stripAt(j, rowAt::states), 3), bottomOf(context, 3),
                   36 * weights[j], theme.value);
    drawStrip(page.part("context"), context, board.table(Stage::HeadOutput), board.word,
              board.strip(theme.value));
    drawStrip(page.part("joined"), state, page.table(board.trace, {Kind::Decoder, Stage::State}), board.word,
              board.strip(theme.query));
    drawArrow(page.part("to matrix"),
              {topOf(queryPlace, 2), {queryPlace.center().x(), state.center().y()}, rightOf(state, 4)},
              {.stroke = theme.query, .width = 2});
    drawMathLabel(page, i18n("state $s$"), leftOf(state, 12), {textSize::label, theme.query}, Qt::AlignRight);
    drawMathLabel(page.part("name/context"), i18n("context $c$"), leftOf(context, 12),
                  {textSize::label, theme.value}, Qt::AlignRight);

    const QRectF layer = rectAround({x, 262}, 220, 46);
    const QRectF result = rectAround({x, 186}, 150, 30);
    const QRectF output = rectAround({x + 205, 186}, 150, 46);
    drawArrow(page, {topOf(state, 3), bottomOf(layer, 3)});
    drawBlock(page, layer, i18n("feed-forward layer"), theme.muted);
    drawArrow(page, {topOf(layer, 3), bottomOf(result, 3)});
    drawStrip(page, result, page.table(board.trace, {Kind::Decoder, Stage::Final}), board.word,
              board.strip(theme.muted));
    drawFormula(page, "a", leftOf(result, 14), {26}, Qt::AlignRight);
    drawArrow(page, {rightOf(result, 3), leftOf(output, 3)});
    drawBlock(page, output, i18n("score words"), theme.weight);
    drawArrow(page, {rightOf(output, 3), rightOf(output, 46)});

    const std::vector<Candidate> candidates = board.trace->candidates(board.word, 5);
    const auto force = [forced, best = candidates[0].token.id](const Token& token) -> Edit {
        return [=](Scene& scene) { scene.controls[forced] = token.id == best ? QJsonValue() : token.id; };
    };
    drawCandidates(page.part("candidates"), {850, 86, 390, 200}, candidates,
                   {board.trace->written()[board.word].id, force});
    const bool changed = board.drawEffect({40, 196, 300, 216});
    drawFormula(page.part("formula"), R"(a = \text{tanh}(W_c\,[\q{s}; \v{c}] + b))",
                {40, changed ? 112.0 : 180.0}, {30}, Qt::AlignLeft);
    drawFormula(page.part("formula 2"), R"(\w{p} = \text{softmax}(Ea + b′))", {40, changed ? 160.0 : 236.0},
                {30}, Qt::AlignLeft);

    page.setNumbers(probabilityTable(candidates));
    page.setCaption(
        i18n("State and context are joined and pass through one more layer, which scores all %1 tokens of "
             "the vocabulary. %2 leads with %3. Click another word to write it instead.",
             board.trace->model()->targetTokenizer().size(), inQuotes(labelOf(candidates[0].token)),
             formatPercent(candidates[0].probability)));
    page.setNotes(
        i18n("The state says what kind of word should come next, and the context says what the source has to "
             "offer there. The feed-forward layer that joins them is trained together with everything else. "
             "Its result is compared with every row of the embedding table E, and softmax turns those scores "
             "into probabilities. The chosen word becomes the decoder’s next input, so forcing another word "
             "changes everything after it."));
}

void repeat(Page& page) {
    Board board(page);
    Table alignment = board.table(Stage::Weights);
    const int count = alignment.rows();
    board.word = page.slider("sentence.written", i18n("Output word"), 0, count - 1, board.lastWord(),
                             {.walked = true, .counted = true});
    board.key = largestAt(alignment.values.row(board.word));
    const QList<QRectF> halves = splitColumns(page.stage(), {1.55, 1}, 16);
    drawReading(board, alignment.values, halves[0]);
    board.drawAlignment(halves[1], false,
                        {.maxCell = 56, .axes = i18n("rows: word written · columns: source")});

    const QString share = formatPercent(alignment.values(board.word, board.key));
    const int previous = board.word > 0 ? largestAt(alignment.values.row(board.word - 1)) : -1;
    const bool wentBack = board.key < previous && !board.source[previous].special;
    page.setCaption(
        wentBack ? i18n("For %1 the decoder goes back in the source, from %2 to %3 (%4). Each word’s weights "
                        "are worked out afresh, so it can read the source in any order.",
                        board.outputWord(), board.sourceWord(previous), board.sourceWord(board.key), share)
                 : i18n("To write %1, the decoder looks most at %2 (%3). Each word brings a new query, new "
                        "weights and one more row of the alignment map.",
                        board.outputWord(), board.sourceWord(board.key), share));
    page.setNotes(i18n(
        "Nobody gave the model these alignments: it saw only pairs of sentences, and looking in the right "
        "place turned out to help. Where two languages keep the same order, the weight runs down the "
        "diagonal. Where they differ, as with French adjectives or Chinese phrases of time and place, it "
        "jumps. A weight shows where the decoder reads, which is not always why it chose a word."));
    alignment.rowLabels = labelsOf(board.trace->written());
    page.setNumbers(alignment);
}

} // namespace attnlab::lessons::attention
