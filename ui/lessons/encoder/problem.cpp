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
    const SelfAttentionRun stack = bundledEncoder(page);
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
    };
    const auto afterMixing = [&](int times) {
        return [=](Plane& plane) {
            const Theme& colours = plane.theme();
            drawOutline(plane, hull, {colours.tint(colours.value, 0.03), colours.value, 1.5, true});
            for (int round = 1; round <= times; ++round)
                plane.polygon(hullOf(mixed[round]),
                              {withAlpha(colours.weight, 0.09), withAlpha(colours.weight, 0.6), 1.2});
            for (int token = 0; token < mixed[times].size(); ++token)
                plane.dot(mixed[times][token], colours.weight, token == followed && times == 1 ? 11 : radius);
        };
    };
    const auto panel = [&](const QString& name, const std::function<void(Plane&)>& draw,
                           const QString& finding) {
        return columnOf({textOf(name, {wordSize::label, theme.weight, true}),
                         planeOf(shown, {{350, 350}, {370, 420}}, draw, true),
                         paragraphOf(finding, {wordSize::number}, 350)},
                        {.gap = 6, .centreOn = 1});
    };
    const auto key = [&](const QString& text, const QColor& colour) {
        return rowOf({blockOf({}, colour, {.size = {14, 14}, .solid = true}),
                      textOf(text, {wordSize::number, colour})},
                     {.gap = 8, .wraps = false});
    };
    const Node keys = rowOf({key(i18n("a token’s value, and its weight"), theme.value),
                             key(i18n("an output of attention"), theme.weight)},
                            {.gap = 40});
    page.show(columnOf({rowOf({panel(i18n("the output for %1", stack.quoted(followed)), oneAverage,
                                     i18n("a weighted average of the values")),
                               stepArrow(),
                               panel(i18n("all %1 outputs", stack.length()), afterMixing(1),
                                     i18n("inside the values’ outline")),
                               stepArrow(),
                               panel(i18n("averaged %1 times", rounds), afterMixing(rounds),
                                     i18n("the same weights shrink it each time"))},
                              {.gap = 2}),
                        keys},
                       {.gap = 8}));
    page.addFootnote(i18n("layer %1, head %2", layer, head.head));
    page.addFootnote(i18n("2 of %1 numbers; weights rounded", values.columns()));
    page.setNumbers(outputs);
    page.setCaption(i18n("An average never leaves the outline of the values, and repeating it shrinks that "
                         "outline. So something else must compute, and keep the tokens apart."));
    page.setNotes(i18n("Each dot is placed by two numbers of its vector. On the left, each line is as thick "
                       "as the weight of its value. "
                       "The middle picture is the head’s real output. The last is a thought experiment: "
                       "the same weights applied again and again, with nothing in between. A stack of bare "
                       "attention layers tends in the same way to make all tokens alike, "
                       "and is hard to train. The encoder block adds three things: a feed-forward network, "
                       "residual connections and layer normalisation."));
}

} // namespace attnlab::lessons::encoder
