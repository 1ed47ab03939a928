#include "ui/explore/subject.h"
#include "ui/explore/views.h"

namespace attnlab::explore {
namespace {

constexpr double stageGap = 34;

struct StageTables {
    Table products;
    Table scores;
    Table weights;
};

QString divisorOf(const Subject& subject) {
    const float scale = subject.trace->scale(subject.head.kind);
    return scale == 1 ? QString() : QString(R"(\sqrt{%1})").arg(qRound(1 / (scale * scale)));
}

QString scoresHeading(const Subject& subject, const Table& scores) {
    const bool masked = (scores.values.array() == -INFINITY).any();
    if (const QString divisor = divisorOf(subject); !divisor.isEmpty())
        return masked ? i18n("$÷\\,%1$, then mask", divisor) : "$÷\\," + divisor + '$';
    return masked ? i18n("masked") : i18n("scores");
}

void drawArithmetic(Page& page, const Subject& subject, const StageTables& tables, QPoint cell, QRectF area) {
    const Theme& theme = page.theme();
    const Table queries = subject.table(page, Stage::Query);
    const Table keys = subject.table(page, Stage::Key);
    const Table products{queries.values.row(cell.y()).cwiseProduct(keys.values.row(cell.x()))};
    drawPanel(page.part("panel"), area);
    area.adjust(20, 8, -20, -10);
    drawLabel(page.part("panel title"),
              i18n("How much %1 attends to %2", inQuotes(queries.rowLabels[cell.y()]),
                   inQuotes(keys.rowLabels[cell.x()])),
              leftOf(takeTop(area, 34)), {textSize::label, {}, true}, Qt::AlignLeft);

    const float score = tables.scores.values(cell.y(), cell.x());
    const QString sum = formatNumber(tables.products.values(cell.y(), cell.x()), 2);
    const double total = tables.scores.values.row(cell.y()).cast<double>().array().exp().sum();
    const QString divisor = divisorOf(subject);
    const QStringList arithmetic{i18n("sum of %1 products = %2", products.columns(), sum),
                                 score == -INFINITY ? i18n("a later token, so masked: −∞")
                                 : divisor.isEmpty()
                                     ? i18n("score = %1", formatNumber(score, 2))
                                     : QString("$%1 / %2 = %3$").arg(sum, divisor, formatNumber(score, 2)),
                                 QString(R"($\text{exp}(%1) / \text{%2} = \w{%3}$)")
                                     .arg(formatNumber(score, 2), formatNumber(total),
                                          formatNumber(tables.weights.values(cell.y(), cell.x()), 2))};

    const QList<QRectF> lines = splitRows(area, {1, 1, 1}, 8);
    const auto drawFactor = [&](int line, const QString& name, const Table& table, int row,
                                const QColor& colour) {
        QRectF rest = lines[line];
        const Part part = page.part("factor", line);
        const ColourScale scale = ColourScale::signedFor(table.values.row(row));
        drawLabel(part.sub("name"), name, rightOf(takeLeft(rest, 140), -12), {textSize::label, colour},
                  Qt::AlignRight, 128);
        drawStrip(part, takeLeft(rest, rest.width() - 560), table, row, {colour, scale, 0});
        drawColourBar(part.sub("bar"), rectAround(takeLeft(rest, 200).center(), 56, 8), scale);
        drawMathLabel(part.sub("sum"), arithmetic[line], leftOf(rest, -14), {textSize::token}, Qt::AlignLeft);
    };
    drawFactor(0, "q(" + queries.rowLabels[cell.y()] + ')', queries, cell.y(), theme.query);
    drawFactor(1, "k(" + keys.rowLabels[cell.x()] + ')', keys, cell.x(), theme.key);
    drawFactor(2, i18n("products"), products, 0, theme.muted);
}

} // namespace

void stagesView(Page& page) {
    const Subject subject = openSubject(page);
    const StageTables tables{subject.table(page, Stage::Products), subject.table(page, Stage::Scores),
                             subject.table(page, Stage::Weights)};
    const QPoint cell = subject.pinned(page).value_or(mostTellingCell(subject));
    page.pin = tables.weights.origin->pin(cell.y(), cell.x());
    page.omitCaption();
    // Three maps side by side need a slide's width, whatever size was asked for.
    page.resizeStage(page.stage().size().expandedTo({1200, 600}));
    QRectF area = page.stage();
    QRectF panel = takeBottom(area, 160);
    takeBottom(area, 10);
    const double headingY = takeTop(area, 36).center().y();

    // Laid out as the first of three, the only one with row labels.
    HeatmapOptions options{.stretch = 1.7, .focus = cell, .align = Qt::AlignLeft | Qt::AlignTop};
    const double labels = layOutHeatmap(area, tables.weights, options).cells.left() - area.left();
    const double width = (area.width() - labels - 2 * stageGap) / 3;
    HeatmapLayout layout =
        layOutHeatmap({area.topLeft(), QSizeF(labels + width, area.height())}, tables.weights, options);
    const double pitch = layout.bounds.right() - layout.cells.left() + stageGap;
    const double spare = area.height() - layout.bounds.height();
    layout = layout.translated({(area.width() - layout.bounds.width() - 2 * pitch) / 2, spare / 2});

    const QStringList headings{R"($\q{Q}\k{K}^{\text{T}}$)", scoresHeading(subject, tables.scores),
                               i18n("softmax of each row")};
    int index = 0;
    for (const Table* table : {&tables.products, &tables.scores, &tables.weights}) {
        const HeatmapLayout placed = layout.translated({index * pitch, 0});
        options.rowLabels = index == 0;
        drawMathLabel(page.part("heading", index), headings[index],
                      {placed.cells.center().x(), headingY + spare / 2}, {textSize::token, {}, true});
        drawHeatmap(page.part("stage", index), placed, *table, options);
        if (index++ > 0)
            drawArrow(page, {leftOf(placed.cells, stageGap - 6), leftOf(placed.cells, 6)});
    }
    if (layout.rows.count < tables.weights.rows() || layout.columns.count < tables.weights.columns())
        drawOverview(page.part("overview"), takeLeft(panel, panel.height() + 12).adjusted(0, 0, -12, 0),
                     tables.weights, layout);
    drawArithmetic(page, subject, tables, cell, panel);
    page.addFootnote(queryKeyAxes());
    page.setNumbers(tables.weights);
}

} // namespace attnlab::explore
