// The worked example as one formula, and the lesson on one page.

#include "ui/lessons/common/recap.h"
#include "ui/lessons/self_attention/lesson.h"
#include "ui/lessons/self_attention/parts.h"
#include "ui/lessons/self_attention/tiny.h"

namespace attnlab::lessons::self_attention {
namespace {

/// A piece of the formula. One with no picture only joins the others.
struct Symbol {
    QString tex;
    QColor colour;
    Node picture;
    QString name;
    QString meaning;
};

Table transposedKeys(const Tiny& tiny) {
    const Table K = tiny.table(Stage::Key);
    Table turned{K.values.transpose()};
    turned.store = [store = K.store](Scene& scene, int row, int column, double value) {
        store(scene, column, row, value);
    };
    return turned;
}

} // namespace

void formula(Page& page) {
    const Theme& theme = page.theme();
    const Tiny tiny(page, Tiny::Typed::Roles);
    const auto cells = [&](Stage stage, const QColor& colour, int decimals, bool named = false) -> Node {
        return matrixOf(
            tiny.table(stage),
            {.cells = {.colour = colour, .decimals = decimals}, .rowNames = named, .columnNames = false});
    };
    const std::vector<Symbol> symbols{
        {R"(\text{Attention}(Q,K,V))", theme.muted, cells(Stage::HeadOutput, theme.muted, 1, true),
         i18n("output"), i18n("a new vector\nfor each word")},
        {"="},
        {R"(\w{\text{softmax}})", theme.weight, cells(Stage::Weights, {}, 2), i18n("weights"),
         i18n("who reads whom,\nand how much")},
        {"("},
        {R"(\q{Q})", theme.query, cells(Stage::Query, theme.query, 1), i18n("queries"),
         i18n("what words\nlook for")},
        {R"(\k{K^T})", theme.key, matrixOf(transposedKeys(tiny), {.cells = {.colour = theme.key}}),
         i18n("keys"), i18n("what they are,\none to a column")},
        {"/"},
        {R"(\sqrt{d_k})", theme.muted, formulaOf(R"(\sqrt{2})", {34}), i18n("scaling"),
         i18n("a key has\n2 numbers")},
        {")"},
        {R"(\v{V})", theme.value, cells(Stage::Value, theme.value, 1), i18n("values"),
         i18n("what they\npass on")}};

    const bool narrow = page.isNarrow();
    Nodes line;
    Nodes cards;
    for (const Symbol& symbol : symbols) {
        const Node written = line.emplace_back(formulaOf(symbol.tex, {narrow ? 32 : 44}));
        if (!symbol.picture)
            continue;
        const Node card = cards.emplace_back(panelOf(
            columnOf({textOf(symbol.name, {wordSize::label, symbol.colour, true}),
                      atLeast({0, 124}, symbol.picture), paragraphOf(symbol.meaning, {wordSize::note})},
                     {.gap = 8, .align = Qt::AlignHCenter}),
            {.colour = symbol.colour, .padding = 10}));
        if (!narrow)
            page.add(funnel(written, card, symbol.colour));
    }
    const Node whole = rowOf(line, {.gap = narrow ? 4.0 : 12.0, .wraps = false});
    page.show(narrow ? columnOf({whole, flowOf(cards)})
                     : columnOf({whole, space(50, 100), rowOf(cards, {.gap = 14})},
                                {.gap = 0, .align = Qt::AlignHCenter}));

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
    const Table weights = tiny.table(Stage::Weights);
    std::array<Nodes, 2> words;
    for (Nodes& line : words)
        for (const QString& word : tiny.words)
            line.push_back(textOf(word));
    linkAllPairs(page, words[1], words[0], 0.7);
    const Node pairs = columnOf({rowOf(words[0], {.gap = 16, .wraps = false}), space(90),
                                 rowOf(words[1], {.gap = 16, .wraps = false})},
                                {.gap = 0});

    std::vector<Nodes> roles;
    for (const auto& [stage, colour] :
         {std::pair(Stage::Query, theme.query), {Stage::Key, theme.key}, {Stage::Value, theme.value}})
        roles.push_back({roleName(theme, stage), vectorOf(tiny.table(stage), 0, {.colour = colour})});
    const CellsNode shares = matrixOf(weights, {.cells = {.decimals = 2}, .columnNames = false});
    constexpr int verb = 1;
    page.add(outline(shares.row(verb), theme.text, false, 0));
    const Table V = tiny.table(Stage::Value);
    const Blend blend{.values = V, .weights = weights.values.row(0), .labelled = false};

    page.show(recapOf(
        theme,
        {{i18n("All pairs at once"), pairs, i18n("Every word reads every word, through one link.")},
         {i18n("Q, K and V"), gridOf(roles, {.columnGap = 10, .rowGap = 10, .firstColumn = Qt::AlignRight}),
          i18n("Three learned matrices give each word three roles.")},
         {i18n("Softmax"), shares, i18n("Query · key, scaled, then softmax along each row.")},
         {i18n("Weighted sum"), triangleOf(blend, rangeAround(V.values), {{200, 170}, {220, 190}}),
          i18n("A word’s new vector is a blend of the values.")}}));
    page.setNumbers(weights);
    page.setCaption(i18n("But a word has only one row of weights, so it can look for only one thing: %1 "
                         "can’t ask separately who chases and who is chased. Next: multi-head attention.",
                         tiny.quoted(verb)));
    page.setNotes(
        i18n("Ask the room to say the formula from these four pictures. Then look at the middle row of the "
             "weights: the verb wants its subject and its object, and can only split one whole between "
             "them. Their values are averaged, and which was which is lost."));
}

} // namespace attnlab::lessons::self_attention
