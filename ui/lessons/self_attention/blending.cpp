// The worked example from the weights to the output.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/controls.h"
#include "ui/lessons/self_attention/lesson.h"
#include "ui/lessons/self_attention/parts.h"
#include "ui/lessons/self_attention/role_cells.h"
#include "ui/lessons/self_attention/tiny.h"

namespace attnlab::lessons::self_attention {
namespace {

RoleStyle valueStyle(const Theme& theme) {
    return {.colour = theme.value, .cell = {54, 40}};
}

/// Weights times values, and their sum under the values. Returns the grid's rows: the weights are column 1.
std::vector<Nodes> weightedSumOf(const Theme& theme, const Table& V, const QStringList& words, double zoom,
                                 const std::function<Node(int key)>& weightOf, const Node& output) {
    std::vector<Nodes> rows;
    for (int key = 0; key < Tiny::length; ++key)
        rows.push_back({key > 0 ? signOf("+") : Node(), weightOf(key), signOf("×"),
                        enlarged(zoom, roleVectorOf(V, key, valueStyle(theme))),
                        textOf(words[key], {wordSize::label, theme.value}).aligned(Qt::AlignLeft)});
    rows.push_back({{},
                    {},
                    signOf("="),
                    enlarged(zoom, output),
                    textOf(i18n("output"), {wordSize::label, {}, true}).aligned(Qt::AlignLeft)});
    return rows;
}

} // namespace

void blending(Page& page) {
    const Theme& theme = page.theme();
    const Tiny tiny(page, Tiny::Typed::Roles);
    const int query = page.control(controls::query, {.labels = tiny.words}).index;
    const Table weights = tiny.table(Stage::Weights), V = tiny.table(Stage::Value),
                Z = tiny.table(Stage::HeadOutput);
    const int best = largestAt(weights.values.row(query));

    Blend blend{V, tiny.words, weights.values.row(query), i18n("output")};
    for (int key = 0; key < Tiny::length; ++key)
        blend.shares.push_back(numberOf(weights, query, key, 2, {wordSize::number, theme.weight, true}));
    std::vector<Nodes> rows = weightedSumOf(
        theme, V, tiny.words, 1.25,
        [&](int key) {
            return numberOf(weights, query, key, 2, {30, theme.weight, key == best});
        },
        roleVectorOf(Z, query, valueStyle(theme)));
    rows.insert(rows.begin(), Nodes{{},
                                    textOf(i18n("weight"), {wordSize::label, theme.weight}),
                                    {},
                                    roleName(theme, Stage::Value)});
    const Node sum = gridOf(rows, {.columnGap = 12, .rowGap = 14});
    page.show(rowOf({sum, triangleOf(blend, rangeAround(V.values), {{420, 340}, {680, 560}})}, {.gap = 40}));

    page.setNumbers(Z);
    page.addFootnote(i18n("numbers are rounded"));
    page.setHint(i18n("Drag a corner, or click a value to change it"));
    page.setCaption(
        i18n("Each value pulls the output of %1 towards itself, as hard as its weight says: %2 pulls "
             "hardest, with %3. The output always lies within the triangle.",
             tiny.quoted(query), tiny.quoted(best), formatNumber(weights.values(query, best), 2)));
    page.setNotes(i18n("The weights are positive and sum to 1, so each output is a weighted average of the "
                       "values, and lies between them. Z "
                       "has a row for each token, as X had, but each row now holds something of the whole "
                       "sentence. That completes the formula: Attention(Q, K, V) = softmax(QKᵀ / √dₖ) V."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const Tiny tiny(page, Tiny::Typed::Roles);
    const Table V = tiny.table(Stage::Value);
    const Table newV =
        page.editable(controls::newV, keepsFirstDefaults(page) ? Matrix{{4, 2}, {-3, 0}, {1, -4}}
                                                               : Matrix{{-3, 0}, {2, -1}, {1, 3}});
    page.addFootnote(i18n("numbers are rounded"));

    const bool answered =
        page.ask(i18n("Q and K stay as they were, and every number of V is replaced. What happens to the "
                      "weights of %1, and to its output?",
                      tiny.quoted(0)),
                 i18n("No. The weights come from Q and K alone, so not one of them moves. Only the output "
                      "changes: the same shares are taken of different values."));
    AttendInput changed{.Q = tiny.table(Stage::Query).values.cast<double>(),
                        .K = tiny.table(Stage::Key).values.cast<double>(),
                        .V = newV.values.cast<double>()};
    for (const QString& word : tiny.words)
        changed.tokens.push_back(word.toStdString());

    const auto side = [&](const QString& heading, const QColor& colour, const Table& values,
                          const TracePtr& trace) {
        const Table weights = trace ? page.table(trace, {Kind::Encoder, Stage::Weights}) : Table{};
        Blend blend{values, tiny.words, trace ? Vector(weights.values.row(0)) : Vector(), i18n("output")};
        const TextStyle style{wordSize::label, theme.weight, true};
        for (int key = 0; key < Tiny::length; ++key)
            blend.shares.push_back(trace ? numberOf(weights, 0, key, 2, style) : textOf("?", style));
        return columnOf({textOf(heading, {wordSize::token, colour, true}),
                         triangleOf(blend, rangeAround(values.values).adjusted(-0.5, -0.3, 1.5, 0.2),
                                    {{460, 340}, {580, 460}})},
                        {.gap = 4});
    };
    page.show(
        rowOf({side(i18n("old V"), theme.muted, V, tiny.trace),
               side(i18n("new V, same Q and K"), theme.changed, newV, answered ? traceOf(changed) : nullptr)},
              {.gap = 40, .align = Qt::AlignTop}));
    page.setHint(i18n("Drag a corner to change that value"));
    page.setNotes(
        i18n("Attention keeps two things apart: where to read, which Q and K decide, and what is read, which "
             "V holds. So a heatmap of weights tells only half the story: a large weight on a value near "
             "zero passes on almost nothing. In a deep model a change to one layer’s V does reach the "
             "weights of later layers, because their Q and K are made from this layer’s output."));
}

} // namespace attnlab::lessons::self_attention
