// What attention can't do alone: its outputs stay among its values.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/encoder/lesson.h"
#include "ui/lessons/encoder/parts.h"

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

QList<QPointF> pointsIn(const Matrix& rows, QPoint columns) {
    QList<QPointF> points;
    for (int row = 0; row < rows.rows(); ++row)
        points << QPointF(rows(row, columns.x()), rows(row, columns.y()));
    return points;
}

/// For each two columns, how far the rows are from lying on a line.
Matrix areasOf(const Matrix& rows) {
    const Matrix centred = rows.rowwise() - rows.colwise().mean();
    const Matrix covariance = centred.transpose() * centred;
    return covariance.diagonal() * covariance.diagonal().transpose() - covariance.cwiseAbs2();
}

/// Two columns in which both are well spread, and most values are corners, where names have room.
QPoint clearestPlane(const Matrix& values, const Matrix& outputs) {
    Matrix merit = areasOf(values).cwiseProduct(areasOf(outputs));
    for (int across = 0; across < merit.rows(); ++across)
        for (int up = 0; up < merit.cols(); ++up)
            merit(across, up) *=
                up < across
                    ? std::pow(8.0F, static_cast<float>(hullOf(pointsIn(values, {across, up})).size()))
                    : 0;
    QPoint columns;
    merit.maxCoeff(&columns.rx(), &columns.ry());
    return columns;
}

/// The word whose weight is shared most evenly between three tokens, so that its average looks like one.
int clearestAverage(const Matrix& weights) {
    // The last two tokens are a full stop and the end mark.
    Vector third(std::max<Eigen::Index>(1, weights.rows() - 2));
    for (int row = 0; row < third.size(); ++row) {
        const std::vector<int> order = ranked(weights.row(row));
        third[row] = weights(row, order[std::min<std::size_t>(2, order.size() - 1)]);
    }
    return largestAt(third);
}

void drawOutline(Plane& plane, QList<QPointF> corners, const Ink& ink) {
    plane.polygon(corners, ink);
    corners << corners.first();
    for (qsizetype i = 1; i < corners.size(); ++i)
        plane.avoid(plane.map(corners[i - 1]), plane.map(corners[i]));
}

} // namespace

void problem(Page& page) {
    const Theme& theme = page.theme();
    const SelfAttentionRun stack = anySelfAttention(page);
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
    const Table weights = page.table(stack.trace, siteOf(head, Stage::Weights));
    const int followed = clearestAverage(weights.values);

    const auto pointsOf = [columns = clearestPlane(values.values, outputs.values)](const Matrix& rows) {
        return pointsIn(rows, columns);
    };
    constexpr int rounds = 8;
    std::vector<QList<QPointF>> mixed{pointsOf(values.values)};
    for (Matrix rows = outputs.values; std::ssize(mixed) <= rounds; rows = (weights.values * rows).eval())
        mixed.push_back(pointsOf(rows));
    const QList<QPointF> hull = hullOf(mixed[0]);
    const QRectF bounds = QPolygonF(hull).boundingRect();
    const QRectF shown =
        rectAround(bounds.center(), 1.4 * bounds.width() + 0.01, 1.36 * bounds.height() + 0.01);
    const QPointF average = mixed[1][followed];
    const bool crowded = stack.length() > 10;
    const double radius = crowded ? 5 : 7;

    const auto oneAverage = [=, tokens = stack.tokens()](Plane& plane) {
        constexpr int mostNamed = 17;
        constexpr float leastWritten = 0.1F;
        const Theme& colours = plane.theme();
        drawOutline(plane, hull, {colours.tint(colours.value, 0.06), colours.value, 1.5});
        for (int token = 0; token < weights.columns(); ++token) {
            const float weight = weights.values(followed, token);
            const QPointF value = mixed[0][token];
            plane.line({value, average},
                       {.stroke = withAlpha(colours.weight, 0.5), .width = 0.6 + 22 * weight});
            plane.dot(value, colours.value, radius);
            if (weights.columns() > mostNamed && weight < leastWritten)
                continue;
            const Node name =
                pointName(tokens[token], {crowded ? wordSize::note : wordSize::label, colours.value});
            const Node share = crowded && weight < leastWritten
                                   ? Node()
                                   : numberOf(weights, followed, token, 2,
                                              {wordSize::note, colours.weight, weight >= leastWritten});
            plane.label(columnOf({name, share}, {.gap = 0}), value,
                        value - shown.center() + QPointF(0, 1e-6));
        }
        plane.dot(average, colours.background, 14);
        plane.dot(average, colours.weight, 11);
        plane.label(i18n("output"), average, {wordSize::label, colours.weight, true},
                    shown.center() - average);
    };
    const auto againAndAgain = [=](Plane& plane) {
        const Theme& colours = plane.theme();
        const QPointF end = mixed[rounds][followed];
        const auto furthest = [&](int round) {
            return std::ranges::max(mixed[round], {}, [&](QPointF point) {
                return QLineF(plane.map(point), plane.map(end)).length();
            });
        };
        drawOutline(plane, hull, {colours.tint(colours.value, 0.06), colours.value, 1.5});
        for (const int round : {1, 2})
            drawOutline(plane, hullOf(mixed[round]), {withAlpha(colours.weight, 0.12), colours.weight, 1.5});
        for (const QPointF point : mixed[rounds])
            plane.dot(point, colours.weight, 11);
        using Callout = std::pair<QPointF, QString>;
        std::vector<Callout> callouts{{furthest(1), i18n("1 round")},
                                      {furthest(2), i18n("2 rounds")},
                                      {end, i18n("%1 rounds", rounds)}};
        std::ranges::sort(callouts, {}, [](const Callout& callout) { return callout.first.y(); });
        QPointF place(shown.right() - 0.1 * shown.width(), shown.top());
        for (const auto& [point, name] : callouts) {
            place.ry() += shown.height() / 4;
            plane.line({point, place}, {.stroke = colours.muted, .width = 1.2});
            plane.label(name, place, {wordSize::label, colours.weight, true}, {1, 0});
        }
    };
    const auto panel = [&](const QString& name, const std::function<void(Plane&)>& draw, double margin) {
        return columnOf(
            {paragraphOf(name, {wordSize::label, theme.text, true}, 560),
             planeOf(shown.adjusted(0, 0, margin * shown.width(), 0),
                     {{page.isNarrow() ? 400 : 500 * (1 + margin), 400}, {510 * (1 + margin), 460}}, draw,
                     true)},
            {.gap = 6, .centreOn = 1});
    };
    page.show(
        rowOf({panel(i18n("For %1: a weighted average of the values", stack.quoted(followed)), oneAverage, 0),
               stepArrow(), panel(i18n("All tokens’ outputs shrink towards one point"), againAndAgain, 0.2)},
              {.gap = 2}));
    page.addFootnote(i18n("layer %1, head %2", layer, head.head));
    page.addFootnote(i18n("2 of %1 numbers; weights rounded", values.columns()));
    page.setNumbers(outputs);
    page.setCaption(i18n("An average never leaves the outline of the values. Repeated with the same weights, "
                         "it shrinks that outline. Something else must keep the tokens apart."));
    page.setNotes(
        i18n("Each dot is placed by two numbers of its vector, and each line is as thick as its weight. The "
             "first round is the head’s real output. The others are a thought experiment: the same weights "
             "again, with nothing in between. A stack of bare attention layers also tends to make all tokens "
             "alike, which is called rank collapse. The encoder block adds a feed-forward network, residual "
             "connections and layer normalisation."));
}

} // namespace attnlab::lessons::encoder
