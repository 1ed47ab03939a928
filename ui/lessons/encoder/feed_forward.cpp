// The feed-forward network: what it does to one token.

#include "ui/figures/layout/container.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/encoder/lesson.h"
#include "ui/lessons/encoder/parts.h"

namespace attnlab::lessons::encoder {
namespace {

/// A few units, of which the strongest two fire, and the others are spread over the rest of the layer.
std::vector<int> unitsShown(const Vector& wide) {
    const std::vector<int> order = ranked(wide);
    const auto at = [&](double share) {
        return order[static_cast<std::size_t>(share * static_cast<double>(order.size()))];
    };
    return {at(0.5), order[0], at(0.95), at(0.3), at(0.75), order[1], at(0.6)};
}

/// Some numbers of a token's vector, one under the other.
struct Neurons {
    Neurons(const Table& table, int token, const std::vector<int>& columns, const ColourScale& scale) {
        for (const int column : columns) {
            const float value = table.values(token, column);
            const auto draw = [=](const Part& part, const QRectF& box, const Metrics& metrics) {
                const Theme& theme = part.theme();
                const QColor fill = scale.colour(theme, value);
                drawBox(part, box, {fill, mix(theme.rule, theme.muted, 0.4), 1.2}, 6);
                drawLabel(part, formatNumber(value, value == 0 ? 0 : 2), box.center(),
                          {metrics.text(wordSize::label), value == 0 ? theme.muted : inkOn(fill)});
            };
            const auto measure = [](const Metrics& metrics, QSizeF) {
                return Extent(metrics(metrics.narrow ? 70 : 84), metrics(42));
            };
            cells.push_back(explains(leafOf(measure, draw), pinOf(table, token, column)));
        }
        Nodes parts = cells;
        parts.push_back(textOf("…", {wordSize::note}));
        whole = columnOf(parts, {.gap = 6});
    }

    Nodes cells;
    Node whole;
};

/// What the layer made of its inputs near 0, from left to right, with a third of the scale.
QList<QPointF> curveOf(const Matrix& inputs, const Matrix& outputs) {
    constexpr float reach = 3, pointsPerUnit = 8;
    std::map<long, QPointF> points;
    for (Eigen::Index i = 0; i < inputs.size(); ++i)
        if (std::abs(inputs(i)) <= reach)
            points.try_emplace(std::lround(inputs(i) * pointsPerUnit), inputs(i) / reach, outputs(i) / reach);
    QList<QPointF> curve;
    for (const auto& [place, point] : points)
        curve << point;
    return curve;
}

/// The activation's name and graph. With no `curve` it is ReLU.
Node activationOf(const std::optional<QList<QPointF>>& curve, const QColor& colour) {
    const Node graph = planeOf({-1.05, -0.3, 2.1, 1.5}, {{84, 60}, {100, 72}}, [=](Plane& plane) {
        plane.line({{-1, 0}, {1, 0}}, {.width = 1});
        plane.line({{0, -0.25}, {0, 1.1}}, {.width = 1});
        plane.line(curve.value_or(QList<QPointF>{{-1, 0}, {0, 0}, {1, 1}}), {.stroke = colour, .width = 4});
    });
    return panelOf(
        atLeast(
            {0, 314},
            columnOf({curve ? textOf(i18n("smooth ReLU"), {wordSize::note, colour, true})
                            : textOf("ReLU", {wordSize::token, colour, true}),
                      graph, curve ? Node() : byWidth(textOf("max(0, ·)", {wordSize::number, colour}), {})},
                     {.gap = 10})),
        {colour, 8});
}

} // namespace

void widening(Page& page) {
    const Theme& theme = page.theme();
    const SelfAttentionRun stack = anySelfAttention(page);
    const int layer = chooseLayer(page, stack);
    const int token = chooseWord(page, stack);
    const auto tableOf = [&](Stage stage) { return page.table(stack.trace, {Kind::Encoder, stage, layer}); };
    const Table input = tableOf(Stage::AttentionNorm), wide = tableOf(Stage::Widened),
                active = tableOf(Stage::Activation), output = tableOf(Stage::FeedForwardOutput);
    const auto firing = (active.values.row(token).array() > 0).count();
    const QColor colour = feedForwardColour(theme);
    const bool narrow = page.isNarrow();

    const std::vector<int> units = unitsShown(wide.values.row(token)), firstFew{0, 1, 2};
    const ColourScale scale = ColourScale::signedUpTo(
        std::ceil(1.5 * std::max({wide.values(token, units).cwiseAbs().maxCoeff(),
                                  input.values(token, firstFew).cwiseAbs().maxCoeff(),
                                  output.values(token, firstFew).cwiseAbs().maxCoeff()})));
    const Neurons x(input, token, firstFew, scale), z(wide, token, units, scale),
        h(active, token, units, scale), y(output, token, firstFew, scale);
    const bool smooth = active.values != wide.values.cwiseMax(0);
    const Node relu =
        activationOf(smooth ? std::optional(curveOf(wide.values, active.values)) : std::nullopt, colour);
    const auto wire = [&](const Anchor& from, const Anchor& to, bool live, bool head) {
        page.add(arrow(from, to,
                       {.colour = live ? colour : withAlpha(theme.muted, head ? 1 : 0.5),
                        .width = live ? 2.5 : 1.2,
                        .head = head,
                        .route = LinkStyle::Route::Straight,
                        .from = Side::Right,
                        .to = Side::Left}));
    };
    for (std::size_t i = 0; i < units.size(); ++i) {
        const bool fires = active.values(token, units[i]) > 0;
        const Anchor gate = spanning(relu, z.cells[i]);
        for (const Node& cell : x.cells)
            wire(cell, z.cells[i], false, false);
        wire(z.cells[i], gate, fires, true);
        wire(gate, h.cells[i], fires, true);
        for (const Node& cell : y.cells)
            wire(h.cells[i], cell, fires, false);
    }

    const auto size = [&](const Table& table) {
        return textOf(narrow ? asText(table.columns()) : i18n("%1 numbers", table.columns()),
                      {wordSize::number, {}, true});
    };
    const auto linear = [&](const QString& name, const QString& tex) {
        return narrow ? atLeast({24, 0}, {})
                      : atLeast({170, 0}, columnOf({textOf(name, {wordSize::label, colour, true}),
                                                    formulaOf(tex, {22, colour})},
                                                   {.gap = 2}));
    };
    const Node fired =
        textOf(narrow ? asText(active.columns()) : i18n("%1 of %2 fire", firing, active.columns()),
               {wordSize::number, colour, true});
    const auto named = [&](const QString& name, const Neurons& vector) {
        page.add(outline(vector.whole, encoderColour(theme), false, 6));
        return columnOf({paragraphOf(name, {wordSize::label, encoderColour(theme), true}, narrow ? 115 : 130),
                         vector.whole},
                        {.gap = 14, .centreOn = 1});
    };
    const Node network = gridOf(
        {{{}, linear(i18n("widen"), "×\\,W_1 + b_1"), {}, {}, {}, linear(i18n("narrow"), "×\\,W_2 + b_2")},
         {named(i18n("the vector of %1", stack.quoted(token)), x),
          {},
          z.whole,
          atLeast({narrow ? 130.0 : 170.0, 0}, relu).aligned(Qt::AlignTop),
          h.whole,
          {},
          named(i18n("its new features"), y)},
         {size(input), {}, size(wide), {}, fired, {}, size(output)}},
        {.columnGap = 0, .rowGap = 4});
    page.show(network);

    page.addFootnote(i18n("layer %1", layer));
    page.addFootnote(i18n("a few units, with the strongest two"));
    page.setLegend(scale);
    page.setNumbers(active);
    page.setCaption(
        smooth ? i18n("Each hidden unit matches the token against a pattern. This model’s activation turns a "
                      "negative match to nearly 0, not exactly 0 as ReLU does. For %1, %2 units are above 0.",
                      stack.quoted(token), firing)
               : i18n("Each hidden unit matches the token against a pattern, and ReLU turns a negative match "
                      "to 0. For %1 only %2 units fire; the others add nothing.",
                      stack.quoted(token), firing));
    page.setNotes(i18n("Attention moves information between tokens; this layer works on what each token now "
                       "holds, with the same network for every token. A unit that fires adds its own row of "
                       "the second matrix to the output, "
                       "which can therefore be negative. Without ReLU between them, the two matrices would "
                       "collapse into one. They hold about two thirds of an encoder layer’s parameters."));
}

} // namespace attnlab::lessons::encoder
