// The feed-forward network: what it does to one token, and that it does nothing across tokens.

#include "core/math/attention.h"
#include "core/math/layers.h"
#include "ui/figures/layout/container.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/encoder/lesson.h"
#include "ui/lessons/encoder/parts.h"

namespace attnlab::lessons::encoder {
namespace {

/// The neighbouring units that show most: about half of them fire, and strongly.
Span livelyUnits(const Vector& wide) {
    constexpr int count = 8;
    Vector liveliness(wide.size() - count + 1);
    for (int first = 0; first < liveliness.size(); ++first)
        liveliness[first] = wide.segment(first, count).cwiseMax(0).cwiseSqrt().sum() *
                            wide.segment(first, count).cwiseMin(0).cwiseAbs().cwiseSqrt().sum();
    return {largestAt(liveliness), count};
}

/// A bar for each unit, to the left or right of zero. What `before` had and `table` has lost is left as an
/// outline.
Node unitsOf(const Table& table, const Vector& before, int row, Span units) {
    const double reach = std::max(1e-6F, before.segment(units.first, units.count).cwiseAbs().maxCoeff());
    Nodes bars;
    for (const int unit : units.indices()) {
        const double value = table.values(row, unit), was = before[unit];
        const auto draw = [=](const Part& part, const QRectF& box, const Metrics& metrics) {
            const Theme& theme = part.theme();
            const double zero = box.center().x();
            const QRectF bar =
                QRectF(zero, box.top() + 3, was / reach * (box.width() / 2 - 2), box.height() - 6)
                    .normalized();
            drawLine(part.sub("axis"), {topOf(box), bottomOf(box)}, {.stroke = theme.muted, .width = 1});
            drawBox(part.sub("bar"), bar,
                    value == was ? Ink{.fill = value < 0 ? theme.negative : theme.positive}
                                 : Ink{.stroke = theme.tint(theme.negative, 0.4), .width = 1, .dashed = true},
                    2);
            drawLabel(part.sub("number"), formatNumber(value, value == 0 ? 0 : 1),
                      {zero + (was < 0 ? 8 : -8), box.center().y()},
                      {metrics.text(wordSize::note), value == 0 ? theme.muted : theme.text},
                      was < 0 ? Qt::AlignLeft : Qt::AlignRight);
        };
        bars.push_back(
            explains(leafOf([](const Metrics& metrics,
                               QSizeF) { return Extent(metrics(210), 1.3 * metrics.text(wordSize::note)); },
                            draw),
                     pinOf(table, row, unit)));
    }
    bars.push_back(textOf("…", {wordSize::note}));
    return columnOf(bars, {.gap = 0});
}

/// Layer 0's feed-forward function on other rows. Its biases are what the products leave unexplained.
Matrix feedForwardOf(const Stack& stack, const Matrix& rows) {
    const auto firstRow = [&](Stage stage) { return stack.trace->row({Kind::Encoder, stage}, 0); };
    const Matrix W1 = stack.model->parameter({Kind::Encoder, Stage::Widened});
    const Matrix W2 = stack.model->parameter({Kind::Encoder, Stage::FeedForwardOutput});
    return feedForward(rows, W1, firstRow(Stage::Widened) - linear(firstRow(Stage::AttentionNorm), W1), W2,
                       firstRow(Stage::FeedForwardOutput) - linear(firstRow(Stage::Activation), W2));
}

/// How layer 0's attention output changes if one row of its input has its signs flipped.
Matrix attentionChange(const Stack& stack, int token) {
    const Vector x = stack.trace->row(stack.inputOf(0), token);
    Matrix joined = stack.trace->matrix({Kind::Encoder, Stage::Joined});
    for (int head = 0; head < stack.heads(); ++head) {
        const auto flipped = [&](Stage stage) {
            const Site site{Kind::Encoder, stage, 0, head};
            Matrix rows = stack.trace->matrix(site);
            rows.row(token) -= 2 * linear(x, stack.model->parameter(site));
            return rows;
        };
        headColumns(joined, head, stack.heads()) -=
            attention(flipped(Stage::Query), flipped(Stage::Key), flipped(Stage::Value)).output;
    }
    return -linear(joined, stack.model->parameter({Kind::Encoder, Stage::AttentionOutput}));
}

/// Each token under its own copy of the network. Returns the copies.
Nodes addNetworks(TokenAxis& axis, const Theme& theme, const Stack& stack, int token, const QColor& lit,
                  bool solid) {
    const Nodes networks =
        axis.addRow(textOf(i18n("the same network"), {wordSize::note, feedForwardColour(theme)}), [&](int i) {
            return blockOf("FFN", feedForwardColour(theme),
                           {.size = {56, 34}, .solid = solid && i == token, .textSize = wordSize::note});
        });
    axis.addRow({}, [&](int i) {
        return wordOf(stack.tokens()[i], {wordSize::token, i == token ? lit : QColor(), i == token})
            .aligned(Qt::AlignTop)
            .named("source" + asText(i))
            .onClick(showToken(i));
    });
    return networks;
}

} // namespace

void widening(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledEncoder(page);
    const int layer = chooseLayer(page, stack);
    const int token = chooseWord(page, stack);
    const Table wide = page.table(stack.trace, {Kind::Encoder, Stage::Widened, layer});
    const Table active = page.table(stack.trace, {Kind::Encoder, Stage::Activation, layer});
    const auto firing = (active.values.row(token).array() > 0).count();
    const Vector row = wide.values.row(token);
    const Span units = livelyUnits(row);
    const QColor colour = feedForwardColour(theme);

    const auto end = [&](const QString& name) {
        return titled(name, blockOf(asText(stack.model->info().width), encoderColour(theme),
                                    {.size = {56, 90}, .textSize = wordSize::note}));
    };
    const Node network = panelOf(
        rowOf({end("$x$"), stepArrow("$×\\,W_1 + b_1$"),
               titled(i18n("%1 units", wide.columns()), unitsOf(wide, row, token, units)), stepArrow("ReLU"),
               titled(i18n("%1 of them fire", firing), unitsOf(active, row, token, units), theme.positive),
               stepArrow("$×\\,W_2 + b_2$"), end("$\\text{FFN}(x)$")},
              {.gap = 14}),
        {colour, 14});
    TokenAxis axis(stack.length(), token, 6);
    const Nodes networks = addNetworks(axis, theme, stack, token, theme.text, true);
    page.add(funnel(networks[token], network, colour));
    page.show(columnOf({network, space(24, 60), axis}, {.gap = 0}));

    page.addFootnote(i18n("layer %1", layer));
    page.addFootnote(i18n("units %1 to %2, chosen to show both signs", units.first, units.last()));
    page.setHint(i18n("click a word to follow it"));
    page.setNumbers(active);
    page.setCaption(i18n("Each unit tests the vector of %1 for a pattern. ReLU sets the negative answers to "
                         "zero, and only the %2 that fire have a say. This is no average: it computes.",
                         stack.quoted(token), firing));
    page.setNotes(i18n("Attention moves information between tokens; this layer works on what each token now "
                       "holds. A unit that fires adds its own row of the second matrix to the output, "
                       "which can therefore be negative. Without ReLU between them, the two matrices would "
                       "collapse into one. They hold about two thirds of an encoder layer’s parameters."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledEncoder(page);
    const int token = chooseWord(page, stack);
    const Table original = page.table(stack.trace, {Kind::Encoder, Stage::AttentionNorm});
    Table input{original.values};
    input.values.row(token) *= -1;
    const Table difference{feedForwardOf(stack, input.values) - feedForwardOf(stack, original.values),
                           labelsOf(stack.tokens())};
    const bool revealed =
        page.ask(i18n("Every number of %1 has its sign flipped on its way into the feed-forward network. For "
                      "which tokens will the output differ?",
                      stack.quoted(token)),
                 i18n("Only for %1: the network sees one token at a time. The same flip on the way into "
                      "attention reaches the other tokens too, since they all read this one.",
                      stack.quoted(token)));

    TokenAxis axis(stack.length(), token, 6);
    const auto addChanges = [&](const Node& name, const Matrix& changes, const QColor& colour,
                                bool quietens) {
        const Table lengths{changes.rowwise().norm().transpose()};
        axis.addRow(name, [&](int i) {
            if (!revealed)
                return blockOf("?", colour, {.size = {56, 150}, .dashed = true});
            return barOf(
                       lengths, 0, i,
                       barsFor(
                           lengths, 0,
                           {.colour = colour, .decimals = 1, .quiet = i != token && quietens, .tallest = 76}))

                .answers({.tip = i18n("The length of the new output minus the old one")});
        });
    };
    if (revealed) {
        addChanges(textOf(i18n("if it were attention"), {wordSize::note, theme.weight}),
                   attentionChange(stack, token), theme.weight, false);
        axis.addSpace(2, 14);
    }
    addChanges(textOf(i18n("change in the output"), {wordSize::note, feedForwardColour(theme), true}),
               difference.values, feedForwardColour(theme), true);
    addNetworks(axis, theme, stack, token, theme.changed, false);
    const ColourScale scale = ColourScale::signedFor(original.values.row(token));
    const Node flipped =
        vectorOf(input, token, {.scale = scale, .most = 6}).answers({.tip = i18n("The old numbers × (−1)")});
    page.show(
        columnOf({axis, panelOf(rowOf({wordOf(stack.tokens()[token], {wordSize::label, theme.changed, true}),
                                       vectorOf(original, token, {.scale = scale, .most = 6}),
                                       stepArrow("$×\\,(−1)$", false, theme.changed), flipped},
                                      {.gap = 16}),
                                {theme.changed, 8})},
                 {.gap = 12, .align = Qt::AlignHCenter}));
    if (revealed)
        page.setNumbers(difference);
    page.addFootnote(i18n("layer %1, with one row changed by hand", 0));
    page.setNotes(i18n("This is why the layer is called position-wise. Embedding, the residual sum and layer "
                       "normalisation work row by row too. "
                       "The change doesn’t stay put for long, though: in the next layer’s attention this row "
                       "supplies a key and a value to every token, and so all the rows can change."));
}

} // namespace attnlab::lessons::encoder
