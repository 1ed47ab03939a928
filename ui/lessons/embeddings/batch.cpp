// Sentences as slabs of one block of numbers.

#include "ui/lessons/common/pieces.h"
#include "ui/lessons/embeddings/lesson.h"
#include "ui/page/drawing.h"

namespace attnlab::lessons::embeddings {
namespace {

constexpr int slabDepth = 8;
constexpr int paddingId = 0;
/// From a slab's front edge to its back edge.
constexpr QPointF slabRecession(104, -64);

QPainterPath slabPatch(QPointF frontLeft, double width, double near, double far) {
    const QPointF front = frontLeft + near * slabRecession;
    const QPointF back = frontLeft + far * slabRecession;
    QPainterPath patch;
    patch.addPolygon(QPolygonF({front, front + QPointF(width, 0), back + QPointF(width, 0), back}));
    patch.closeSubpath();
    return patch;
}

/// One sentence: its tokens along the front edge at `y`, and each one's embedding running back from it.
void drawSlab(const Part& part, const Slots& columns, double y, const Trace& trace,
              const ColourScale& scale) {
    const Theme& theme = part.theme();
    const std::vector<Token>& tokens = trace.queries(Kind::Encoder);
    const Matrix rows = trace.matrix({Kind::Encoder, Stage::Embedding});
    const double width = columns.pitch - 6;
    for (const int j : columns.indices()) {
        const Part column = part.sub("column", j);
        const QPointF corner(columns.centre(j) - width / 2, y);
        const QRectF chip(corner + QPointF(0, 2), QSizeF(width, 36));
        const QPainterPath top = slabPatch(corner, width, 0, 1);
        if (j >= rows.rows()) {
            QPainterPath lines;
            for (int line = 1; line < slabDepth; ++line)
                lines.addPath(slabPatch(corner, width, double(line) / slabDepth, double(line) / slabDepth));
            column.add(PathMark{lines, {.stroke = theme.rule, .width = 1}});
            column.add(PathMark{top, {.stroke = theme.muted, .width = 1, .dashed = true}});
            drawChip(column.sub("chip").faded(0.7), chip, trace.model()->sourceTokenizer().token(paddingId),
                     {.size = 18});
            continue;
        }
        for (int c = 0; c < slabDepth; ++c)
            column.add(PathMark{slabPatch(corner, width, double(c) / slabDepth, (c + 1.0) / slabDepth),
                                {.fill = scale.colour(theme, rows(j, c))}});
        column.add(PathMark{top, {.stroke = theme.weight, .width = 1.2}});
        drawChip(column.sub("chip"), chip, tokens[j], {theme.weight, 22});
    }
    const auto hidden = rows.rows() - columns.span.end();
    if (hidden > 0)
        drawLabel(part.sub("more"), '+' + asText(hidden), {columns.end() + 4, y + 20}, {18, theme.muted},
                  Qt::AlignLeft);
}

} // namespace

void batch(Page& page) {
    const Theme& theme = page.theme();
    const ModelPtr model = page.model(Architecture::Transformer);
    std::vector<TracePtr> traces{page.run(Architecture::Transformer)};
    const bool chinese = page.scene().pair == "zh-en";
    for (const char* text : {chinese ? "我真的不喜欢吃洋葱。" : "I really don't like to eat onions.",
                             chinese ? "我爱你。" : "I am here."})
        traces.push_back(page.run(model, {.text = text}));
    if (const QString added = page.field("added", i18n("Add a sentence"), {}); !added.trimmed().isEmpty()) {
        try {
            traces.push_back(page.run(model, {.text = added.toStdString()}));
        } catch (const Error& error) {
            page.addNotice({describe(error)});
        }
    }
    const auto count = static_cast<int>(traces.size());
    int length = 0;
    int filled = 0;
    for (const TracePtr& trace : traces) {
        length = std::max(length, static_cast<int>(trace->queries(Kind::Encoder).size()));
        filled += static_cast<int>(trace->queries(Kind::Encoder).size());
    }

    const Slots columns = Slots::fit(130, 1080, length, 72, 100);
    const Slots slabs = Slots::fit(104, 572, count, 100, 150);
    const ColourScale scale = ColourScale::signedFor(traces[0]->matrix({Kind::Encoder, Stage::Embedding}));
    const auto front = [&](int slab) { return slabs.centre(slab) + 14; };
    for (const double x : {columns.start + 3, columns.end() - 3})
        drawLine(page.part("edge", x > 600),
                 {QPointF(x, front(0)) + slabRecession, QPointF(x, front(count - 1)) + slabRecession},
                 {.stroke = theme.rule, .dashed = true});
    Table ids{Matrix::Constant(count, length, paddingId)};
    for (const int slab : slabs.indices()) {
        drawSlab(page.part("slab", slab), columns, front(slab), *traces[slab], scale);
        int j = 0;
        for (const Token& token : traces[slab]->queries(Kind::Encoder))
            ids.values(slab, j++) = static_cast<float>(token.id);
    }

    const Ink axis{.stroke = theme.text, .width = 2};
    const TextStyle style{textSize::token, {}, true};
    const QPointF corner(columns.start - 24, front(count - 1) + 56);
    const QPointF deep(columns.end() + 50, front(count - 1) + 6);
    const int width = model->info().width;
    drawArrow(page.part("batch axis"), {corner, {corner.x(), front(0) - 30}}, axis);
    drawRotatedLabel(page.part("batch name"), i18n("batch: %1", count),
                     {corner.x() - 26, slabs.middle() + 70}, -90, style);
    drawArrow(page.part("length axis"), {corner, {columns.end(), corner.y()}}, axis);
    drawLabel(page.part("length name"), i18n("length: %1", length), {columns.middle(), corner.y() + 22},
              style);
    drawArrow(page.part("depth axis"), {deep, deep + slabRecession}, axis);
    drawLabel(page.part("depth name"), i18n("dimension"), deep + QPointF(50, 36), style);
    drawLabel(page.part("depth size"), asText(width), deep + QPointF(74, 6), style);

    page.setNumbers(ids);
    page.setLegend(scale);
    noteStrips(page, slabDepth, width);
    page.setCaption(i18n("%1 sentences make one block of shape [%1, %2, %3]. A block has no ragged edge, so "
                         "shorter sentences are padded to the longest: %4 of the %5 places are padding.",
                         count, length, width, count * length - filled, count * length));
    page.setNotes(i18n("Hardware is fastest when it does the same thing to many sentences at once, so "
                       "training stacks them into one array with three axes. Each slab is a sentence, each "
                       "strip a token’s embedding. The padding token has a row in the table like any other, "
                       "but it is masked, so that it affects nothing; the lesson on the decoder shows how. "
                       "From here on we look at one slab: a matrix with a row for each token."));
}

} // namespace attnlab::lessons::embeddings
