// The residual path.

#include "core/math/embedding.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/encoder/controls.h"
#include "ui/lessons/encoder/lesson.h"
#include "ui/lessons/encoder/parts.h"
#include "ui/lessons/seq2seq/parts.h"

namespace attnlab::lessons::encoder {
namespace {

/// The token with the longest update, leaving out the full stop and the end token.
int mostUpdated(const Stack& stack, int layer) {
    const Matrix update = stack.trace->matrix({Kind::Encoder, Stage::AttentionOutput, layer});
    return largestAt(update.topRows(std::max(1, stack.length() - 2)).rowwise().norm().transpose());
}

/// A vector, an update and their sum, with true lengths and angles. With the residual `cut`, only the update
/// goes on.
Node triangleOf(const Vector& input, const Vector& update, bool cut) {
    // Two vectors and their sum lie in one plane.
    const double along = std::clamp(cosine(input, update), -1.0F, 1.0F);
    const QPointF x(input.norm(), 0);
    const QPointF u = update.norm() * QPointF(along, std::sqrt(1 - along * along));
    const QRectF extent = QPolygonF({{0, 0}, x, x + u, cut ? u : x}).boundingRect();
    const double margin = 0.14 * std::max(extent.width(), extent.height());
    return planeOf(
        extent.adjusted(-margin / 2, -margin, margin, margin), {{340, 200}, {600, 330}}, [=](Plane& plane) {
            const Theme& theme = plane.theme();
            const QPointF start = cut ? QPointF() : x;
            if (!cut)
                plane.polygon({{}, x, x + u}, {.fill = theme.tint(theme.weight, 0.07)});
            plane.arrow({}, x,
                        {.stroke = cut ? theme.rule : encoderColour(theme), .width = 6, .dashed = cut});
            plane.arrow(start, start + u, {.stroke = theme.weight, .width = 4});
            plane.label(formulaOf("x", {30, cut ? theme.muted : encoderColour(theme)}), x / 2, {0, -1});
            plane.label(formulaOf("Δ", {30, theme.weight}), start + u / 2, {1, 0});
            if (!cut) {
                plane.arrow({}, x + u, {.stroke = theme.text, .width = 4});
                plane.label(formulaOf("x + Δ"), (x + u) / 2, {-1, 1});
            }
        });
}

/// The main path, and the side road through attention.
Node pathOf(Page& page, const Token& token, bool cut) {
    const Theme& theme = page.theme();
    const QColor colour = encoderColour(theme);
    const Node input = blockOf("$x$", colour, {.size = {64, 54}, .solid = true, .textSize = 30});
    const Node attention = blockOf(i18n("self-attention"), theme.weight, {.size = {200, 60}});
    const Node plus = ringOf("+");
    const Node sum = blockOf(cut ? "$Δ$" : "$x + Δ$", cut ? theme.weight : theme.text,
                             {.size = {104, 54}, .textSize = 30});
    const Node name = textOf(cut ? i18n("the path is cut") : i18n("residual connection"),
                             {wordSize::label, cut ? theme.changed : colour, true});
    using enum LinkStyle::Route;
    page.add(arrow(input, plus,
                   {.colour = cut ? theme.rule : colour,
                    .width = 9,
                    .dashed = cut,
                    .from = Side::Right,
                    .to = Side::Left}));
    page.add(
        arrow(input, attention,
              {.colour = theme.weight, .width = 3, .route = Elbow, .from = Side::Top, .to = Side::Left}));
    page.add(
        arrow(attention, plus,
              {.colour = theme.weight, .width = 3, .route = Elbow, .from = Side::Right, .to = Side::Top}));
    page.add(arrow(plus, sum, {.colour = theme.text, .width = cut ? 3.0 : 6.0}));
    return gridOf(
        {{{}, attention},
         {{},
          atLeast({0, 80}, {}),
          rowOf({space(40), formulaOf("Δ", {30, theme.weight}), space(0)}, {.gap = 4, .wraps = false})},
         {input, cut ? ringOf("×", theme.changed) : Node(), plus, sum},
         {textOf(inQuotes(labelOf(token), 12), {wordSize::label, colour}), name}},
        {.columnGap = 34, .rowGap = 6});
}

/// The residual path in small, whole or cut.
Node pathSign(bool cut) {
    return planeOf({0, -1, 8, 2}, {{112, 28}, {112, 28}}, [=](Plane& plane) {
        const Ink path{.stroke = encoderColour(plane.theme()), .width = 5};
        plane.line({{0.2, 0}, {cut ? 2.6 : 5, 0}}, path);
        plane.arrow({5, 0}, {7.8, 0}, path);
        if (cut)
            for (const double slope : {-0.7, 0.7})
                plane.line({{3.1, slope}, {4.5, -slope}}, {.stroke = plane.theme().changed, .width = 4});
    });
}

} // namespace

void residual(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledEncoder(page);
    const int layer = chooseLayer(page, stack);
    const int token = keepsFirstDefaults(page) ? chooseToken(page, stack, mostUpdated(stack, layer))
                                               : chooseWord(page, stack);
    const bool cut = page.control(controls::cutResidual);
    const Site site{Kind::Encoder, Stage::AttentionResidual, layer};
    const TracePtr without = page.run(Architecture::Transformer, {.cutResiduals = {site}});
    const TracePtr trace = cut ? without : stack.trace;
    const bool same = without->output() == stack.trace->output();

    const Node triangle = triangleOf(trace->row(stack.inputOf(layer), token),
                                     trace->row({Kind::Encoder, Stage::AttentionOutput, layer}, token), cut);
    const auto name = [&](const QString& text) { return textOf(text, {wordSize::label, theme.muted}); };
    const auto written = [&](const Trace& run) {
        return atMost({760, 400}, seq2seq::markedAgainst(theme, run, asText(stack.trace->output()), 24))
            .aligned(Qt::AlignLeft);
    };
    const std::vector<Nodes> lines{
        {name(i18n("source")),
         {},
         flowOf(wordsAround(stack.tokens(), token, encoderColour(theme)), 10).aligned(Qt::AlignLeft)},
        {name(i18n("with the path")), pathSign(false), written(*stack.trace)},
        {name(i18n("with it cut")), pathSign(true), written(*without)}};
    Nodes down;
    for (const Nodes& line : lines)
        down.insert(down.end(), {line[0], line[2]});
    const Node translations = panelOf(
        byWidth(gridOf(lines, {20, 8, Qt::AlignRight}), columnOf(down, {.gap = 4, .align = Qt::AlignLeft})),
        {.padding = 14});
    page.show(
        columnOf({rowOf({pathOf(page, stack.tokens()[token], cut), triangle}, {.gap = 30}), translations},
                 {.gap = 20}));

    page.addFootnote(i18n("layer %1, cut for all tokens", layer));
    page.addFootnote(i18n("triangle to scale"));
    page.setNumbers(page.table(trace, site));
    page.setCaption(
        same ? i18n("The vector x of %1 goes straight through, and attention only adds a correction Δ. This "
                    "translation survives even if the path is cut here.",
                    stack.quoted(token))
             : i18n("The vector x of %1 goes straight through, and attention only adds a correction Δ. Cut "
                    "the path, and only Δ is left: the translation changes.",
                    stack.quoted(token)));
    page.setNotes(i18n(
        "What is added is the attention’s output, after the heads are joined and projected: never the table "
        "of weights, which has another shape. "
        "A token keeps its identity even if it attends entirely to others. The feed-forward network has such "
        "a path too. Gradients take the same path, which is why deep stacks can be trained. "
        "The cut is made for all tokens in this one sublayer, in a model that was trained with the path."));
}

} // namespace attnlab::lessons::encoder
