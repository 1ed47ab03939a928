// The worked example as one formula, and the lesson on one page.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/lesson.h"
#include "ui/lessons/self_attention/parts.h"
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
                        {.cells = {.colour = colour}, .rowNames = named, .columnNames = false});
    };
    const auto values = [&] { return titled("$V$", cells(Stage::Value, theme.value, false), theme.value); };
    const Node inner =
        rowOf({formulaOf(R"(\w{\text{softmax}})", {narrow ? 22 : 32}), formulaOf("(", {56}),
               titled("$Q$", cells(Stage::Query, theme.query, false), theme.query), signOf("×"),
               titled("$K^T$",
                      matrixOf(tiny.transposedKeys(), {.cells = {.colour = theme.key}, .columnNames = false}),
                      theme.key),
               formulaOf(R"(÷\sqrt{2})", {narrow ? 22 : 32}), formulaOf(")", {56})},
              {.gap = narrow ? 4.0 : 14.0, .centreOn = 3, .wraps = false});
    const CellsNode weights = matrixOf(tiny.table(Stage::Weights), {.cells = {.decimals = 3}});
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
        page.add(arrow(Anchor(inner).at(0.5, 1.06), Anchor(shares).at(0.5, 0),
                       {.colour = theme.weight, .width = 2.5, .from = Side::Bottom, .to = Side::Top}));
        page.show(
            columnOf({wholeFormula(36), gridOf({{sign("="), inner, sign("×"), values()},
                                                {sign("="), shares, sign("×"), values(), sign("="), output}},
                                               {.columnGap = 22, .rowGap = 46})},
                     {.gap = 22, .align = Qt::AlignHCenter}));
    }

    page.setNumbers(tiny.table(Stage::HeadOutput));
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
    const auto vector = [&](Stage stage, int row, const QColor& colour) {
        return vectorOf(tiny.table(stage), row, {.colour = colour});
    };
    std::vector<Nodes> roles{
        {formulaOf(R"(\q{q} = x\q{W^Q})", {20}), space(26), {}, formulaOf(R"(\k{k} = x\k{W^K})", {20})}};
    const Node asking = vector(Stage::Query, query, theme.query);
    std::vector<Nodes> scored{{formulaOf(R"(\q{q}·\k{k}/\sqrt{2})", {24})}};
    std::vector<Nodes> weighed{{textOf(i18n("weight"), {wordSize::label, theme.weight})}};
    std::vector<Nodes> blended{{{}, formulaOf(R"(\v{v} = x\v{W^V})", {20})}};
    for (int key = 0; key < Tiny::length; ++key) {
        const Node word = textOf(tiny.words[key], {wordSize::label, theme.key});
        roles.push_back(
            {key == 1 ? asking
             : key == 0
                 ? textOf(tiny.words[query], {wordSize::label, theme.query, true}).aligned(Qt::AlignBottom)
                 : Node(),
             {},
             word,
             vector(Stage::Key, key, theme.key)});
        page.add(
            arrow(asking, word, {.colour = theme.query, .width = 2, .from = Side::Right, .to = Side::Left}));
        scored.push_back({numberOf(scores, query, key, 2, {wordSize::token})});
        weighed.push_back({numberOf(weights, query, key, 2, {wordSize::token, theme.weight, true}),
                           weightBarOf(weights.values(query, key), 70, 24)});
        blended.push_back({signOf("×"), vector(Stage::Value, key, theme.value)});
    }
    const Node output = vector(Stage::HeadOutput, query, theme.value);
    for (int key = 0; key < Tiny::length; ++key)
        page.add(arrow(blended[key + 1][1], output,
                       {.colour = withAlpha(theme.value, 0.45),
                        .width = 1 + 22.0 * weights.values(query, key),
                        .head = false,
                        .from = Side::Right,
                        .to = Side::Left}));
    // Rows of one height keep a word on one line through all four stages.
    const auto lined = [](std::vector<Nodes> rows) {
        for (Nodes& row : rows)
            row.back() = atLeast({0, 64}, row.back());
        return gridOf(rows, {.columnGap = 10, .rowGap = 0});
    };
    const auto stage = [&](const QString& name, const Node& picture) {
        return columnOf({textOf(name, {wordSize::token, {}, true}), panelOf(picture, {.padding = 10})},
                        {.gap = 10, .centreOn = 1});
    };
    const Node result = columnOf(
        {space(64), paragraphOf(i18n("their sum"), {wordSize::label, {}, true}, 150), output}, {.gap = 6});
    page.show(columnOf(
        {rowOf({stage(i18n("1 Project"), lined(roles)), stepArrow(), stage(i18n("2 Score"), lined(scored)),
                stepArrow(), stage("3 Softmax", lined(weighed)), space(4),
                stage(i18n("4 Blend"), rowOf({lined(blended), result}, {.gap = 36, .wraps = false}))},
               {.gap = 6}),
         wholeFormula(page.isNarrow() ? 24 : 38)},
        {.gap = 40, .align = Qt::AlignHCenter}));
    page.setNumbers(weights);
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
