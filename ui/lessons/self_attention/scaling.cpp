// Why the scores are divided by √dₖ, shown on random vectors.

#include "core/formats/attend_file.h"
#include "core/math/attention.h"
#include "ui/figures/layout/container.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/controls.h"
#include "ui/lessons/self_attention/lesson.h"

#include <numbers>
#include <random>

namespace attnlab::lessons::self_attention {
namespace {

constexpr int randomKeys = 10;
constexpr int numberedKeys = 3;
constexpr int draws = 300;
constexpr float saturated = 0.8F;

/// Filled column by column. Box–Muller, because std::normal_distribution differs between libraries.
Matrix gaussians(unsigned seed, int rows, int columns) {
    std::mt19937 engine(seed);
    const auto uniform = [&] { return (static_cast<double>(engine()) + 0.5) / 4294967296.0; };
    Matrix drawn(rows, columns);
    for (float& value : drawn.reshaped()) {
        const double radius = std::sqrt(-2 * std::log(uniform()));
        value = static_cast<float>(radius * std::cos(2 * std::numbers::pi * uniform()));
    }
    return drawn;
}

/// The mean of the largest weight, unscaled and scaled. A random key's score is normal, with the query's
/// length as its deviation, so the keys themselves need not be drawn.
std::array<float, 2> meanTopWeights(int width) {
    const Matrix drawn = gaussians(0, draws, width + randomKeys);
    const Matrix scores = drawn.leftCols(width).rowwise().norm().asDiagonal() * drawn.rightCols(randomKeys);
    return {softmax(scores).rowwise().maxCoeff().mean(),
            softmax(scores * static_cast<float>(attentionScale(width))).rowwise().maxCoeff().mean()};
}

/// A row of a table as upright bars, the largest first. Only the first few have their numbers.
Node sortedBarsOf(const Table& table, const std::vector<int>& order, const BarStyle& style,
                  const QColor& negative) {
    const auto line = [](const Metrics& metrics) { return 1.35 * metrics.text(wordSize::number); };
    Nodes bars;
    for (const int key : order) {
        const float value = table.values(0, key);
        const QString text =
            std::ssize(bars) < numberedKeys ? formatNumber(value, style.decimals) : QString();
        const LineWidth width(text, true);
        const Node bar = leafOf(
            [=](const Metrics& metrics, QSizeF) {
                return Extent(
                    std::max(metrics(metrics.narrow ? 44 : 47), width.at(metrics.text(wordSize::number)) + 4),
                    line(metrics) + metrics(style.tallest));
            },
            [=](const Part& part, const QRectF& box, const Metrics& metrics) {
                const double unit = (box.height() - line(metrics)) / (style.high - style.low);
                const double zero = box.bottom() + style.low * unit;
                const QColor colour = value < 0 ? negative : style.colour;
                const QRectF shape =
                    QRectF(box.left() + 4, zero, box.width() - 8, -value * unit).normalized();
                drawLine(part.sub("zero"), {{box.left(), zero}, {box.right(), zero}},
                         {.stroke = part.theme().muted, .width = 1});
                drawBox(part.sub("bar"), shape, {.fill = colour}, 1);
                if (!text.isEmpty())
                    drawLabel(part.sub("number"), text, topOf(shape, line(metrics) / 2),
                              {metrics.text(wordSize::number), colour, true});
            });
        bars.push_back(explains(bar, pinOf(table, 0, key)));
    }
    return rowOf(bars, {.gap = 0, .wraps = false});
}

/// One draw's scores, and the weights that softmax makes of them. Scores of `spread` fill the height.
Node drawOf(Page& page, const TracePtr& trace, const QString& heading, float spread) {
    constexpr double tallest = 135;
    const Theme& theme = page.theme();
    const Table scores = page.table(trace, {Kind::Encoder, Stage::Scores});
    const Table weights = page.table(trace, {Kind::Encoder, Stage::Weights});
    const std::vector<int> order = ranked(scores.values.row(0));
    BarStyle signedStyle = barsFor(scores, 0, {.colour = theme.positive, .decimals = 1, .tallest = tallest});
    const double spare = (spread - signedStyle.high + signedStyle.low) / 2;
    signedStyle.low -= spare;
    signedStyle.high += spare;
    const bool stuck = weights.values.maxCoeff() >= saturated;
    const auto headed = [](const Node& name, const Node& bars) {
        return columnOf({name, bars}, {.gap = 2, .align = Qt::AlignLeft});
    };
    const Node verdict =
        textOf(stuck ? i18n("One key takes nearly all the weight") : i18n("The weight is shared"),
               {wordSize::label, stuck ? theme.changed : theme.weight, true});
    return panelOf(rowOf({headed(mathOf(heading, {wordSize::label, {}, true}),
                                 sortedBarsOf(scores, order, signedStyle, theme.negative)),
                          stepArrow("softmax"),
                          headed(verdict, sortedBarsOf(weights, order,
                                                       {.colour = theme.weight, .tallest = tallest}, {}))},
                         {.gap = 18}),
                   {.padding = 12});
}

} // namespace

void scaling(Page& page) {
    const int power =
        page.control(controls::doublings,
                     {.label = "dₖ", .readout = [](double p) { return asText(1 << static_cast<int>(p)); }});
    const bool scaled = page.control(controls::scaled);
    const int draw = page.index(controls::draw, draws, 2);
    page.button(i18n("Draw again"), controls::draw.set((draw + 1) % draws));

    const int width = 1 << power;
    const PreciseMatrix rows = gaussians(draw, 1 + randomKeys, width).cast<double>();
    const auto traceWith = [&](bool division) {
        return traceOf({.Q = rows.topRows(1),
                        .K = rows.bottomRows(randomKeys),
                        .V = rows.bottomRows(randomKeys),
                        .scaled = division});
    };
    const TracePtr chosen = traceWith(scaled);
    page.setNumbers(page.table(chosen, {Kind::Encoder, Stage::Weights}));
    const TracePtr unscaled = scaled ? traceWith(false) : chosen;
    const Matrix products = unscaled->matrix({Kind::Encoder, Stage::Scores});
    const float spread = std::max(1e-6F, products.maxCoeff()) - std::min(0.0F, products.minCoeff());
    const Node before =
        drawOf(page, unscaled, i18n("Scores of random keys: typical size %1", plainNumber(std::sqrt(width))),
               spread);
    const Node after = drawOf(page, chosen, i18n("Scaled scores: typical size 1"), spread).hidden(!scaled);
    const Node division =
        rowOf({space(page.isNarrow() ? 0 : 100), columnOf({stepArrow()}),
               formulaOf(
                   QString(R"(÷\,\sqrt{d_k} = \sqrt{%1} = %2)").arg(width).arg(plainNumber(std::sqrt(width))),
                   {26})},
              {.gap = 18})
            .hidden(!scaled);
    page.show(columnOf({before, division, after}, {.gap = 12, .align = Qt::AlignLeft}));
    const std::array<float, 2> means = meanTopWeights(width);

    page.addFootnote(i18n("Random: the query and keys are drawn from a standard normal distribution"));
    page.addFootnote(i18n("numbers are rounded"));
    page.setCaption(
        i18n("A key has dₖ = %1 numbers, so a score adds that many products, and its typical size is √dₖ. "
             "Dividing by √dₖ stops one key from winning by chance, before any training.",
             width));
    page.setNotes(
        i18n("A dot product adds dₖ terms. If they are independent, each with variance 1, the sum has "
             "variance dₖ, so its typical size is √dₖ. Dividing by √dₖ brings that back to 1 at every width. "
             "It matters most when training starts: a saturated softmax hardly responds to its scores, so "
             "almost no gradient reaches the queries and keys. A trained head can still learn to be sharp.") +
        ' ' +
        i18n("Over %1 draws of this size, the largest weight averages %2 unscaled and %3 scaled.", draws,
             formatNumber(means[0], 2), formatNumber(means[1], 2)));
}

} // namespace attnlab::lessons::self_attention
