// Why the decoder needs a causal mask, and how it is applied.

#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/maps.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

/// One row of the mask, as a sentence with its later words covered.
Node whatRowSees(const Theme& theme, const SelfAttentionRun& stack, int row) {
    Nodes parts{label(i18n("%1 sees", stack.quoted(row)), theme.query, true)};
    for (int i = 0; i < stack.length(); ++i)
        parts.push_back((i <= row ? chipOf(stack.tokens()[i], {i == row ? theme.query : QColor(), i == row,
                                                               false, wordSize::label})
                                  : blockOf({}, theme.muted, {.size = {56, 36}, .hatched = true}))
                            .named(glideName("input", i))
                            .onClick([i, last = stack.length() - 1](Scene& scene) {
                                controls::row.set(i)(scene);
                                controls::rowsReached.set(last)(scene);
                            }));
    if (row + 1 < stack.length())
        parts.push_back(label(i18n("and must predict %1", stack.quoted(row + 1)), theme.changed, true));
    return flowOf(parts);
}

/// From the top of `cell`, back along the gap above its `row`, and down to `answer`.
Link copied(const Anchor& cell, const Anchor& row, const Anchor& answer, const QString& text,
            const QColor& colour) {
    return {[=](const Part& part, const Metrics& metrics) {
                if (cell.box().isNull())
                    return;
                const QPointF start = topOf(cell.box()), end = topOf(answer.box(), 2);
                const double lane = row.box().top() - metrics(20);
                drawArrow(part, {start, {start.x(), lane}, {end.x(), lane}, end},
                          {.stroke = colour, .width = 3.5});
                drawLabel(part, text, {start.x() + metrics(10), lane},
                          {metrics.text(wordSize::label), colour, true}, Qt::AlignLeft);
            },
            false};
}

} // namespace

void unmasked(Page& page) {
    using enum WordCell::Tone;
    const Theme& theme = page.theme();
    const SelfAttentionRun stack = anyDecoder(page);
    const int count = stack.length();
    const int row =
        chooseRow(page, stack, keepsFirstDefaults(page) ? std::max(0, count / 2 - 1) : (count - 1) / 2);
    const bool weighed = showsWeights(page);
    const Head head =
        weighed ? chooseAnyHead(page, stack) : currentHead(page, stack, backwardHead(*stack.trace));
    // The what-if's badge is only for a page that shows its weights.
    const Request open = sameRows(page, stack, {.masking = Masking::None});
    const TracePtr trace = weighed ? page.run(stack.model, open) : stack.model->run(open, page.stop());
    const Table weights = page.table(trace, siteOf(head, Stage::Weights));
    const std::vector<Token>& tokens = stack.tokens();

    TokenAxis axis(count, row, 6);
    axis.addCentred(label(i18n("what it can see"), theme.muted),
                    textOf(i18n("reads → must predict"), {wordSize::note, theme.muted}));
    addKeptRows(axis, count, row, [&](int i) {
        const std::vector<Token>& written = stack.trace->written();
        const Node answer = i + 1 < count ? wordOf(tokens[i + 1], {wordSize::label, theme.changed, true})
                            : i < std::ssize(written) ? wordOf(written[i], {wordSize::label})
                                                      : label("…", theme.muted);
        const bool copies = i == row && i + 1 < count && !page.isNarrow();
        if (copies)
            axis.addSpace(32);
        const Node name = rowOf({wordOf(tokens[i], {wordSize::label, {}, i == row}),
                                 mathOf("→", {wordSize::label, theme.muted}), answer},
                                {.gap = 6, .wraps = false});
        const Nodes cells = axis.addRow(name.onClick(controls::row.set(i)), [&](int j) {
            return wordCellOf(tokens[j], {j == i + 1 ? theme.changed : decoderColour(theme),
                                          j == i + 1 ? Solid : Tinted, i == row})
                .onClick(controls::row.set(i));
        });
        if (i == row)
            page.add(outline(aroundAll(cells), theme.text, false, 2));
        if (copies)
            page.add(copied(cells[i + 1], aroundAll(cells), answer, i18n("just copy it"), theme.changed));
    });
    if (weighed)
        axis.addRow(label(i18n("weights of %1", stack.quoted(row)), theme.query), [&](int j) {
            return barOf(weights, row, j,
                         barsFor(weights, row,
                                 {.colour = j > row ? theme.changed : decoderColour(theme),
                                  .quiet = j != row + 1,
                                  .tallest = 100}));
        });
    page.show(axis);

    page.setNumbers(page.table(trace, siteOf(head, Stage::Scores)));
    page.setHint(i18n("Click a row."));
    page.setCaption(
        row + 1 == count
            ? i18n("Only the last position has nothing to copy: no token comes after it. Every other "
                   "one can see the token that it has to predict.")
            : i18n("%1 has to predict %2, and can simply look at it. A model trained like this would "
                   "learn to copy, and would fail once there is nothing to copy.",
                   stack.quoted(row), stack.quoted(row + 1)));
    page.setNotes(
        i18n("Self-attention compares every token with every other, and in training the whole target is "
             "there at once. Copying the next token would give a perfect training score and a useless "
             "model, because when it generates, the next token doesn’t exist yet. This model was trained "
             "with the mask, so it never learned to cheat: its weights on later tokens are accidents."));
}

void mask(Page& page) {
    constexpr int mostRoomy = 10;
    const Theme& theme = page.theme();
    const SelfAttentionRun stack = anyDecoder(page);
    const int count = stack.length();
    const int reached = chooseRow(page, stack, count - 1, true);
    const Head head = chooseAnyHead(page, stack);
    // The last row hides nothing, so the finished figure is about another.
    const int clicked = clickedRow(page, stack);
    const int row = reached + 1 < count ? reached : clicked;
    const bool roomy = count <= mostRoomy, narrow = page.isNarrow();

    const Table weights = page.table(stack.trace, siteOf(head, Stage::Weights));
    const Table scores = page.table(stack.trace, siteOf(head, Stage::Scores));
    // Where the keys' names fit upright, the cells are wide, and keyNames() writes every one.
    constexpr QSizeF wideShape(490, 280);
    const bool upright =
        roomy && !narrow && std::ranges::all_of(weights.columnLabels, [&](const QString& name) {
            return LineWidth(name).at(wordSize::note) + 4 < wideShape.width() / count;
        });
    const auto mapOf = [&](Table table, const ColourScale& scale, bool first) {
        if (upright)
            table.columnLabels.fill({});
        return heatmapOf(first || narrow ? table : withBlankRows(table),
                         {.scale = scale,
                          .rowsAre = first && roomy ? i18n("queries") : QString(),
                          .columnsAre = roomy ? i18n("keys") : QString(),
                          .rowColour = theme.query,
                          .columnColour = theme.key,
                          .numbers = false,
                          .colourBar = false,
                          .focus = {row, row},
                          .shownRows = first ? -1 : reached + 1,
                          .largestCell = roomy ? std::min(60.0, 380.0 / count) : 20,
                          .dense = upright ? std::optional(wideShape) : std::nullopt});
    };
    // Paler than they could be, so that the eye ends on the weights.
    const ColourScale pale = ColourScale::signedUpTo(
        1.8 * scores.values.array().isFinite().select(scores.values, 0).cwiseAbs().maxCoeff());
    const CellsNode before = mapOf(scores, pale, true), after = mapOf(weights, {}, false);
    const auto headed = [](const QString& name, const QColor& colour, const Node& map) {
        return columnOf({mathOf(name, {wordSize::token, colour, true}), map}, {.gap = 4, .centreOn = 1});
    };
    const Node sum =
        rowOf({headed(i18n("scores, after the mask"), theme.text, before.named("scores")),
               stepArrow("softmax"), headed(i18n("weights"), theme.weight, after.named("weights"))},
              {.gap = 4});
    // Claiming the width keeps the headings from being zoomed at the cost of the cells.
    page.show(columnOf({byWidth(atLeast({roomy ? 1190.0 : 0, 0}, sum), sum),
                        roomy ? whatRowSees(theme, stack, row) : Node()},
                       {.gap = 20}));
    page.add(largeNumbers(before, scores, count, pale, 1, theme.muted));
    page.add(largeNumbers(after, weights, reached + 1, {}, 2));
    if (upright)
        for (const CellsNode& map : {before, after})
            page.add(keyNames(map, weights.columnLabels));
    page.add(aroundLaterKeys(after, count, {.stroke = theme.muted, .width = 2}));
    for (const CellsNode& map : {before, after})
        page.add(outline(map.row(row), theme.text, false, 1));

    page.setLegend({});
    page.addFootnote(i18n("numbers are rounded"));
    page.setNumbers(weights);
    page.setHint(roomy ? i18n("Click a token below the maps to follow its row.") : QString());
    page.setCaption(
        row + 1 == count
            ? i18n("%1 comes last, so it alone sees every token. In each row above it, exp(−∞) = 0 leaves "
                   "the later tokens no weight at all.",
                   stack.quoted(row))
            : i18n("%1 can’t see %2, the token that it must predict, or any after that: exp(−∞) = 0. "
                   "The tokens up to %1 share all the weight.",
                   stack.quoted(row), stack.quoted(row + 1)));
    page.setNotes(
        i18n("Each row may see itself and everything before it. Scores of 2, 1 and 3 with the last one "
             "masked give weights of 0.73, 0.27 and 0: just what the first two would give alone. So a later "
             "word changes no earlier row, and every row is computed as if the sentence ended there. The "
             "same mask is used in every head and every layer of the decoder."));
}

} // namespace attnlab::lessons::decoder
