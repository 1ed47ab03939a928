// The first row under the causal mask.

#include "core/math/attention.h"
#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {

void question(Page& page) {
    const Theme& theme = page.theme();
    const SelfAttentionRun stack = anyDecoder(page);
    page.sourceOf(stack.trace);
    const Table scores = page.editable(controls::firstRow, Matrix{{-2, 1, 5, 3}});
    const int count = scores.columns();
    Table hidden{masked(scores.values, causalMask(1, count))};
    hidden.working = [before = scores.values, after = hidden.values](int, int j) {
        return formatNumber(after(0, j), 1) + " = " + formatNumber(before(0, j), 1) +
               (j == 0 ? " + 0" : " + (−∞)");
    };
    const Table weights = workedSoftmax(hidden.values);
    const bool revealed = page.ask(
        stack.continues()
            ? i18n("The first token %1 gives these scores to itself and to the tokens after it. What are its "
                   "weights, after the mask and softmax?",
                   stack.quoted(0))
            : i18n("The start token %1 gives these scores to itself and to the tokens after it. What are its "
                   "weights, after the mask and softmax?",
                   stack.quoted(0)),
        i18n("All the weight goes to itself, whatever the scores. It can’t see anything else, and softmax "
             "over a "
             "single score is always 1."));

    const auto written = [&](const Table& table, int j, const QColor& colour) {
        const float value = table.values(0, j);
        return numberOf(table, 0, j, value == std::round(value) ? 0 : 1, {32, colour, j == 0});
    };
    TokenAxis axis(count, 0);
    axis.addRow(label(i18n("weights"), theme.weight), [&](int j) {
        return atLeast({110, 150}, revealed ? barOf(weights, 0, j, {.tallest = 120})
                                            : blockOf("?", theme.weight,
                                                      {.size = {70, 130}, .dashed = true, .textSize = 32}));
    });
    axis.addCentred(stepArrow("softmax", true));
    axis.addRow(label(i18n("masked scores"), theme.changed), [&](int j) {
        return atLeast({110, 48}, revealed ? written(hidden, j, j == 0 ? theme.text : theme.changed)
                                           : blockOf("?", theme.changed, {.size = {70, 40}, .dashed = true}));
    });
    axis.addCentred(stepArrow(i18n("add the mask"), true));
    axis.addRow(label(i18n("scores of query %1", stack.quoted(0)), theme.query),
                [&](int j) { return written(scores, j, theme.text); });
    axis.addRow(label(i18n("keys"), theme.key), [&](int j) {
        return j < stack.length() ? chipOf(stack.tokens()[j], {j == 0 ? theme.query : QColor(), j == 0})
                                        .named(glideName("input", j))
                                  : chipOf("…");
    });
    page.show(axis);

    page.addFootnote(i18n("the scores are made by hand"));
    page.setHint(i18n("Click a score to change it."));
    page.setNotes(i18n("This makes a handy check on any decoder’s heatmap: the top left cell must be exactly "
                       "1, and the rest of that row exactly 0. If it isn’t, the mask is missing, transposed "
                       "or applied in the wrong place.") +
                  (stack.continues() ? QString()
                                     : ' ' + i18n("The first word can still depend on the source, "
                                                  "through the encoder–decoder attention that follows.")));
}

} // namespace attnlab::lessons::decoder
