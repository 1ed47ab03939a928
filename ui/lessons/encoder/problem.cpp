// What attention can't do alone: its outputs stay among its values.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/encoder/lesson.h"

namespace attnlab::lessons::encoder {
namespace {

/// The corners of the smallest convex shape around the points (Andrew's monotone chain).
QList<QPointF> hullOf(QList<QPointF> points) {
    std::ranges::sort(points, {}, [](QPointF point) { return std::pair(point.x(), point.y()); });
    QList<QPointF> hull;
    for (int half = 0; half < 2; ++half, std::ranges::reverse(points)) {
        const qsizetype start = hull.size();
        for (const QPointF point : points) {
            for (; hull.size() >= start + 2; hull.removeLast()) {
                const QPointF edge = hull.last() - hull[hull.size() - 2], next = point - hull.last();
                if (edge.x() * next.y() > edge.y() * next.x())
                    break;
            }
            hull << point;
        }
        hull.removeLast();
    }
    return hull;
}

} // namespace

void problem(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledEncoder(page);
    const int layer = stack.trace->layers(stack.kind) - 1;
    // The head that draws the tokens together least, so that the claim rests on no lucky choice.
    Vector spreadKept(stack.heads());
    for (int head = 0; head < stack.heads(); ++head) {
        const auto spread = [&](Stage stage) {
            const Matrix rows = stack.trace->matrix({stack.kind, stage, layer, head});
            return (rows.rowwise() - rows.colwise().mean()).norm();
        };
        spreadKept[head] = spread(Stage::HeadOutput) / spread(Stage::Value);
    }
    const Head head{stack.kind, layer, largestAt(spreadKept)};
    const Table values = page.table(stack.trace, siteOf(head, Stage::Value));
    const Table outputs = page.table(stack.trace, siteOf(head, Stage::HeadOutput));
    const Matrix weights = stack.trace->matrix(siteOf(head, Stage::Weights));
    constexpr int rounds = 8;
    Matrix remixed = outputs.values;
    for (int round = 1; round < rounds; ++round)
        remixed = (weights * remixed).eval();

    // The two columns in which the values are furthest from lying on a line.
    const Matrix centred = values.values.rowwise() - values.values.colwise().mean();
    const Matrix covariance = centred.transpose() * centred;
    const Matrix area = covariance.diagonal() * covariance.diagonal().transpose() - covariance.cwiseAbs2();
    int across = 0, up = 0;
    area.maxCoeff(&across, &up);
    const auto pointsOf = [&](const Matrix& rows) {
        QList<QPointF> points;
        for (int row = 0; row < rows.rows(); ++row)
            points << QPointF(rows(row, across), rows(row, up));
        return points;
    };
    const QList<QPointF> hull = hullOf(pointsOf(values.values));
    const QRectF bounds = QPolygonF(hull).boundingRect();
    const QRectF shown =
        rectAround(bounds.center(), 1.35 * bounds.width() + 0.01, 1.25 * bounds.height() + 0.01);

    enum class Labels { Each, Small, Crowd };
    constexpr int mostNamed = 17;
    const auto planeWith = [&](const QString& name, const Matrix& rows, const QString& finding,
                               Labels labels) {
        const bool named = labels == Labels::Each;
        const auto draw = [=, points = pointsOf(rows), tokens = stack.tokens()](Plane& plane) {
            const Theme& colours = plane.theme();
            plane.polygon(hull,
                          {colours.tint(colours.value, named ? 0.1 : 0.03), colours.value, 1.5, !named});
            if (!named)
                plane.polygon(hullOf(points), {colours.tint(colours.weight, 0.14), colours.weight, 1.5});
            if (labels == Labels::Crowd)
                plane.label(i18n("all %1 tokens", points.size()), points.front(),
                            {wordSize::label, colours.weight}, {0, -1});
            for (int token = 0; token < points.size(); ++token) {
                const QColor colour = labels == Labels::Crowd ? colours.weight : accent(colours, token);
                plane.dot(points[token], colour, points.size() > 10 ? 6 : 8);
                if (labels != Labels::Crowd && (points.size() <= mostNamed || token < 4))
                    plane.label(
                        wordOf(tokens[token],
                               {points.size() > 10 || !named ? wordSize::note : wordSize::label, colour}),
                        points[token], (points[token] - shown.center()) + QPointF(0, 1e-6));
            }
        };
        return titled(name, planeOf(shown, {{320, 340}, {320, 430}}, draw, true),
                      named ? theme.value : theme.weight, finding);
    };
    page.show(rowOf(
        {planeWith(i18n("the values $v$"), values.values, i18n("a point for each token"), Labels::Each),
         stepArrow(i18n("mix")),
         planeWith(i18n("after attention"), outputs.values, i18n("all inside the old shape"), Labels::Small),
         stepArrow(i18n("again")),
         planeWith(i18n("mixed %1 times", rounds), remixed, i18n("with the same weights each time"),
                   Labels::Crowd)},
        {.gap = 4}));
    page.addFootnote(i18n("layer %1, head %2", layer, head.head));
    page.addFootnote(i18n("2 of a value’s %1 numbers are drawn", values.columns()));
    page.setNumbers(outputs);
    page.setCaption(i18n("A weighted average never leaves the outline of the values, and averaging again and "
                         "again shrinks that outline. Something must compute, and keep the tokens apart."));
    page.setNotes(i18n("Each dot is a token, placed by two numbers of its value. The middle picture is the "
                       "head’s real output. The last is a thought experiment: "
                       "the same weights applied again and again, with nothing in between. A stack of bare "
                       "attention layers tends in the same way to make all tokens alike, "
                       "and is hard to train. The encoder block adds three things: a feed-forward network, "
                       "residual connections and layer normalisation."));
}

} // namespace attnlab::lessons::encoder
