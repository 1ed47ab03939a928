#include "ui/lessons/multi_head/heads.h"

#include "ui/figures/layout/container.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/multi_head/controls.h"

namespace attnlab::lessons::multi_head {

bool isWord(const Token& token) {
    const QString text = asText(token.text);
    return !token.special && !text.isEmpty() && text.back().isLetterOrNumber();
}

Sample chooseSample(Page& page, const QString& name) {
    const QString example = page.pack().example(name), running = page.pack().examples.first();
    const bool untouched = page.scene().text == running && !keepsFirstDefaults(page);
    if (example == running || openCheckpoint(page) ||
        page.control(controls::sentence, {.initial = untouched ? "example" : "own"}) == "own")
        return {anySelfAttention(page)};
    const ModelPtr model = page.model(Architecture::Transformer);
    page.addFootnote(i18n("a fixed example"));
    return {{model, page.run(model, {.text = example.toStdString()})}, true};
}

int chooseTellingLayer(Page& page, const SelfAttentionRun& stack) {
    return chooseLayer(page, stack, keepsFirstDefaults(page) ? 0 : 1);
}

std::vector<Table> tablesOf(Page& page, const SelfAttentionRun& stack, Stage stage, int layer, Span heads) {
    std::vector<Table> tables;
    for (const int head : heads.indices())
        tables.push_back(page.table(stack.trace, {stack.kind, stage, layer, head}));
    return tables;
}

int mostDividedWord(const SelfAttentionRun& stack, const std::vector<Table>& weights) {
    Vector division(stack.length());
    for (int query = 0; query < stack.length(); ++query) {
        // For each other word, the largest weight among the heads whose favourite it is.
        Vector favourites = Vector::Zero(stack.length());
        for (const Table& head : weights)
            if (const int key = largestAt(head.values.row(query));
                key != query && isWord(stack.tokens()[key]))
                favourites[key] = std::max(favourites[key], head.values(query, key));
        division[query] = isWord(stack.tokens()[query]) ? favourites.sum() - favourites.maxCoeff() / 2 : -1;
    }
    return largestAt(division);
}

void noteLayer(Page& page, int layer) {
    page.addFootnote(i18n("layer %1, counting from 0", layer));
}

Node headName(const Theme& theme, int head) {
    return textOf(i18n("head %1", head), {wordSize::label, accent(theme, head), true});
}

QList<QColor> headColours(const Theme& theme, int heads) {
    QList<QColor> colours;
    for (int head = 0; head < heads; ++head)
        colours << accent(theme, head);
    return colours;
}

Node shapeNote(const Theme& theme, int rows, int columns) {
    return textOf(QString("%1 × %2").arg(rows).arg(columns), {wordSize::note, theme.muted});
}

Node sheetOf(const QList<QColor>& colours, const SheetStyle& style) {
    const auto draw = [=](const Part& part, const QRectF& box, const Metrics&) {
        const Theme& theme = part.theme();
        const auto count = static_cast<double>(colours.size());
        for (int i = 0; i < colours.size(); ++i) {
            const QRectF band = style.cuts == Qt::Vertical
                                    ? QRectF(box.left() + i * box.width() / count, box.top(),
                                             box.width() / count, box.height())
                                    : QRectF(box.left(), box.top() + i * box.height() / count, box.width(),
                                             box.height() / count);
            const QRectF face = grown(band, -1);
            drawBox(part.sub("band", i), face,
                    {theme.tint(colours[i], i == style.litBand ? 0.85 : 0.28), colours[i], 1.5}, 3);
            const double pitch = face.height() / std::max(1, style.rows);
            for (int row = 1; row < style.rows && pitch > 4; ++row)
                drawLine(
                    part.sub("rule", i),
                    {face.topLeft() + QPointF(1, row * pitch), face.topRight() + QPointF(-1, row * pitch)},
                    {.stroke = theme.background, .width = 1});
            if (style.litRow >= 0)
                drawBox(part.sub("row", i),
                        {face.left(), face.top() + style.litRow * pitch, face.width(), pitch},
                        {.fill = colours[i]}, 1);
        }
    };
    return leafOf([=](const Metrics& metrics, QSizeF) { return Extent(style.size * metrics.zoom); }, draw);
}

} // namespace attnlab::lessons::multi_head
