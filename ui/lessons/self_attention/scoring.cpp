// The worked example from X to QKᵀ. Each product is laid out with its left factor beside it and its right
// factor above, so that a cell lies where its row and its column cross.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/lesson.h"
#include "ui/lessons/self_attention/tiny.h"

namespace attnlab::lessons::self_attention {
namespace {

struct Role {
    Stage stage;
    const char* letter;
    const char* command; ///< Typesets in its colour.
    QColor colour;
    QString name;
};

void drawCrossing(Page& page, const QRectF& row, const QRectF& column, const QRectF& cell) {
    const Theme& theme = page.theme();
    const Ink dotted{.stroke = theme.text, .width = 1.5, .dashed = true};
    drawRing(page.part("row ring"), row, theme.text);
    drawRing(page.part("column ring"), column, theme.text);
    drawRing(page.part("cell ring"), cell, theme.text);
    drawArrow(page.part("down"), {bottomOf(column, 4), {cell.center().x(), column.bottom() + 26}}, dotted);
    drawArrow(page.part("across"), {rightOf(row, 6), rightOf(row, 40)}, dotted);
}

/// One query and one key as arrows, with their dot product worked out below.
void drawPair(const Tiny& tiny, const Part& part, const QRectF& panel, int query, int key, bool mirrored) {
    const Theme& theme = part.theme();
    const Matrix Q = tiny.table(Stage::Query).values;
    const Matrix K = tiny.table(Stage::Key).values;
    Matrix both(2 * Tiny::length, 2);
    both << Q, K;
    drawBox(part, panel, {.stroke = theme.text, .width = 2, .dashed = mirrored}, 12);
    drawLabel(part.sub("query"), i18n("query of %1", inQuotes(tiny.words[query])), topOf(panel, -30),
              {textSize::token, theme.query});
    drawLabel(part.sub("key"), i18n("key of %1", inQuotes(tiny.words[key])), topOf(panel, -62),
              {textSize::token, theme.key});
    const ChartLayout plane = drawPlane(part, rectAround(panel.center() + QPointF(0, 10), 270, 270), both);
    const QPointF origin = plane.map({0, 0});
    const auto drawVector = [&](const QString& tex, const Vector& vector, const QColor& colour, double side) {
        QLineF line(origin, placeOf(plane, vector));
        if (line.length() < 12)
            return;
        drawArrow(part.sub(tex), {origin, line.p2()}, {.stroke = colour, .width = 4});
        const QLineF normal = line.normalVector().unitVector();
        drawFormula(part.sub(tex), tex, line.pointAt(0.8) + side * 22 * QPointF(normal.dx(), normal.dy()),
                    {28, colour});
    };
    // The letters go on the outer sides of the angle.
    const double turn = Q(query, 0) * K(key, 1) - Q(query, 1) * K(key, 0) > 0 ? -1 : 1;
    const QLineF toQuery(origin, placeOf(plane, Q.row(query))), toKey(origin, placeOf(plane, K.row(key)));
    if (toQuery.length() > 0 && toKey.length() > 0) {
        QPainterPath wedge(origin);
        wedge.arcTo(rectAround(origin, 90, 90), toQuery.angle(), std::remainder(toQuery.angleTo(toKey), 360));
        part.sub("angle").add(PathMark{
            wedge,
            {.fill = withAlpha(Q.row(query).dot(K.row(key)) < 0 ? theme.negative : theme.positive, 0.25)}});
    }
    drawVector("q", Q.row(query), theme.query, turn);
    drawVector("k", K.row(key), theme.key, -turn);
    drawFormulaWithin(part.sub("sum"), sumOfProducts(Q.row(query), "\\q", K.row(key), "\\k"),
                      bottomOf(panel, -38), 28, panel.width() - 24);
}

} // namespace

void projections(Page& page) {
    const Theme& theme = page.theme();
    const Tiny tiny(page, Tiny::Typed::Inputs);
    const std::array<Role, 3> roles{{{Stage::Query, "Q", "\\q", theme.query, i18n("queries")},
                                     {Stage::Key, "K", "\\k", theme.key, i18n("keys")},
                                     {Stage::Value, "V", "\\v", theme.value, i18n("values")}}};
    const CellGrid input = tiny.draw("X", {170, 346, 272, 156}, tiny.X, theme.muted);
    drawRowNames(page.part("words"), input, tiny.words);

    int opened = 0;
    for (int i = 0; i < 3; ++i)
        if (pinnedIn(page, tiny.table(roles[i].stage), {-1, -1}).x() >= 0)
            opened = i;
    for (int i = 0; i < 3; ++i) {
        const Role& role = roles[i];
        const QString name = QString("%1{%2}").arg(role.command, role.letter);
        const QString matrix = QString("%1{W^%2}").arg(role.command, role.letter);
        const double left = 540 + 250 * i;
        const Table result = tiny.table(role.stage);
        const CellGrid above = tiny.drawFactor(matrix, {left, 126, 136, 184}, tiny.W[i], role.colour);
        const CellGrid below = tiny.draw(name, {left, 346, 136, 156}, result, role.colour);
        drawFormula(page.part("formula", i), name + " = X" + matrix, {170, 150.0 + 58 * i}, {34},
                    Qt::AlignLeft);
        drawLabel(page.part("role", i), role.name, {350, 152.0 + 58 * i}, {textSize::label, role.colour},
                  Qt::AlignLeft);
        if (i != opened)
            continue;
        const QPoint cell = pinnedIn(page, result, {1, 0});
        drawCrossing(page, input.cell(cell.y(), 0) | input.cell(cell.y(), 3),
                     above.cell(0, cell.x()) | above.cell(3, cell.x()), below.cell(cell.y(), cell.x()));
        drawPanel(page.part("working"), {170, 556, 1006, 54});
        drawFormulaWithin(page.part("working"),
                          sumOfProducts(tiny.X.values.row(cell.y()), "",
                                        tiny.W[i].values.col(cell.x()).transpose(), role.command),
                          {673, 583}, 30, 980);
        page.setNumbers(result);
        page.setCaption(
            i18n("Each row of X is a token. The row of %1 times the framed column gives %2. Click any cell "
                 "of Q, K or V to see its sum, or type a new number into X or a W.",
                 inQuotes(tiny.words[cell.y()]), plainNumber(result.values(cell.y(), cell.x()))));
    }
    page.setNotes(
        i18n("Nobody writes a token’s query, key and value: they are computed from its vector. The three "
             "matrices are what training learns, and every token uses the same three, so a sentence of any "
             "length can be read. No token has looked at another yet: change one row of X and only that row "
             "of Q, K and V changes. Real models usually add a bias to each product."));
}

void products(Page& page) {
    const Theme& theme = page.theme();
    const Tiny tiny(page, Tiny::Typed::Roles);
    const Table all = tiny.table(Stage::Products);
    const QPoint cell = pinnedIn(page, all, {2, 0});

    const CellGrid queries = tiny.draw("\\q{Q}", {130, 322, 136, 216}, tiny.table(Stage::Query), theme.query);
    drawRowNames(page.part("words"), queries, tiny.words, theme.query, 78);
    Table turned{tiny.table(Stage::Key).values.transpose()};
    turned.store = [store = tiny.table(Stage::Key).store](Scene& scene, int row, int column, double value) {
        store(scene, column, row, value);
    };
    const QRectF above(316, 160, 240, 128);
    const CellGrid keys =
        drawMatrix(page.part("\\k{K}"), above, turned, theme.key, tiny.styleOf(turned, above));
    drawColumnNames(page.part("key words"), keys, tiny.words, theme.key);
    drawNameAndShape(page.part("\\k{K}"), "\\k{K^T}", turned.values, leftOf(keys.area, 76));
    const CellGrid grid = tiny.draw("\\q{Q}\\k{K^T}", {316, 322, 240, 216}, all, theme.muted);
    drawCrossing(page, queries.cell(cell.y(), 0) | queries.cell(cell.y(), 1),
                 keys.cell(0, cell.x()) | keys.cell(1, cell.x()), grid.cell(cell.y(), cell.x()));
    drawColourBar(page.part("score bar"), rectAround(bottomOf(grid.area, 60), 110, 9), scaleFor(all));
    drawRing(page.part("mirror"), grid.cell(cell.x(), cell.y()), theme.text, true);

    drawPair(tiny, page.part("pair"), {604, 122, 308, 460}, cell.y(), cell.x(), false);
    drawPair(tiny, page.part("mirrored pair"), {930, 122, 308, 460}, cell.x(), cell.y(), true);

    page.setNumbers(all);
    const QString asker = inQuotes(tiny.words[cell.y()]);
    const QString score = plainNumber(all.values(cell.y(), cell.x()));
    if (cell.x() == cell.y())
        page.setCaption(
            i18n("On the diagonal a token meets its own key: %1 scores itself %2, which need not be its "
                 "highest score. Click a cell off the diagonal to compare it with its mirror image.",
                 asker, score));
    else
        page.setCaption(i18n("%1 scores %2 at %3, and the other way round the score is %4: the mirrored cell "
                             "uses another query and another key. Click any cell to compare the two.",
                             asker, inQuotes(tiny.words[cell.x()]), score,
                             plainNumber(all.values(cell.x(), cell.y()))));
    page.setNotes(i18n("A dot product is large when two vectors are long and point the same way, zero when "
                       "they are at right angles, and negative when they point apart. One matrix product "
                       "gives all n × n of them at once: rows are queries and columns are keys. If queries "
                       "and keys came from the same matrix, the table would be symmetric. These are not yet "
                       "the attention weights: scaling and softmax come first."));
}

} // namespace attnlab::lessons::self_attention
