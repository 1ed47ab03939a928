// Layer normalisation: two hand-made tokens, and then a real one.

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
    constexpr float number = 1.3F;
    SpreadStyle style{colour, std::min(centred.minCoeff(), scaled.minCoeff()) - number,
                      std::max(x.maxCoeff(), scaled.maxCoeff() + number), 20, 54};
    Nodes stages;
    for (const auto& [values, workings] :
         {std::pair(x, QStringList()), {centred, subtractions}, {scaled, divisions}}) {
        style.workings = workings;
        const QString summary =
            QString("μ = %1\\quad σ = %2").arg(plainNumber(values.mean()), plainNumber(spreadOf(values)));
        stages.push_back(columnOf({spreadBarsOf(values, style), formulaOf(summary, {22, colour})},
                                  {.gap = 2, .centreOn = 0}));
    }
    return stages;
}

} // namespace

void normalisation(Page& page) {
    const Theme& theme = page.theme();
    const SelfAttentionRun stack = anySelfAttention(page);
    const int layer = chooseLayer(page, stack);
    const int token = chooseWord(page, stack);

    const Nodes large = stagesOf(Vector{{2, 6, 0, 4, 3}}, accent(theme, 0));
    const Nodes small = stagesOf(Vector{{1.4F, 0.6F, 0.8F, 0.2F, 1}}, accent(theme, 5));
    const Nodes headings{mathOf(i18n("a token’s five numbers $x$")), mathOf(i18n("minus the mean $μ$")),
                         mathOf(i18n("÷ the standard deviation $σ$"))};
    const auto onwards = [](const QString& label) { return rowOf({stepArrow(label)}, {.wraps = false}); };
    const auto name = [&](const QString& text, int colour) {
        return paragraphOf(text, {wordSize::label, accent(theme, colour), true}, 110);
    };
    Nodes down;
    for (int stage = 0; stage < 3; ++stage)
        down.push_back(
            columnOf({headings[stage], rowOf({large[stage], small[stage]}, {.wraps = false})}, {.gap = 4}));
    const Node byHand = byWidth(gridOf({{{}, headings[0], {}, headings[1], {}, headings[2]},
                                        {name(i18n("one token"), 0), large[0], onwards("$−\\,3$"), large[1],
                                         onwards("$÷\\,2$"), large[2]},
                                        {name(i18n("another token"), 5), small[0], onwards("$−\\,0.8$"),
                                         small[1], onwards("$÷\\,0.4$"), small[2]}},
                                       {.columnGap = 14, .rowGap = 10}),
                                columnOf(down));

    const Table before = page.table(stack.trace, {Kind::Encoder, Stage::AttentionResidual, layer});
    const Table after = page.table(stack.trace, {Kind::Encoder, Stage::AttentionNorm, layer});
    const Vector row = before.values.row(token);
    const QString mean = formatNumber(row.mean(), 2), spread = formatNumber(spreadOf(row), 2);
    const Node real =
        noteOf(
            i18n("Dashed line: μ. Band: μ ± σ. The model does this to the %1 numbers of %2, then applies a "
                 "learned gain and shift.",
                 before.columns(), stack.quoted(token)),
            1150)
            .worked(QString("μ = %1 ÷ %2 = %3;  σ = √(%4 ÷ %2) = %5")
                        .arg(formatNumber(row.sum(), 2), asText(before.columns()), mean,
                             formatNumber((row.array() - row.mean()).square().sum(), 2), spread));
    page.show(columnOf({byHand, real}, {.gap = 10}));

    page.addFootnote(i18n("layer %1", layer));
    page.addFootnote(i18n("the bars are made by hand"));
    page.setNumbers(after);
    page.setCaption(
        i18n("Tokens’ vectors differ in level and in size. So each token subtracts its own mean and "
             "divides by its own standard deviation: all leave on one scale."));
    page.setNotes(i18n("The dashed line is a vector’s mean μ, and the band reaches one standard deviation σ "
                       "to either side. A learned gain γ and shift β for each column come last. "
                       "Unlike batch normalisation this uses no other token and no other sentence. This "
                       "model normalises after the residual, as the original Transformer did; most newer "
                       "models do it before each sublayer."));
}

} // namespace attnlab::lessons::encoder
