// Why the scores are divided by √dₖ, shown on random vectors.

#include "core/formats/attend_file.h"
#include "core/math/attention.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/controls.h"
#include "ui/lessons/self_attention/lesson.h"
#include "ui/page/drawing.h"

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

/// One draw's scores, under the weights that softmax makes of them.
Node drawOf(Page& page, const TracePtr& trace, const QString& heading, const QColor& colour) {
    const Table scores = page.table(trace, {Kind::Encoder, Stage::Scores});
    const Table weights = page.table(trace, {Kind::Encoder, Stage::Weights});
    const int best = largestAt(weights.values.row(0));
    TokenAxis axis(randomKeys, best, 4);
    axis.addRow(textOf(i18n("weight"), {wordSize::note, colour}), [&](int key) {
        return barOf(weights, 0, key, {.colour = colour, .quiet = key != best, .tallest = 120});
    });
    axis.addRow(textOf(i18n("score"), {wordSize::note}), [&](int key) {
        return numberOf(scores, 0, key, 1, {wordSize::note, {}, key == best});
    });
    return panelOf(
        columnOf({mathOf(heading, {wordSize::label, colour}).aligned(Qt::AlignLeft), axis}, {.gap = 0}),
        {.colour = colour, .padding = 10});
}

Node saturationOf(const Theme& theme, const Matrix& means, int power) {
    Axis widths{-0.3, doublings + 0.3, i18n("dₖ: numbers in a query or key")};
    QList<Series> lines{{.colour = theme.changed, .form = Series::Form::LineAndPoints},
                        {.colour = theme.weight, .form = Series::Form::LineAndPoints}};
    for (int p = 0; p <= doublings; ++p) {
        if (p % 2 == 0) {
            widths.ticks << p;
            widths.tickLabels << asText(1 << p);
        }
        for (const int line : {0, 1})
            lines[line].points << QPointF(p, means(line, p));
    }
    const Node chart =
        chartOf(widths, {0, 1, i18n("largest weight")}, lines, {{340, 280}, {400, 380}}, [=](Plane& plane) {
            for (const int line : {0, 1}) {
                const QPointF here(power, means(line, power));
                plane.dot(here, lines[line].colour, 9);
                plane.label(formatNumber(here.y(), 2), here, {wordSize::label, lines[line].colour, true},
                            {0, line == 0 ? 1.0 : -1.0});
            }
            plane.label(i18n("not scaled"), {4.5, 0.7}, {wordSize::note, lines[0].colour}, {1, -1});
            plane.label(i18n("divided by √dₖ"), {3, 0.2}, {wordSize::note, lines[1].colour}, {0, -1});
        });
    return titled(i18n("Mean of %1 random draws", draws), chart);
}

} // namespace

void scaling(Page& page) {
    const Theme& theme = page.theme();
    const int power =
        page.control(controls::doublings,
                     {.label = "dₖ", .readout = [](double p) { return asText(1 << static_cast<int>(p)); }});
    const bool scaled = page.control(controls::scaled);
    const int draw = page.index(controls::draw, draws, 2);
    page.button(i18n("Draw again"), controls::draw.set((draw + 1) % draws));

    const int width = 1 << power;
    const PreciseMatrix rows = gaussianRows(draw).leftCols(width).cast<double>();
    const auto traceWith = [&](bool division) {
        return traceOf({.Q = rows.topRows(1),
                        .K = rows.bottomRows(randomKeys),
                        .V = rows.bottomRows(randomKeys),
                        .scaled = division});
    };
    const TracePtr chosen = traceWith(scaled);
    page.setNumbers(page.table(chosen, {Kind::Encoder, Stage::Weights}));
    const Node before = drawOf(page, scaled ? traceWith(false) : chosen,
                               i18n("not scaled: $\\q{q}·\\k{k}$, with $d_k = %1$", width), theme.changed);
    const Node after =
        drawOf(page, chosen, i18n("scaled: $\\q{q}·\\k{k}\\,/\\sqrt{%1}$", width), theme.weight)
            .hidden(!scaled);
    static const Matrix means = meanTopWeights();
    page.show(rowOf({columnOf({before, after}, {.gap = 12}), saturationOf(theme, means, power)}));

    page.addFootnote(i18n(
        "Random: one query and %1 keys, every number drawn from a standard normal distribution", randomKeys));
    page.setCaption(
        i18n("The more numbers a vector has, the larger its scores, until one key takes nearly all the "
             "weight. Dividing by √dₖ keeps the weights spread out, at any size."));
    page.setNotes(
        i18n("A dot product adds dₖ terms. If they are independent, each with variance 1, the sum has "
             "variance dₖ, so its typical size is √dₖ. Dividing by √dₖ brings that back to 1 at every width. "
             "It matters most when training starts: a saturated softmax hardly responds to its scores, so "
             "almost no gradient reaches the queries and keys. A trained head can still learn to be sharp."));
}

} // namespace attnlab::lessons::self_attention
