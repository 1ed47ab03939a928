// Why the scores are divided by √dₖ, shown on random vectors.

#include "core/formats/attend_file.h"
#include "core/math/attention.h"
#include "ui/figures/layout/container.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/controls.h"
#include "ui/lessons/self_attention/lesson.h"
#include "ui/lessons/self_attention/parts.h"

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

/// A score as a bar from the middle, over a band as wide as scores typically are. Both are shares of the half
/// width.
Node scoreBarOf(double score, double typical) {
    return leafOf([](const Metrics& metrics,
                     QSizeF) { return Extent(metrics(215), 1.5 * metrics.text(wordSize::number)); },
                  [=](const Part& part, const QRectF& box, const Metrics&) {
                      const Theme& theme = part.theme();
                      const QPointF middle = box.center();
                      drawBox(part.sub("band"), rectAround(middle, typical * box.width(), box.height()),
                              {.fill = theme.rule}, 0);
                      const QRectF bar(middle.x(), middle.y() - box.height() / 4, score * box.width() / 2,
                                       box.height() / 2);
                      drawBox(part.sub("bar"), bar.normalized(),
                              {.fill = score < 0 ? theme.negative : theme.positive}, 1);
                  });
}

/// One draw's scores, beside the weights that softmax makes of them. A score of `limit` fills its room.
Node drawOf(Page& page, const TracePtr& trace, const QString& heading, const QString& typicalText,
            double typical, double limit) {
    const Theme& theme = page.theme();
    const Table scores = page.table(trace, {Kind::Encoder, Stage::Scores});
    const Table weights = page.table(trace, {Kind::Encoder, Stage::Weights});
    const int best = largestAt(weights.values.row(0));
    std::vector<Nodes> rows{{textOf(i18n("scores of %1 keys", randomKeys)),
                             {},
                             rowOf({stepArrow("softmax")}),
                             {},
                             textOf(i18n("weight"), {wordSize::label, theme.weight})}};
    for (const int key : ranked(scores.values.row(0))) {
        constexpr std::size_t numberedRows = 3;
        const auto number = [&](const Table& table, const QColor& colour) {
            return rows.size() > numberedRows
                       ? Node()
                       : numberOf(table, 0, key, 2, {wordSize::number, colour, key == best})
                             .aligned(Qt::AlignRight);
        };
        rows.push_back({scoreBarOf(scores.values(0, key) / limit, typical / limit),
                        number(scores, theme.text),
                        {},
                        number(weights, theme.weight),
                        explains(weightBarOf(weights.values(0, key), 105, 21), pinOf(weights, 0, key))});
    }
    return panelOf(columnOf({mathOf(heading, {wordSize::token}), gridOf(rows, {.columnGap = 6, .rowGap = 0}),
                             mathOf(typicalText, {wordSize::label}).aligned(Qt::AlignLeft)},
                            {.gap = 8, .align = Qt::AlignHCenter}),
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
    const PreciseMatrix rows = gaussianRows(draw).leftCols(width).cast<double>();
    const auto traceWith = [&](bool division) {
        return traceOf({.Q = rows.topRows(1),
                        .K = rows.bottomRows(randomKeys),
                        .V = rows.bottomRows(randomKeys),
                        .scaled = division});
    };
    const TracePtr chosen = traceWith(scaled);
    page.setNumbers(page.table(chosen, {Kind::Encoder, Stage::Weights}));
    const TracePtr unscaled = scaled ? traceWith(false) : chosen;
    const double root = std::sqrt(width);
    const double limit =
        std::max<double>(root, unscaled->matrix({Kind::Encoder, Stage::Scores}).cwiseAbs().maxCoeff());
    const Node before =
        drawOf(page, unscaled, i18n("not scaled: $\\q{q}·\\k{k}$, with $d_k = %1$", width),
               i18n("grey: typical size, $\\sqrt{%1} = %2$", width, plainNumber(root)), root, limit);
    const Node after = drawOf(page, chosen, i18n("scaled: $\\q{q}·\\k{k}\\,/\\sqrt{%1}$", width),
                              i18n("grey: typical size, $1$"), 1, limit)
                           .hidden(!scaled);
    page.show(rowOf({before, after}));
    static const Matrix means = meanTopWeights();

    page.addFootnote(i18n(
        "Random: one query and %1 keys, every number drawn from a standard normal distribution", randomKeys));
    page.setCaption(
        i18n("A score is a sum of %1 random products, so its typical size is the square root of %1. "
             "Unscaled, one key tends to take nearly all the weight by chance, before any training.",
             width));
    page.setNotes(
        i18n("A dot product adds dₖ terms. If they are independent, each with variance 1, the sum has "
             "variance dₖ, so its typical size is √dₖ. Dividing by √dₖ brings that back to 1 at every width. "
             "It matters most when training starts: a saturated softmax hardly responds to its scores, so "
             "almost no gradient reaches the queries and keys. A trained head can still learn to be sharp.") +
        ' ' +
        i18n("Over %1 draws of this size, the largest weight averages %2 unscaled and %3 scaled.", draws,
             formatNumber(means(0, power), 2), formatNumber(means(1, power), 2)));
}

} // namespace attnlab::lessons::self_attention
