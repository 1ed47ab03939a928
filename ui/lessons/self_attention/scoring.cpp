// The worked example from X to QKᵀ.

#include "ui/figures/layout/container.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/controls.h"
#include "ui/lessons/self_attention/lesson.h"
#include "ui/lessons/self_attention/parts.h"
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

void projections(Page& page) {
    const Theme& theme = page.theme();
    const Tiny tiny(page, Tiny::Typed::Inputs);
    const std::array<Role, 3> roles{{{Stage::Query, "Q", "\\q", theme.query, i18n("queries")},
                                     {Stage::Key, "K", "\\k", theme.key, i18n("keys")},
                                     {Stage::Value, "V", "\\v", theme.value, i18n("values")}}};
    int opened = 0;
    for (int i = 0; i < 3; ++i)
        if (pinnedIn(page, tiny.table(roles[i].stage), {-1, -1}).x() >= 0)
            opened = i;
    const Table worked = tiny.table(roles[opened].stage);
    const int word = pinnedIn(page, worked, {0, 0}).y();
    const bool narrow = page.isNarrow();

    const CellsNode input = matrixOf(tiny.X, {.cells = {.colour = theme.muted}});
    page.add(outline(input.row(word), theme.text, false, 0));
    Nodes sums{mathOf(i18n("framed row × each column of %1",
                           QString("$%1{W^%2}$").arg(roles[opened].command, roles[opened].letter)),
                      {wordSize::label - 2})};
    for (int column = 0; column < worked.columns(); ++column)
        sums.push_back(
            formulaOf(sumOfProducts(tiny.X.values.row(word), "",
                                    tiny.W[opened].values.col(column).transpose(), roles[opened].command) +
                          '=' + plainNumber(worked.values(word, column)),
                      {22}));
    const Node working = columnOf(sums, {.gap = 8, .align = Qt::AlignLeft});
    Nodes panels;
    for (int i = 0; i < 3; ++i) {
        const Role& role = roles[i];
        const CellsNode result = matrixOf(tiny.table(role.stage), {.cells = {.colour = role.colour}});
        const Node factor = titled(QString("$W^%1$").arg(role.letter),
                                   matrixOf(tiny.W[i], {.cells = {.colour = role.colour}}), role.colour);
        panels.push_back(panelOf(rowOf({formulaOf("X\\,×", {24}), factor, signOf("="),
                                        titled(QString("%1 $%2$").arg(role.name, role.letter),
                                               result.named(role.letter), role.colour)},
                                       {.gap = 8, .wraps = false}),
                                 {.padding = 14}));
        page.add(outline(result.row(word), theme.text, false, 0));
        if (!narrow)
            page.add(arrow(input.cells(), panels.back(),
                           {.colour = role.colour, .width = 3, .from = Side::Top, .to = Side::Bottom}));
    }
    const Node name = mathOf(i18n("word vectors $X$"));
    page.show(narrow ? columnOf({name, input, panels[0], panels[1], panels[2], working})
                     : gridOf({panels, {working, columnOf({input, name}, {.gap = 6, .centreOn = 0})}},
                              {.columnGap = 22, .rowGap = 64}));

    page.setNumbers(worked);
    page.setCaption(
        i18n("The one vector of %1 is multiplied by three matrices, to give its query, its key and its "
             "value. Every word uses the same three; in a real model, training learns them.",
             tiny.quoted(word)));
    page.setNotes(
        i18n("Nobody writes a token’s query, key and value: they are computed from its vector. The three "
             "matrices are what training learns, and every token uses the same three, so a sentence of any "
             "length can be read. No token has looked at another yet: change one row of X and only that row "
             "of Q, K and V changes. Real models usually add a bias to each product."));
}

void products(Page& page) {
    const Theme& theme = page.theme();
    const Tiny tiny(page, Tiny::Typed::Roles);
    const Table Q = tiny.table(Stage::Query), K = tiny.table(Stage::Key), all = tiny.table(Stage::Products);
    const int query =
        pinnedIn(page, all, {0, page.control(controls::query, {.labels = tiny.words}).index}).y();
    const int best = largestAt(all.values.row(query));

    std::vector<Nodes> rows{
        {textOf(i18n("query of %1", tiny.quoted(query)), {wordSize::label, theme.query, true}),
         enlarged(1.15, vectorOf(Q, query, {.colour = theme.query})),
         {},
         textOf(i18n("score")).aligned(Qt::AlignBottom)}};
    for (int key = 0; key < Tiny::length; ++key)
        rows.push_back(
            {textOf(i18n("key of %1", tiny.quoted(key)), {wordSize::label, theme.key, key == best}),
             enlarged(1.15, vectorOf(K, key, {.colour = theme.key})),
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
    const CellsNode queries = matrixOf(Q, {.cells = {.colour = theme.query}, .columnNames = false});
    const CellsNode keys = matrixOf(tiny.transposedKeys(), {.cells = {.colour = theme.key}});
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
