// The worked example from X to Q, K and V.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/enlarged.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/lesson.h"
#include "ui/lessons/self_attention/role_cells.h"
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

/// One row times one column, a term on each line.
Node rowTimesColumn(const Vector& row, const Vector& column, const Role& role) {
    std::vector<Nodes> terms;
    for (int i = 0; i < row.size(); ++i)
        terms.push_back({i > 0 ? formulaOf("+", {26}) : Node(), formulaOf(factorText(row[i]), {26}),
                         formulaOf("×", {26}),
                         formulaOf(QString("%1{%2}").arg(role.command, factorText(column[i])), {26})});
    const Node result = chipOf(plainNumber(row.dot(column)), {role.colour, true});
    return panelOf(columnOf({textOf(i18n("row × column"), {wordSize::label, {}, true}),
                             gridOf(terms, {.columnGap = 10, .rowGap = 10}),
                             rowOf({formulaOf("=", {26}), result}, {.gap = 10, .wraps = false})},
                            {.gap = 12}));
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
    const bool narrow = page.isNarrow();

    const CellsNode input = roleMatrixOf(tiny.X, {.colour = theme.muted, .rowNames = true});
    page.add(outline(input.row(cell.y()), theme.text, false, 0));
    const Node working = rowTimesColumn(tiny.X.values.row(cell.y()),
                                        tiny.W[opened].values.col(cell.x()).transpose(), roles[opened]);
    std::vector<Nodes> rows;
    for (int i = 0; i < 3; ++i) {
        const Role& role = roles[i];
        const CellsNode factor = roleMatrixOf(tiny.W[i], {.colour = role.colour, .cell = {42, 33}});
        const CellsNode result =
            roleMatrixOf(tiny.table(role.stage), {.colour = role.colour, .cell = {42, 36}, .rowNames = true});
        const Node times = formulaOf(QString("×\\,%1{W^%2}").arg(role.command, role.letter), {28});
        const Node name = columnOf(
            {formulaOf(role.letter, {34, role.colour}), textOf(role.name, {wordSize::label, role.colour})},
            {.gap = 0});
        rows.push_back({times, factor, signOf("="), result.named(role.letter), name});
        if (i == opened) {
            page.add(outline(factor.column(cell.x()), theme.text, false, 0));
            page.add(outline(result.cell(cell.y(), cell.x()), theme.text, false, 0));
        }
        if (!narrow)
            page.add(arrow(input.cells().at(1.03, 0.5), times,
                           {.colour = role.colour, .width = 3, .from = Side::Right, .to = Side::Left}));
    }
    const Node words = columnOf({mathOf(i18n("word vectors $X$"), {wordSize::token}), enlarged(1.15, input)},
                                {.gap = 8, .align = Qt::AlignRight, .centreOn = 1});
    const Node products = gridOf(rows, {.columnGap = 14, .rowGap = 22});
    page.show(narrow ? columnOf({words, products, working})
                     : rowOf({words, space(70, 90), products, space(34), working.aligned(Qt::AlignTop)},
                             {.gap = 0}));

    page.setNumbers(worked);
    page.setCaption(
        i18n("The one vector of %1 is multiplied by three matrices, to give its query, its key and its "
             "value. Every word uses the same three; in a real model, training learns them.",
             tiny.quoted(cell.y())));
    page.setNotes(
        i18n("Nobody writes a token’s query, key and value: they are computed from its vector. The three "
             "matrices are what training learns, and every token uses the same three, so a sentence of any "
             "length can be read. No token has looked at another yet: change one row of X and only that row "
             "of Q, K and V changes. Real models usually add a bias to each product."));
}

} // namespace attnlab::lessons::self_attention
