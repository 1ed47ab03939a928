// The worked example from X to QKᵀ.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/lesson.h"
#include "ui/lessons/self_attention/parts.h"
#include "ui/lessons/self_attention/tiny.h"

#include <numbers>

namespace attnlab::lessons::self_attention {
namespace {

struct Role {
    Stage stage;
    const char* letter;
    const char* command; ///< Typesets in its colour.
    QColor colour;
    QString name;
};

/// One query and every key as arrows.
Node arrowsOf(const Tiny& tiny, int query, int chosenKey) {
    const Vector q = tiny.table(Stage::Query).values.row(query);
    const Matrix K = tiny.table(Stage::Key).values;
    Matrix all(Tiny::length + 1, 2);
    all << K, q;
    const QRectF range = rangeAround(all).adjusted(-0.8, 0.5, 0.9, -0.5);
    return planeOf(range, {{440, 340}, {600, 480}}, [=, words = tiny.words](Plane& plane) {
        const Theme& theme = plane.theme();
        addAxes(plane, range);
        const Vector k = K.row(chosenKey);
        const double from = std::atan2(q[1], q[0]);
        const double turn = std::remainder(std::atan2(k[1], k[0]) - from, 2 * std::numbers::pi);
        plane.wedge({0, 0}, 0.5 * std::min(q.norm(), k.norm()), from, from + turn,
                    {.fill = withAlpha(theme.weight, 0.18)});
        plane.arrow({0, 0}, pointOf(q), {.stroke = theme.query, .width = 6});
        plane.label(i18n("query of %1", inQuotes(words[query])), pointOf(q),
                    {wordSize::label, theme.query, true}, {1, 0.3});
        for (int key = 0; key < Tiny::length; ++key) {
            const QPointF tip = pointOf(K.row(key));
            plane.arrow({0, 0}, tip, {.stroke = theme.key, .width = key == chosenKey ? 5 : 3.0});
            plane.label(columnOf({textOf(i18n("key of %1", inQuotes(words[key])),
                                         {wordSize::note, theme.key, key == chosenKey}),
                                  textOf(i18n("scores %1", plainNumber(q.dot(K.row(key)))),
                                         {wordSize::note, {}, key == chosenKey})},
                                 {.gap = 0}),
                        tip, {tip.x() > 0 ? 1.0 : -1.0, 0});
        }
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
    const QPoint cell = pinnedIn(page, worked, {1, 0});

    const CellsNode input = matrixOf(tiny.X, {.cells = {.colour = theme.muted}, .litRow = cell.y()});
    Nodes cards;
    for (int i = 0; i < 3; ++i) {
        const Role& role = roles[i];
        const CellsNode factor = matrixOf(tiny.W[i], {.cells = {.colour = role.colour, .quiet = true}});
        const CellsNode result =
            matrixOf(tiny.table(role.stage), {.cells = {.colour = role.colour}, .litRow = cell.y()});
        const Node card = cards.emplace_back(
            panelOf(rowOf({titled(QString("$×%1{W^%2}$").arg(role.command, role.letter), factor, role.colour),
                           stepArrow({}, false, role.colour),
                           titled(role.name + QString(" $%1{%2}$").arg(role.command, role.letter),
                                  result.named(role.letter), role.colour)},
                          {.gap = 8, .wraps = false}),
                    {.colour = role.colour, .padding = 12}));
        if (!page.isNarrow())
            page.add(arrow(Anchor(input.cells()).at(0.2 + 0.3 * i, 0), card,
                           {.colour = role.colour, .width = 3, .from = Side::Top, .to = Side::Bottom}));
        if (i == opened)
            for (const Anchor& part :
                 {input.row(cell.y()), factor.column(cell.x()), result.cell(cell.y(), cell.x())})
                page.add(outline(part, theme.text, false, 0));
    }
    const Node working = columnOf(
        {noteOf(i18n("the framed row times the framed column")),
         formulaOf(sumOfProducts(tiny.X.values.row(cell.y()), "",
                                 tiny.W[opened].values.col(cell.x()).transpose(), roles[opened].command) +
                       '=' + plainNumber(worked.values(cell.y(), cell.x())),
                   {20})},
        {.gap = 6});
    const Node name = mathOf(i18n("$X$: a vector for each word"));
    page.show(page.isNarrow() ? columnOf({name, input, cards[0], working, cards[1], cards[2]})
                              : columnOf({rowOf(cards, {.gap = 22}), space(44, 80),
                                          rowOf({name, input, working}, {.gap = 20, .centreOn = 1})},
                                         {.gap = 0}));

    page.setNumbers(worked);
    page.setCaption(
        i18n("The one vector of %1 is multiplied by three matrices, to give its query, its key and its "
             "value. Every word uses the same three, and they are what training learns.",
             tiny.quoted(cell.y())));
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
    const QPoint cell = pinnedIn(page, all, {largestAt(all.values.row(0)), 0});
    const int query = cell.y();
    const int revealed = revealedParts(page, 2);

    std::vector<Nodes> rows{
        {textOf(i18n("query of %1", tiny.quoted(query)), {wordSize::label, theme.query, true}),
         vectorOf(Q, query, {.colour = theme.query}),
         {},
         textOf(i18n("score"))}};
    for (int key = 0; key < Tiny::length; ++key) {
        const bool lit = key == cell.x();
        rows.push_back(
            {textOf(i18n("key of %1", tiny.quoted(key)), {wordSize::label, theme.key, lit}),
             vectorOf(K, key, {.colour = theme.key, .quiet = !lit}),
             formulaOf(sumOfProducts(Q.values.row(query), "\\q", K.values.row(key), "\\k") + '=', {22})
                 .aligned(Qt::AlignRight),
             explains(textOf(plainNumber(all.values(query, key)), {wordSize::token, {}, lit}),
                      pinOf(all, query, key))});
    }
    const CellsNode grid = matrixOf(all, {.litRow = query});
    const bool mirrored = revealed >= 2 && cell.x() != query;
    page.add(outline(grid.cell(query, cell.x()), theme.text, false, 0));
    if (mirrored)
        page.add(outline(grid.cell(cell.x(), query), theme.text, true, 0));
    const Node aside = columnOf({mathOf(i18n("all at once: $\\q{Q}\\k{K^T}$")),
                                 textOf(i18n("rows: queries"), {wordSize::note, theme.query}),
                                 textOf(i18n("columns: keys"), {wordSize::note, theme.key}),
                                 paragraphOf(i18n("dashed: the other way round, which scores %1",
                                                  plainNumber(all.values(cell.x(), query))),
                                             {wordSize::note}, 220, Qt::AlignLeft)
                                     .hidden(!mirrored)},
                                {.gap = 4, .align = Qt::AlignLeft});
    const Node whole = rowOf({grid.named("products"), aside}, {.gap = 16}).hidden(revealed < 1);
    page.show(
        rowOf({arrowsOf(tiny, query, cell.x()),
               columnOf({gridOf(rows, {.columnGap = 12, .rowGap = 6, .firstColumn = Qt::AlignRight}), whole},
                        {.gap = 28, .align = Qt::AlignHCenter})},
              {.gap = 24}));

    const int best = largestAt(all.values.row(query));
    page.setNumbers(all);
    page.setCaption(
        i18n("A score is high where a query and a key are long and point the same way. The query of %1 "
             "agrees best with the key of %2, which scores %3.",
             tiny.quoted(query), tiny.quoted(best), plainNumber(all.values(query, best))));
    page.setNotes(i18n("A dot product is large when two vectors are long and point the same way, zero when "
                       "they are at right angles, and negative when they point apart. One matrix product "
                       "gives all n × n of them at once: rows are queries and columns are keys. If queries "
                       "and keys came from the same matrix, the table would be symmetric. These are not yet "
                       "the attention weights: scaling and softmax come first."));
}

} // namespace attnlab::lessons::self_attention
