// Why the scores are divided by √dₖ, shown on random vectors.

#include "core/formats/attend_file.h"
#include "core/math/attention.h"
#include "ui/figures/parts/chart.h"
#include "ui/lessons/common/pieces.h"
#include "ui/lessons/self_attention/lesson.h"

#include <numbers>
#include <random>

namespace attnlab::lessons::self_attention {
namespace {

constexpr int randomKeys = 10;
constexpr int doublings = 8;
constexpr int draws = 300;

/// A query, then its keys. Box–Muller, because std::normal_distribution differs between libraries.
Matrix gaussianRows(unsigned seed) {
    std::mt19937 engine(seed);
    const auto uniform = [&] { return (static_cast<double>(engine()) + 0.5) / 4294967296.0; };
    Matrix rows(1 + randomKeys, 1 << doublings);
    for (float& value : rows.reshaped()) {
        const double radius = std::sqrt(-2 * std::log(uniform()));
        value = static_cast<float>(radius * std::cos(2 * std::numbers::pi * uniform()));
    }
    return rows;
}

/// The mean of the largest weight. Row 0 is unscaled and row 1 scaled; column p is for dₖ = 2ᵖ.
Matrix meanTopWeights() {
    Matrix means = Matrix::Zero(2, doublings + 1);
    for (unsigned draw = 0; draw < draws; ++draw) {
        const Matrix rows = gaussianRows(draw);
        for (int power = 0; power <= doublings; ++power) {
            const int width = 1 << power;
            const Matrix scores =
                dotProducts(rows.topLeftCorner(1, width), rows.bottomLeftCorner(randomKeys, width));
            means(0, power) += softmax(scores).maxCoeff() / draws;
            means(1, power) += softmax(scores * static_cast<float>(attentionScale(width))).maxCoeff() / draws;
        }
    }
    return means;
}

void drawOneDraw(Page& page, const TracePtr& trace, const QColor& colour) {
    const Theme& theme = page.theme();
    const Vector scores = trace->row({Kind::Encoder, Stage::Scores}, 0);
    const Table weights = page.table(trace, {Kind::Encoder, Stage::Weights});
    // The axis holds the unscaled products either way, so that scaling visibly shrinks the bars.
    const Vector unscaled = trace->row({Kind::Encoder, Stage::Products}, 0);
    const Vector unscaledWeights = softmax(unscaled);
    const double reach = std::max(4.0F, std::ceil(unscaled.cwiseAbs().maxCoeff()));
    const Slots keys = Slots::fit(140, 680, randomKeys, 20, 60);
    const double zero = 268;
    drawLine(page, {{keys.start, zero}, {keys.end(), zero}}, {.stroke = theme.rule});
    for (const int key : keys.indices()) {
        const double x = keys.centre(key);
        const double tip = zero - 66 * scores[key] / reach;
        QPainterPath ghosts;
        ghosts.addRect(QRectF(QPointF(x - 22, zero), QPointF(x + 22, zero - 66 * unscaled[key] / reach)));
        ghosts.addRect(QRectF(x - 22, 578, 44, -146.0 * unscaledWeights[key]));
        if (trace->scale(Kind::Encoder) < 1)
            page.part("unscaled", key).add(PathMark{ghosts, {.fill = theme.tint(theme.changed, 0.16)}});
        drawBox(page.part("score", key), QRectF(QPointF(x - 16, zero), QPointF(x + 16, tip)),
                {.fill = scores[key] < 0 ? theme.negative : theme.positive}, 2);
        drawLabel(page.part("score", key), formatNumber(scores[key], 1),
                  {x, tip + (scores[key] < 0 ? 13 : -13)}, {textSize::smallest});
        drawWeightBar(page.part("weight", key), {x, 578}, {40, 146}, weights.values(0, key), colour);
        drawFormula(page.part("key", key), QString("k_{%1}").arg(key), {x, 596}, {22, theme.key});
    }
    drawBlock(page.part("softmax"), {keys.start, 368, keys.end() - keys.start, 32}, "softmax", theme.weight);
    drawLabel(page, i18n("scores"), {128, zero}, {textSize::label, theme.muted}, Qt::AlignRight);
    drawLabel(page, i18n("weights"), {128, 530}, {textSize::label, theme.weight}, Qt::AlignRight);
    page.setNumbers(weights);
}

void drawSaturation(Page& page, const Matrix& means, int power, bool scaled) {
    const Theme& theme = page.theme();
    Axis widths{-0.3, doublings + 0.3, i18n("numbers in a query or key")};
    QList<Series> lines{{.colour = theme.changed, .form = Series::Form::LineAndPoints},
                        {.colour = theme.weight, .form = Series::Form::LineAndPoints}};
    for (int p = 0; p <= doublings; ++p) {
        widths.ticks << p;
        widths.tickLabels << asText(1 << p);
        for (const int line : {0, 1})
            lines[line].points << QPointF(p, means(line, p));
    }
    const ChartLayout chart =
        drawChart(page.part("chart"), {730, 130, 510, 480}, widths, {0, 1, i18n("largest weight")}, lines);
    drawLabel(page, i18n("Mean of %1 random draws", draws), {chart.plot.center().x(), 108},
              {textSize::label, {}, true});
    drawLabel(page, i18n("not scaled"), chart.map({3, 0.86}), {textSize::label, theme.changed, true});
    drawMathLabel(page, i18n("divided by $\\sqrt{d_k}$"), chart.map({5.5, 0.2}),
                  {textSize::label, theme.weight, true});
    drawCircle(page.part("here"), chart.map(QPointF(power, means(scaled ? 1 : 0, power))), 12,
               {.stroke = theme.text, .width = 2.5});
}

} // namespace

void scaling(Page& page) {
    const Theme& theme = page.theme();
    const int power = page.slider("width", "dₖ", 0, doublings, 6,
                                  {.readout = [](double p) { return asText(1 << static_cast<int>(p)); }});
    const bool scaled = page.toggle("scaled", i18n("Divide by √dₖ"), true);
    const int draw = page.index("draw", draws, 2);
    page.button(i18n("Draw again"), setControl("draw", (draw + 1) % draws));

    const int width = 1 << power;
    const PreciseMatrix rows = gaussianRows(draw).leftCols(width).cast<double>();
    drawOneDraw(page,
                traceOf({.Q = rows.topRows(1),
                         .K = rows.bottomRows(randomKeys),
                         .V = rows.bottomRows(randomKeys),
                         .scaled = scaled}),
                scaled ? theme.weight : theme.changed);
    drawFormula(page.part("formula"),
                scaled ? QString(R"(e_j = \q{q}·\k{k_j}\,/\,\sqrt{d_k} \quad \m{d_k = %1})").arg(width)
                       : QString(R"(e_j = \q{q}·\k{k_j} \quad \m{d_k = %1})").arg(width),
                {410, 116}, {34});
    if (scaled && width > 1)
        drawBadge(page.part("ghosts"), i18n("pale bars: not scaled"), {410, 168}, theme.changed);
    static const Matrix means = meanTopWeights();
    drawSaturation(page, means, power, scaled);

    page.addFootnote(i18n(
        "Random: one query and %1 keys, every number drawn from a standard normal distribution", randomKeys));
    page.setCaption(i18n("More numbers give larger dot products, until one key takes nearly all the weight. "
                         "With %1 numbers the largest weight averages %2 without scaling, and %3 with it.",
                         width, formatNumber(means(0, power), 2), formatNumber(means(1, power), 2)));
    page.setNotes(
        i18n("A dot product adds dₖ terms. If they are independent, each with variance 1, the sum has "
             "variance dₖ, so its typical size is √dₖ. Dividing by √dₖ brings that back to 1 at every width. "
             "It matters most when training starts: a saturated softmax hardly responds to its scores, so "
             "almost no gradient reaches the queries and keys. A trained head can still learn to be sharp."));
}

} // namespace attnlab::lessons::self_attention
