// The worked example from Q and K to QKᵀ.

#include "ui/figures/layout/container.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/controls.h"
#include "ui/lessons/self_attention/lesson.h"
#include "ui/lessons/self_attention/parts.h"
#include "ui/lessons/self_attention/role_cells.h"
#include "ui/lessons/self_attention/tiny.h"

namespace attnlab::lessons::self_attention {
namespace {

/// One query and every key as arrows, with each key's shadow on the query's line.
Node shadowsOf(const Tiny& tiny, int query, int best) {
    const Vector q = tiny.table(Stage::Query).values.row(query);
    const Matrix K = tiny.table(Stage::Key).values;
    const Table scores = tiny.table(Stage::Products);
    Matrix all(2 * Tiny::length + 1, 2);
    const Matrix feet = K * q.transpose() * q / std::max(q.squaredNorm(), 1e-9F);
    all << K, feet, q;
    const QRectF range =
        grown(QRectF(QPointF(std::min(0.0F, all.col(0).minCoeff()), std::min(0.0F, all.col(1).minCoeff())),
                     QPointF(std::max(1.0F, all.col(0).maxCoeff()), std::max(1.0F, all.col(1).maxCoeff()))),
              0.3)
            .adjusted(-0.9, 0, 1.1, 0);
    return planeOf(range, {{440, 380}, {600, 560}}, [=, words = tiny.words](Plane& plane) {
        const Theme& theme = plane.theme();
        drawSquares(plane, range);
        const auto nameOf = [](const QString& name, const Vector& vector, const QColor& colour, bool bold) {
            return columnOf({textOf(name, {wordSize::label - 2, colour, bold}),
                             textOf(QString("(%1, %2)").arg(plainNumber(vector[0]), plainNumber(vector[1])),
                                    {wordSize::note, colour})},
                            {.gap = 0});
        };
        for (int key = 0; key < Tiny::length; ++key) {
            plane.line({{0, 0}, pointOf(feet.row(key))},
                       {.stroke = theme.tint(theme.query, 0.5), .width = 2});
            plane.line({pointOf(K.row(key)), pointOf(feet.row(key))},
                       {.stroke = theme.muted, .width = 2, .dashed = true});
            plane.arrow({0, 0}, pointOf(K.row(key)), {.stroke = theme.key, .width = 3.5});
        }
        plane.arrow({0, 0}, pointOf(q), {.stroke = theme.query, .width = 5});
        for (int key = 0; key < Tiny::length; ++key) {
            const QPointF tip = pointOf(K.row(key)), foot = pointOf(feet.row(key));
            plane.dot(foot, theme.text, 6);
            plane.label(explains(textOf(i18n("score %1", plainNumber(scores.values(query, key))),
                                        {wordSize::note, {}, true}),
                                 pinOf(scores, query, key)),
                        foot, tip == foot ? QPointF(0, 1) : QPointF(foot.x() > tip.x() ? 1 : -1, 0));
            plane.label(nameOf(i18n("key of %1", inQuotes(words[key])), K.row(key), theme.key, key == best),
                        tip, {tip.x() > foot.x() ? 1.0 : -1.0, 0});
        }
        plane.label(nameOf(i18n("query of %1", inQuotes(words[query])), q, theme.query, true), pointOf(q),
                    {1, 0});
    });
}

} // namespace

void products(Page& page) {
    const Theme& theme = page.theme();
    const Tiny tiny(page, Tiny::Typed::Roles);
    const Table Q = tiny.table(Stage::Query), K = tiny.table(Stage::Key), all = tiny.table(Stage::Products);
    const int query =
        pinnedIn(page, all, {0, page.control(controls::query, {.labels = tiny.words}).index}).y();
    const int best = largestAt(all.values.row(query));

    std::vector<Nodes> rows{
        {textOf(i18n("query of %1", tiny.quoted(query)), {wordSize::label, theme.query, true}),
         enlarged(1.15, roleVectorOf(Q, query, {.colour = theme.query})),
         {},
         textOf(i18n("score")).aligned(Qt::AlignBottom)}};
    for (int key = 0; key < Tiny::length; ++key)
        rows.push_back(
            {textOf(i18n("key of %1", tiny.quoted(key)), {wordSize::label, theme.key, key == best}),
             enlarged(1.15, roleVectorOf(K, key, {.colour = theme.key})),
             formulaOf(sumOfProducts(Q.values.row(query), "\\q", K.values.row(key), "\\k") + '=', {24})
                 .aligned(Qt::AlignRight),
             explains(textOf(plainNumber(all.values(query, key)), {32, {}, true}), pinOf(all, query, key))});
    page.add(outline(Anchor(rows[best + 1].front()) | rows[best + 1][1] | rows[best + 1].back(), theme.text,
                     false, 8));
    page.show(
        rowOf({shadowsOf(tiny, query, best),
               columnOf({gridOf(rows, {.columnGap = 14, .rowGap = 30, .firstColumn = Qt::AlignRight}),
                         noteOf(i18n("score = the query’s length × how far the key reaches along it"), 640)},
                        {.gap = 30, .align = Qt::AlignHCenter})},
              {.gap = 36}));

    page.setNumbers(all);

    page.setCaption(
        i18n("Multiply number by number, and add. The further a key reaches in the query’s direction, the "
             "higher its score: for %1, the key of %2 reaches furthest, and scores %3.",
             tiny.quoted(query), tiny.quoted(best), plainNumber(all.values(query, best))));
    page.setNotes(i18n("Each dashed line drops a key onto the query’s line, at a right angle. Both length "
                       "and direction count, so the key at the smallest angle need not win. A key at right "
                       "angles to the query scores zero, and one that points away scores below zero."));
}

void allScores(Page& page) {
    const Theme& theme = page.theme();
    const Tiny tiny(page, Tiny::Typed::Roles);
    const Table Q = tiny.table(Stage::Query), K = tiny.table(Stage::Key), all = tiny.table(Stage::Products);
    const QPoint cell = pinnedIn(page, all, {largestAt(all.values.row(0)), 0});
    const CellsNode queries = matrixOf(Q, {.cells = evenly(theme.query), .columnNames = false});
    const CellsNode keys = matrixOf(tiny.transposedKeys(), {.cells = evenly(theme.key)});
    const CellsNode scores = matrixOf(all);
    page.add(outline(queries.row(cell.y()), theme.text, false, 0));
    page.add(outline(keys.column(cell.x()), theme.text, false, 0));
    page.add(outline(scores.cell(cell.y(), cell.x()), theme.text, false, 0));
    const double zoom = page.isNarrow() ? 1 : 1.15;
    const QString score = plainNumber(all.values(cell.y(), cell.x()));
    page.show(columnOf(
        {rowOf({titled("$Q$", enlarged(zoom, queries), theme.query, i18n("a query in each row")), signOf("×"),
                titled("$K^T$", enlarged(zoom, keys), theme.key, i18n("a key in each column")), signOf("="),
                titled(i18n("scores"), enlarged(zoom, scores), {}, i18n("rows: queries; columns: keys"))},
               {.gap = 18}),
         formulaOf(sumOfProducts(Q.values.row(cell.y()), "\\q", K.values.row(cell.x()), "\\k") + '=' +
                   score)},
        {.gap = 30, .align = Qt::AlignHCenter}));
    page.setNumbers(all);
    page.setCaption(i18n("Transpose K, and one matrix product gives every score at once. The query of "
                         "%1 meets the key of %2 in the framed cell, with a score of %3.",
                         tiny.quoted(cell.y()), tiny.quoted(cell.x()), score));
    page.setNotes(i18n(
        "For n tokens there are n × n scores. The table need not be symmetric, because queries and keys come "
        "from different matrices. These are not yet the attention weights: scaling and softmax come first."));
}

} // namespace attnlab::lessons::self_attention
