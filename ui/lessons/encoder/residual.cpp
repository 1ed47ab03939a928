// The residual path.

#include "core/math/attention.h"
#include "core/math/layers.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/encoder/controls.h"
#include "ui/lessons/encoder/lesson.h"
#include "ui/lessons/encoder/parts.h"

namespace attnlab::lessons::encoder {
namespace {

/// The token with the longest update, leaving out the full stop and the end token.
int mostUpdated(const SelfAttentionRun& stack, int layer) {
    const Matrix update = stack.trace->matrix({Kind::Encoder, Stage::AttentionOutput, layer});
    return largestAt(update.topRows(std::max(1, stack.length() - 2)).rowwise().norm().transpose());
}

constexpr int rounds = 3;

/// The tokens after going through this layer's attention again and again, less their mean.
Matrix repeated(const SelfAttentionRun& stack, int layer, int times, bool adds) {
    // A bias is what the product leaves unexplained.
    const auto through = [&](const Matrix& rows, Site from, Site to) {
        const Matrix W = stack.model->parameter(to);
        return linear(rows, W, stack.trace->row(to, 0) - linear(stack.trace->row(from, 0), W));
    };
    Matrix x = stack.trace->matrix(stack.inputOf(layer));
    for (int round = 0; round < times; ++round) {
        Matrix joined(x.rows(), x.cols());
        for (int head = 0; head < stack.heads(); ++head) {
            const auto projected = [&](Stage stage) {
                return through(x, stack.inputOf(layer), {Kind::Encoder, stage, layer, head});
            };
            headColumns(joined, head, stack.heads()) =
                attention(projected(Stage::Query), projected(Stage::Key), projected(Stage::Value)).output;
        }
        const Matrix update = through(joined, {Kind::Encoder, Stage::Joined, layer},
                                      {Kind::Encoder, Stage::AttentionOutput, layer});
        x = adds ? Matrix(x + update) : update;
    }
    return x.rowwise() - x.colwise().mean();
}

/// The first of the two neighbouring columns in which no dot of either picture hides another.
int clearestColumns(const Matrix& before, const Matrix& after) {
    Vector gaps = Vector::Constant(before.cols() - 1, 2);
    for (int column = 0; column < gaps.size(); ++column) {
        const Vector reach = before.middleCols(column, 2)
                                 .cwiseAbs()
                                 .cwiseMax(after.middleCols(column, 2).cwiseAbs())
                                 .colwise()
                                 .maxCoeff();
        for (const Matrix* rows : {&before, &after})
            for (int a = 0; a < rows->rows(); ++a)
                for (int b = 0; b < a; ++b)
                    gaps[column] =
                        std::min(gaps[column],
                                 std::hypot(((*rows)(a, column) - (*rows)(b, column)) / reach[0],
                                            ((*rows)(a, column + 1) - (*rows)(b, column + 1)) / reach[1]));
    }
    return largestAt(gaps);
}

struct Circuit {
    Node whole, input, output;
};

/// Attention, with the residual connection past it if it `adds`.
Circuit circuitOf(Page& page, bool adds) {
    const Theme& theme = page.theme();
    const QColor colour = encoderColour(theme);
    const Node input = blockOf("$x$", colour, {.size = {56, 54}, .solid = true, .textSize = 30});
    const Node attention = blockOf(i18n("self-attention"), theme.weight, {.size = {180, 54}, .solid = true});
    const Node plus = adds ? ringOf("+") : Node();
    const Node sum = blockOf(adds ? "$x + Δ$" : "$Δ$", adds ? theme.text : theme.weight,
                             {.size = {104, 54}, .textSize = 30});
    const auto repeating = [&](const QString& name, const QColor& ink, const Node& wiring) {
        page.add(arrow(sum, input,
                       {.colour = theme.muted,
                        .width = 2.5,
                        .route = LinkStyle::Route::Elbow,
                        .from = Side::Bottom,
                        .to = Side::Bottom}));
        return columnOf({textOf(name, {wordSize::label, ink, true}), space(10), wiring, space(30),
                         textOf(i18n("%1 rounds", rounds), {wordSize::label, theme.muted})},
                        {.gap = 0, .centreOn = 2});
    };
    LinkStyle side{.colour = theme.weight, .width = 3, .from = Side::Right, .to = Side::Left};
    if (!adds) {
        page.add(arrow(input, attention, side));
        page.add(arrow(attention, sum, side));
        return {repeating(i18n("no residual: Δ replaces x"), theme.weight,
                          rowOf({input, attention, sum}, {.gap = 52, .wraps = false})),
                input, sum};
    }
    page.add(arrow(input, plus, {.colour = colour, .width = 9, .from = Side::Right, .to = Side::Left}));
    page.add(arrow(plus, sum, {.colour = theme.text, .width = 4}));
    side.route = LinkStyle::Route::Elbow;
    side.from = Side::Top;
    page.add(arrow(input, attention, side));
    side.from = Side::Right;
    side.to = Side::Top;
    page.add(arrow(attention, plus, side));
    const Node update = rowOf({space(30), formulaOf("Δ", {30, theme.weight})}, {.gap = 0, .wraps = false});
    return {repeating(i18n("residual connection: Δ is added to x"), colour,
                      gridOf({{{}, attention}, {{}, {}, update}, {input, {}, plus, sum}},
                             {.columnGap = 18, .rowGap = 0})),
            input, sum};
}

} // namespace

void residual(Page& page) {
    const SelfAttentionRun stack = anySelfAttention(page);
    const int layer = chooseLayer(page, stack);
    const int token = keepsFirstDefaults(page) ? chooseToken(page, stack, mostUpdated(stack, layer))
                                               : chooseWord(page, stack);
    const bool cut = page.control(controls::cutResidual);
    const Site site{Kind::Encoder, Stage::AttentionResidual, layer};
    const TracePtr trace =
        cut ? page.run(stack.model, typedRequest(page, *stack.model, {.cutResiduals = {site}})) : stack.trace;

    const Matrix start = repeated(stack, layer, 0, true), kept = repeated(stack, layer, rounds, true),
                 replaced = repeated(stack, layer, rounds, false);
    const int column = clearestColumns(start, kept);
    const auto reach = [&](int at) {
        return std::max(start.col(at).cwiseAbs().maxCoeff(), kept.col(at).cwiseAbs().maxCoeff()) + 0.01;
    };
    const QRectF shown = rectAround({}, 2.7 * reach(column), 2.6 * reach(column + 1));
    const auto cloud = [&](const QString& heading, const Matrix& rows, bool crowded) {
        const auto draw = [=, tokens = stack.tokens()](Plane& plane) {
            const Theme& colours = plane.theme();
            const int count = static_cast<int>(tokens.size());
            for (int i = 0; i < count; ++i) {
                const QPointF point(rows(i, column), rows(i, column + 1));
                const QColor colour = crowded ? colours.weight : encoderColour(colours);
                plane.dot(point, colour, count > 10 ? 5 : 7);
                if (!crowded && (count <= 10 || i == token))
                    plane.label(pointName(tokens[i], {wordSize::label, colours.text, i == token}), point,
                                {1, 0});
            }
            if (crowded && !stack.isCheckpoint())
                plane.label(i18n("all %1 tokens", count), {0, -0.07 * shown.height()},
                            {wordSize::label, colours.weight}, {0, -1});
        };
        const double distances = rows.rowwise().norm().sum();
        const QString spread = formatNumber(distances / stack.length(), 1);
        // What happens to a checkpoint's tokens is measured, not promised.
        const QString title = stack.isCheckpoint() ? i18n("spread: %1", spread) : heading;
        return columnOf({textOf(title, {wordSize::label, {}, true})
                             .worked(i18n("%1 = %2 ÷ %3: the vectors’ mean distance from their centre",
                                          spread, formatNumber(distances, 2), stack.length())),
                         panelOf(planeOf(shown, {{280, 185}, {300, 205}}, draw, true), {.padding = 4})},
                        {.gap = 4, .centreOn = 1});
    };
    const Circuit without = circuitOf(page, false), with = circuitOf(page, !cut);
    const QString together = i18n("they become alike");
    const Node first = cloud(i18n("the tokens at first"), start, false),
               upper = cloud(together, replaced, true),
               lower = cut ? cloud(together, replaced, true) : cloud(i18n("they stay apart"), kept, false);
    page.show(byWidth(
        rowOf({first, gridOf({{without.whole, upper}, {with.whole, lower}}, {.columnGap = 44, .rowGap = 14})},
              {.gap = 50}),
        columnOf({first, without.whole, upper, with.whole, lower})));
    if (!page.isNarrow())
        for (const auto& [circuit, result] : {std::pair(without, upper), {with, lower}}) {
            const LinkStyle onwards{.from = Side::Right, .to = Side::Left};
            page.add(arrow(first, circuit.input, onwards));
            page.add(arrow(circuit.output, Anchor(result).at(0, 0.57), onwards));
        }

    page.addFootnote(i18n("layer %1’s attention, repeated", layer));
    page.addFootnote(i18n("2 of %1 numbers are drawn", start.cols()));
    if (!cut)
        page.addFootnote(i18n("changed, not retrained"));
    page.setNumbers(page.table(trace, site));
    page.setCaption(
        stack.isCheckpoint()
            ? i18n("Attention’s output Δ can replace x, or be added to it, so that each token keeps what it "
                   "had. The spread tells how far apart the tokens are, at first and after %1 rounds.",
                   rounds)
        : cut ? i18n("With the connection cut, only Δ is left. Cut in this one layer, the model writes: %1",
                     inQuotes(asText(trace->output()), 50))
              : i18n("If attention’s output Δ replaces x, a few rounds draw the tokens together. If it is "
                     "added to x, "
                     "each token keeps what it had: they stay apart, so layers can be stacked."));
    page.setNotes(i18n(
        "What is added is the attention’s output, after the heads are joined and projected: never the table "
        "of weights, which has another shape. "
        "A token keeps its identity even if it attends entirely to others. The feed-forward network has such "
        "a path too. Gradients take the same path, which is why deep stacks can be trained. "
        "The repetition is a thought experiment, with a sublayer that was trained with the path."));
}

} // namespace attnlab::lessons::encoder
