// The worked example as one formula, and the lesson on one page.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/lesson.h"
#include "ui/lessons/self_attention/parts.h"
#include "ui/lessons/self_attention/role_cells.h"
#include "ui/lessons/self_attention/tiny.h"

namespace attnlab::lessons::self_attention {
namespace {

Node wholeFormula(int size) {
    return formulaOf(
        R"(\text{Attention}(\q{Q},\k{K},\v{V}) = \w{\text{softmax}}(\q{Q}\k{K^T}/\sqrt{d_k})\,\v{V})",
        {size});
}

} // namespace

void formula(Page& page) {
    const Theme& theme = page.theme();
    const Tiny tiny(page, Tiny::Typed::Roles);
    const bool narrow = page.isNarrow();
    const auto cells = [&](Stage stage, const QColor& colour, bool named) -> Node {
        return matrixOf(tiny.table(stage),
                        {.cells = evenly(colour), .rowNames = named, .columnNames = false});
    };
    const auto values = [&] { return titled("$V$", cells(Stage::Value, theme.value, false), theme.value); };
    const Node inner = rowOf(
        {formulaOf(R"(\w{\text{softmax}})", {narrow ? 22 : 32}), formulaOf("(", {56}),
         titled("$Q$", cells(Stage::Query, theme.query, false), theme.query), signOf("×"),
         titled("$K^T$", matrixOf(tiny.transposedKeys(), {.cells = evenly(theme.key), .columnNames = false}),
                theme.key),
         columnOf({formulaOf(R"(÷\sqrt{2})", {narrow ? 22 : 32}),
                   narrow ? Node() : mathOf(i18n("$d_k$ = 2 numbers"), {wordSize::note, theme.muted}),
                   narrow ? Node() : textOf(i18n("in a key"), {wordSize::note, theme.muted})},
                  {.gap = 0, .centreOn = 0}),
         formulaOf(")", {56})},
        {.gap = narrow ? 4.0 : 14.0, .centreOn = 3, .wraps = false});
    const CellsNode weights = matrixOf(tiny.table(Stage::Weights), {.cells = {.decimals = 2}});
    const Node name = columnOf({textOf(i18n("weights"), {wordSize::token, theme.weight, true}),
                                noteOf(i18n("rows: queries")), noteOf(i18n("columns: keys"))},
                               {.gap = 0});
    const Node shares = rowOf({name, weights}, {.gap = 20, .centreOn = 1, .wraps = false});
    const Node output = titled(i18n("output"), cells(Stage::HeadOutput, theme.value, true), theme.value);
    if (narrow) {
        page.show(columnOf({wholeFormula(24), inner, stepArrow(), shares,
                            rowOf({signOf("×"), values(), signOf("="), output})}));
    } else {
        // Level with the cells, which stand under headings.
        const auto sign = [](const char* tex) { return columnOf({space(36), signOf(tex)}, {.gap = 0}); };
        page.add(bracket(inner, Side::Bottom, theme.weight));
        page.add(arrow(Anchor([inner, name] {
                           return QRectF(name->box().center().x(), inner->box().bottom() + 8, 0.1, 0.1);
                       }),
                       Anchor(name).at(0.5, 0),
                       {.colour = theme.weight, .width = 2.5, .from = Side::Bottom, .to = Side::Top}));
        page.show(
            columnOf({wholeFormula(36), gridOf({{sign("="), inner, sign("×"), values()},
                                                {sign("="), shares, sign("×"), values(), sign("="), output}},
                                               {.columnGap = 22, .rowGap = 46})},
                     {.gap = 22, .align = Qt::AlignHCenter}));
    }

    page.setNumbers(tiny.table(Stage::HeadOutput));
    page.addFootnote(i18n("numbers are rounded"));
    page.setCaption(
        i18n("Read it from the inside out: score every query against every key, scale down, turn each row "
             "into weights, and blend the values. All the words are done at once."));
    page.setNotes(i18n(
        "This is equation 1 of “Attention Is All You Need”. For n tokens, Q and K are n × dₖ, so QKᵀ and "
        "the weights are n × n, and the output has the shape of V. There is no loop over the words, only "
        "two matrix products and a softmax. Nothing in this formula is learned: the learning is in the "
        "three matrices that make Q, K and V."));
}

void recap(Page& page) {
    const Theme& theme = page.theme();
    const Tiny tiny(page, Tiny::Typed::Roles);
    const Table weights = tiny.table(Stage::Weights), scores = tiny.table(Stage::Scores);
    constexpr int query = 0;
    constexpr QSizeF cell(40, 32);
    const auto projection = [](const char* tex, const QColor& colour) {
        return blockOf(tex, colour, {.size = {136, 40}, .textSize = wordSize::number});
    };
    const Nodes projections{projection("$q = xW^Q$", theme.query), projection("$k = xW^K$", theme.key),
                            projection("$v = xW^V$", theme.value)};
    const CellsNode X = roleMatrixOf(tiny.X, {.colour = theme.muted, .cell = {36, 32}, .rowNames = true});
    const CellsNode q = roleVectorOf(tiny.table(Stage::Query), query,
                                     {.colour = theme.query, .cell = cell, .rowNames = true});
    const CellsNode K =
        roleMatrixOf(tiny.table(Stage::Key), {.colour = theme.key, .cell = cell, .rowNames = true});
    const CellsNode V =
        roleMatrixOf(tiny.table(Stage::Value), {.colour = theme.value, .cell = cell, .rowNames = true});
    std::vector<Nodes> scored, weighed;
    for (int key = 0; key < Tiny::length; ++key) {
        scored.push_back({atLeast({0, cell.height()}, numberOf(scores, query, key, 2))});
        weighed.push_back({atLeast({0, cell.height()},
                                   numberOf(weights, query, key, 2, {wordSize::label, theme.weight, true})),
                           weightBarOf(weights.values(query, key), 56, 20)});
    }
    const Node scoring =
        panelOf(gridOf(scored, {.rowGap = 0, .firstColumn = Qt::AlignRight}), {.padding = 8});
    const Node weighing = panelOf(gridOf(weighed, {.columnGap = 6, .rowGap = 0}), {.padding = 8});
    const Node blend =
        roleVectorOf(tiny.table(Stage::HeadOutput), query, {.colour = theme.value, .cell = {54, 44}});
    const Node output =
        columnOf({textOf(i18n("output of %1", tiny.quoted(query)), {wordSize::note, theme.value, true}),
                  blend, space(22)},
                 {.gap = 2});
    const auto heading = [](const QString& name, const Node& how) {
        return columnOf({textOf(name, {24, {}, true}), atLeast({0, 34}, how)}, {.gap = 0});
    };
    const Nodes headings{heading(i18n("1 Project"), noteOf(i18n("three matrices"))),
                         heading(i18n("2 Score"), formulaOf(R"(\q{q}·\k{k}/\sqrt{2})", {20})),
                         heading("3 Softmax", noteOf(i18n("weights"))),
                         heading(i18n("4 Blend"), noteOf(i18n("weights × values")))};
    const Node words = columnOf({mathOf(i18n("word vectors $x$"), {wordSize::note}), X, space(22)},
                                {.gap = 2, .align = Qt::AlignRight});
    if (page.isNarrow()) {
        page.show(columnOf({words, headings[0],
                            gridOf({{projections[0], q}, {projections[1], K}, {projections[2], V}}),
                            gridOf({{headings[1], headings[2], headings[3]}, {scoring, weighing, output}}),
                            wholeFormula(24)}));
    } else {
        const auto projected = [&](int role, const Node& cells) {
            return rowOf({projections[role], atLeast({156, 0}, cells.aligned(Qt::AlignRight))}, {.gap = 8});
        };
        page.show(columnOf({gridOf({{{}, headings[0], headings[1], headings[2], headings[3]},
                                    {{}, projected(0, q)},
                                    {words, projected(1, K), scoring, weighing, output},
                                    {{}, projected(2, V)}},
                                   {.columnGap = 46, .rowGap = 10}),
                            wholeFormula(32)},
                           {.gap = 20, .align = Qt::AlignHCenter}));
        const auto flow = [&](const Anchor& from, const Anchor& to, const QColor& colour,
                              Side arrives = Side::Left) {
            page.add(arrow(from, to, {.colour = colour, .width = 2.5, .from = Side::Right, .to = arrives}));
        };
        for (const Node& block : projections)
            flow(X, block, theme.muted);
        flow(q, scoring, theme.query, Side::Top);
        flow(K, scoring, theme.key);
        flow(scoring, weighing, theme.muted);
        flow(weighing, blend, theme.weight);
        flow(V, blend, theme.value, Side::Bottom);
    }
    page.setNumbers(weights);
    page.addFootnote(i18n("numbers are rounded"));
    page.setCaption(
        i18n("The query of %1 scores every key, and its weights blend the values. But all that it "
             "reads is averaged into one vector. Next: multi-head attention keeps findings apart.",
             tiny.quoted(query)));
    page.setNotes(
        i18n("Ask the room to say the formula from the four stages. Every other word goes the same way at "
             "the same time, with its own query. Then think of the verb: it wants its subject and its "
             "object, but their values would be averaged, and which was which would be lost."));
}

} // namespace attnlab::lessons::self_attention
