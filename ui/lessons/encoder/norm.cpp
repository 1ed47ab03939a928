// Layer normalisation: two hand-made tokens, and then a real one.

#include "core/math/layers.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/encoder/lesson.h"
#include "ui/lessons/encoder/parts.h"

namespace attnlab::lessons::encoder {
namespace {

/// The vector as it is, centred, and scaled, each with its mean and spread.
Nodes stagesOf(const Vector& x, const QColor& colour) {
    const Vector centred = x.array() - x.mean();
    const Vector scaled = centred / spreadOf(x);
    QStringList subtractions, divisions;
    for (int i = 0; i < x.size(); ++i) {
        subtractions << QString("%1 − %2").arg(plainNumber(x[i]), plainNumber(x.mean()));
        divisions << QString("%1 ÷ %2").arg(plainNumber(centred[i]), plainNumber(spreadOf(x)));
    }
    SpreadStyle style{colour, std::min(centred.minCoeff(), scaled.minCoeff()),
                      std::max(x.maxCoeff(), scaled.maxCoeff()), 19, 52};
    Nodes stages;
    for (const auto& [values, tips] :
         {std::pair(x, QStringList()), {centred, subtractions}, {scaled, divisions}}) {
        style.tips = tips;
        const QString summary =
            QString("μ = %1\\quad σ = %2").arg(plainNumber(values.mean()), plainNumber(spreadOf(values)));
        stages.push_back(
            columnOf({spreadBarsOf(values, style), formulaOf(summary, {22, colour})}, {.gap = 2}));
    }
    return stages;
}

} // namespace

void normalisation(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledEncoder(page);
    const int layer = chooseLayer(page, stack);
    const int token = chooseWord(page, stack);

    const Nodes large = stagesOf(Vector{{2, 6, 0, 4, 3}}, accent(theme, 0));
    const Nodes small = stagesOf(Vector{{1.4F, 0.6F, 0.8F, 0.2F, 1}}, accent(theme, 1));
    const Nodes headings{mathOf(i18n("mean $μ$, spread $σ$")), mathOf(i18n("centred: $x − μ$")),
                         mathOf(i18n("scaled: $(x − μ)/σ$"))};
    const auto onwards = [](const QString& label) { return rowOf({stepArrow(label)}, {.wraps = false}); };
    const auto name = [&](const QString& text, int colour) {
        return paragraphOf(text, {wordSize::label, accent(theme, colour), true}, 110);
    };
    Nodes down;
    for (int stage = 0; stage < 3; ++stage)
        down.push_back(
            columnOf({headings[stage], rowOf({large[stage], small[stage]}, {.wraps = false})}, {.gap = 4}));
    const Node byHand = byWidth(gridOf({{{}, headings[0], {}, headings[1], {}, headings[2]},
                                        {name(i18n("a large vector"), 0), large[0], onwards("$−\\,3$"),
                                         large[1], onwards("$÷\\,2$"), large[2]},
                                        {name(i18n("a small vector"), 1), small[0], onwards("$−\\,0.8$"),
                                         small[1], onwards("$÷\\,0.4$"), small[2]}},
                                       {.columnGap = 20, .rowGap = 4}),
                                columnOf(down));

    const Table before = page.table(stack.trace, {Kind::Encoder, Stage::AttentionResidual, layer});
    const Table after = page.table(stack.trace, {Kind::Encoder, Stage::AttentionNorm, layer});
    const Table standard{
        layerNorm(before.values, Vector::Ones(before.columns()), Vector::Zero(before.columns()))};
    const Vector row = before.values.row(token);
    const QString arithmetic =
        QString("(x − %1)/%2")
            .arg(factorText(std::round(100 * row.mean()) / 100), formatNumber(spreadOf(row), 2));
    const CellsStyle cells{.colour = theme.muted, .most = 3};
    const Node real = panelOf(rowOf({wordOf(stack.tokens()[token], {wordSize::label, {}, true}),
                                     vectorOf(before, token, cells), stepArrow('$' + arithmetic + '$'),
                                     vectorOf(standard, token, cells).answers({.tip = arithmetic}),
                                     stepArrow(i18n("learned: $×\\,γ + β$")), vectorOf(after, token, cells)},
                                    {.gap = 14}),
                              {.padding = 8});
    page.show(columnOf({byHand, real}, {.gap = 12}));

    page.addFootnote(i18n("bars: made by hand; the box: layer %1, 3 of %2 numbers", layer, before.columns()));
    page.setNumbers(after);
    page.setCaption(i18n("Sum after sum would let vectors drift in size. So each token subtracts its own "
                         "mean and divides by its own spread: large or small, they all leave on one scale."));
    page.setNotes(i18n("The dashed line is a vector’s mean μ, and the band reaches one standard deviation σ "
                       "to either side. A learned gain γ and shift β for each column come last. "
                       "Unlike batch normalisation this uses no other token and no other sentence. This "
                       "model normalises after the residual, as the original Transformer did; most newer "
                       "models do it before each sublayer."));
}

} // namespace attnlab::lessons::encoder
