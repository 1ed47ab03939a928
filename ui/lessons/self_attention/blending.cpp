// The worked example from the weights to the output.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/controls.h"
#include "ui/lessons/self_attention/lesson.h"
#include "ui/lessons/self_attention/parts.h"
#include "ui/lessons/self_attention/tiny.h"

namespace attnlab::lessons::self_attention {

void blending(Page& page) {
    const Theme& theme = page.theme();
    const Tiny tiny(page, Tiny::Typed::Roles);
    const int query = page.control(controls::query, {.labels = tiny.words}).index;
    const Table weights = tiny.table(Stage::Weights), V = tiny.table(Stage::Value),
                Z = tiny.table(Stage::HeadOutput);
    const int best = largestAt(weights.values.row(query));
    const auto nameOfOutput = [&](int token) { return i18n("output of %1", tiny.quoted(token)); };

    std::vector<Nodes> rows{
        {{}, textOf(i18n("weight"), {wordSize::label, theme.weight}), {}, roleName(theme, Stage::Value)}};
    Blend blend{V, tiny.words, weights.values.row(query), nameOfOutput(query)};
    for (int key = 0; key < Tiny::length; ++key) {
        rows.push_back(
            {key > 0 ? signOf("+") : Node(),
             numberOf(weights, query, key, 2, {30, theme.weight, key == best}), signOf("×"),
             enlarged(1.25, vectorOf(V, key, {.colour = theme.value, .quiet = key != best})),
             textOf(tiny.words[key], {wordSize::token, theme.value, key == best}).aligned(Qt::AlignLeft)});
        if (key != query)
            blend.otherOutputs.emplace_back(nameOfOutput(key), Z.values.row(key));
    }
    const Node output = enlarged(1.25, vectorOf(Z, query, {.colour = theme.value}));
    const Node sum = columnOf(
        {gridOf(rows, {.columnGap = 12, .rowGap = 12}),
         rowOf({signOf("="), columnOf({output, textOf(blend.outputName, {wordSize::label, {}, true})},
                                      {.gap = 6, .centreOn = 0})},
               {.gap = 14, .wraps = false})},
        {.gap = 22});
    page.show(rowOf({sum, triangleOf(blend, rangeAround(V.values), {{420, 340}, {680, 560}})}, {.gap = 40}));

    page.setNumbers(Z);
    page.setHint(i18n("Drag a corner, or click a value to change it"));
    page.setCaption(
        i18n("Each value pulls the output of %1 towards itself, as hard as its weight says: %2 pulls "
             "hardest, with %3. A blend can never leave the triangle.",
             tiny.quoted(query), tiny.quoted(best), formatPercent(weights.values(query, best))));
    page.setNotes(i18n("The weights are positive and sum to 1, so each output is a weighted average of the "
                       "values, and lies between them. The small rings are the other two tokens’ outputs. Z "
                       "has a row for each token, as X had, but each row now holds something of the whole "
                       "sentence. That completes the formula: Attention(Q, K, V) = softmax(QKᵀ / √dₖ) V."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const Tiny tiny(page, Tiny::Typed::Roles);
    const Table weights = tiny.table(Stage::Weights), V = tiny.table(Stage::Value);
    Table newV = page.editable(controls::newV, Matrix{{4, 2}, {-3, 0}, {1, -4}});

    const bool answered =
        page.ask(i18n("Q and K stay as they were, and every number of V is replaced. What happens to the "
                      "weights, and to the output?"),
                 i18n("No. The weights come from Q and K alone, so not one of them moves. Only the output "
                      "changes: the same shares are taken of different values."));
    AttendInput changed{.Q = tiny.table(Stage::Query).values.cast<double>(),
                        .K = tiny.table(Stage::Key).values.cast<double>(),
                        .V = newV.values.cast<double>()};
    for (const QString& word : tiny.words)
        changed.tokens.push_back(word.toStdString());

    Matrix corners(2 * Tiny::length, 2);
    corners << V.values, newV.values;
    const auto side = [&](const QString& heading, const QColor& colour, const Table& values,
                          const TracePtr& trace) {
        Blend blend{values, tiny.words, {}, i18n("output")};
        if (trace)
            blend.weights = trace->row({Kind::Encoder, Stage::Weights}, 0);
        const Node output = trace ? vectorOf(page.table(trace, {Kind::Encoder, Stage::HeadOutput}), 0,
                                             {.colour = theme.value})
                                  : blockOf("?", theme.value, {.size = {100, 40}, .dashed = true});
        const auto named = [&](Node vector, const QString& name, const QColor& ink) {
            return columnOf({std::move(vector), textOf(name, {wordSize::note, ink})}, {.gap = 2});
        };
        Nodes numbers;
        for (int key = 0; key < Tiny::length; ++key)
            numbers.push_back(named(vectorOf(values, key, {.colour = theme.value, .quiet = true}),
                                    tiny.words[key], theme.value));
        numbers.push_back(named(output, i18n("output"), theme.text));
        return panelOf(columnOf({textOf(heading, {wordSize::token, colour, true}),
                                 triangleOf(blend, rangeAround(corners), {{340, 300}, {420, 400}}),
                                 rowOf(numbers, {.gap = 10, .wraps = false})},
                                {.gap = 6, .align = Qt::AlignHCenter}),
                       {.padding = 10});
    };
    const Node before = side(i18n("with the old V"), theme.muted, V, tiny.trace);
    const Node after = side(i18n("with a new V"), theme.changed, newV, answered ? traceOf(changed) : nullptr);
    const Node shared = titled(i18n("weights"), matrixOf(weights, {.cells = {.decimals = 2}, .litRow = 0}),
                               theme.weight, answered ? i18n("from Q and K alone") : " ");
    page.show(rowOf({before, stepArrow({}, true, theme.weight), shared,
                     stepArrow(answered ? "=" : "?", false, theme.weight), after},
                    {.gap = 6}));
    page.setNotes(
        i18n("Attention keeps two things apart: where to read, which Q and K decide, and what is read, which "
             "V holds. So a heatmap of weights tells only half the story: a large weight on a value near "
             "zero passes on almost nothing. In a deep model a change to one layer’s V does reach the "
             "weights of later layers, because their Q and K are made from this layer’s output."));
}

} // namespace attnlab::lessons::self_attention
