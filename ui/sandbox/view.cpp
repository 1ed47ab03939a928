#include "ui/sandbox/view.h"

#include "ui/figures/labels.h"
#include "ui/figures/parts/heatmap_layout.h"
#include "ui/figures/parts/level_maps.h"
#include "ui/page/drawing.h"
#include "ui/sandbox/controls.h"
#include "ui/sandbox/matrices.h"

#include <numeric>

namespace attnlab {
namespace {

struct SandboxPanel {
    QString heading;
    Table table;
    QColor colour;
};

using Panels = QList<SandboxPanel>;

constexpr double panelHeading = 36;
constexpr double panelGap = 36;
/// With more rows than this, a slide has no room to label those of the inputs too.
constexpr int fewRows = 8;

HeatmapOptions panelOptions(const Part& part) {
    const auto& pin = part.figure().pin;
    return {.maxCell = 56,
            .stretch = 1.6,
            .focus = pin ? QPoint(pin->cell.column, pin->cell.row) : QPoint(),
            .align = Qt::AlignHCenter | Qt::AlignTop};
}

double rowLabelRoom(const Table& table) {
    return std::min(widest(table.rowLabels, {textSize::token, {}, true}), 220.0) + labelGap;
}

/// What a panel needs to label every row, and to write its numbers if it has few.
double panelHeight(const Table& table) {
    const double labels = std::min(widest(table.columnLabels, {textSize::smallest, {}, true}), 120.0);
    const double rows =
        std::max(44.0 * std::min(table.rows(), 4), 20.0 * std::min(table.rows(), mostUncroppedTokens));
    return panelHeading + (labels > 0 ? labels + 12 : 0) + rows + footerLine + 4;
}

double tallestOf(const Panels& panels) {
    double tallest = 0;
    for (const SandboxPanel& panel : panels)
        tallest = std::max(tallest, panelHeight(panel.table));
    return tallest;
}

void drawSandboxPanel(const Part& part, int index, const SandboxPanel& panel, const HeatmapLayout& layout,
                      const HeatmapOptions& options, double top) {
    drawHeatmap(part.sub("", index), layout, panel.table, options);
    drawMathLabel(part.sub("heading", index), panel.heading,
                  {layout.cells.center().x(), top + panelHeading / 2}, {textSize::token, panel.colour});
}

/// Side by side, each as wide as its columns need. Where that is tight, those with the same rows as the one
/// before share its labels.
void drawPanelRow(const Part& part, QRectF area, const Panels& panels, bool labelled = true) {
    const double top = takeTop(area, panelHeading).top();
    const auto count = static_cast<double>(panels.size());
    const bool tight = area.width() < count * (rowLabelRoom(panels[0].table) + 110 + panelGap) - panelGap;
    QList<double> labels;
    QList<double> shares;
    for (qsizetype i = 0; i < panels.size(); ++i) {
        const bool shared = tight && i > 0 && panels[i].table.rowLabels == panels[i - 1].table.rowLabels;
        labels << (labelled && !shared ? rowLabelRoom(panels[i].table) : 0);
        shares << std::clamp(panels[i].table.columns(), 3, tight ? 4 : 8);
    }
    const double perShare =
        (area.width() - (count - 1) * panelGap - std::reduce(labels.begin(), labels.end())) /
        std::reduce(shares.begin(), shares.end());
    HeatmapOptions options = panelOptions(part);
    HeatmapLayout layout;
    for (int i = 0; i < panels.size(); ++i) {
        const QRectF place = takeLeft(area, labels[i] + perShare * shares[i]);
        takeLeft(area, panelGap);
        options.rowLabels = labels[i] > 0;
        options.overflow = labelled ? HeatmapOptions::Overflow::Window : HeatmapOptions::Overflow::Thin;
        options.stretch = labelled ? 1.6 : 8;
        if (labelled && !options.rowLabels) {
            const double width = std::min(place.width(), 1.6 * layout.cells.height() / layout.rows.count *
                                                             panels[i].table.columns());
            layout = levelWith(layout, place.center().x() - width / 2, width);
            layout.columns = {0, panels[i].table.columns()};
        } else {
            layout = layOutHeatmap(place, panels[i].table, options);
        }
        drawSandboxPanel(part, i, panels[i], layout, options, top);
    }
}

/// The three query × key stages and then the output, level with the first one's row labels.
void drawStageChain(const Part& part, QRectF area, const Panels& panels) {
    const double top = takeTop(area, panelHeading).top();
    const Table& weights = panels[2].table;
    const int outputs = panels[3].table.columns();
    const double shares = std::clamp(weights.columns(), 3, 8);
    HeatmapOptions options = panelOptions(part);
    const auto widthBeside = [&](double labels) {
        return (area.width() - labels - 3 * panelGap) * shares / (3 * shares + std::clamp(outputs, 3, 8));
    };
    const auto layOut = [&](double labels) {
        return layOutHeatmap({area.topLeft(), QSizeF(labels + widthBeside(labels), area.height())}, weights,
                             options);
    };
    // The labels of small cells are smaller, and what they leave is shared by all the maps.
    const double labels =
        std::min(rowLabelRoom(weights), layOut(rowLabelRoom(weights)).rowLabelRoom + labelGap);
    const double each = widthBeside(labels);
    const HeatmapLayout first = layOut(labels);
    QList<HeatmapLayout> layouts{first};
    QList<bool> labelled{true, true, true};
    for (const int i : {1, 2})
        layouts << levelWith(first, first.cells.left() + i * (each + panelGap), first.cells.width());
    QRectF rest = area.adjusted(labels + 3 * (each + panelGap), 0, 0, 0);
    if (first.columns.count < weights.columns()) {
        constexpr double narrow = 120;
        labelled = {false, false, true};
        const double spare = area.width() - labels - narrow - 3 * panelGap - 22.0 * weights.columns();
        layouts = layOutUnevenMaps(area.adjusted(0, 0, -narrow - panelGap, 0), weights, options, labelled,
                                   std::max(narrow, spare / 2), panelGap);
        rest.setLeft(std::min(area.right() - narrow, layouts.last().cells.right() + panelGap));
        rest.setWidth(narrow);
    }
    const double width =
        std::min(rest.width(), 1.6 * layouts[0].cells.height() / layouts[0].rows.count * outputs);
    layouts << levelWith(layouts[0], rest.center().x() - width / 2, width);
    layouts.last().columns = {0, outputs};
    for (int i = 0; i < panels.size(); ++i) {
        options.rowLabels = i == 0;
        options.columnLabels = labelled.value(i);

        drawSandboxPanel(part, i, panels[i], layouts[i], options, top);
        if (i > 0) {
            const QPointF middle = (rightOf(layouts[i - 1].cells) + leftOf(layouts[i].cells)) / 2;
            drawArrow(part.sub("arrow", i), {middle - QPointF(13, 0), middle + QPointF(13, 0)});
        }
    }
}

void drawOnSlide(Page& page, const Panels& inputs, const Panels& stages) {
    constexpr double gap = 12;
    const bool many = std::max(stages[0].table.rows(), stages[0].table.columns()) > fewRows;
    const double chain = tallestOf(stages);
    if (many && !page.setup().onScreen)
        page.resizeStage(page.stage().size().expandedTo({0, tallestOf(inputs) + gap + chain}));
    QRectF area = page.stage();
    const double inputHeight = many ? std::clamp(area.height() - gap - chain, 116.0, tallestOf(inputs))
                                    : (area.height() - gap) * 0.47;
    drawPanelRow(page.part("inputs"), takeTop(area, inputHeight), inputs,
                 !many || inputHeight > tallestOf(inputs) - 1);
    takeTop(area, gap);
    drawStageChain(page.part("stages"), area, stages);
}

/// Two to a row, except for maps whose column labels need the whole width.
void drawInColumn(Page& page, const Panels& panels) {
    constexpr double gap = 16;
    const auto pairs = [](const SandboxPanel& panel) { return panel.table.columnLabels.isEmpty(); };
    QList<Panels> rows;
    for (const SandboxPanel& panel : panels)
        if (!rows.isEmpty() && rows.last().size() == 1 && pairs(rows.last()[0]) && pairs(panel))
            rows.last() << panel;
        else
            rows << Panels{panel};
    QList<double> heights;
    for (const Panels& row : rows)
        heights << tallestOf(row) + gap;
    page.resizeStage({page.stage().width(), std::reduce(heights.begin(), heights.end())});
    QRectF area = page.stage();
    for (int i = 0; i < rows.size(); ++i)
        drawPanelRow(page.part("row", i), takeTop(area, heights[i]).adjusted(0, 0, 0, -gap / 2), rows[i]);
}

void drawSandbox(Page& page) {
    const Theme& theme = page.theme();
    const AttendInput input = sandbox::inputOf(page.scene());
    const TracePtr trace = traceOf(input);
    const int head = input.heads > 1 ? page.control(sandbox::controls::head, {.high = input.heads - 1}) : 0;
    const auto table = [&](Stage stage) { return page.table(trace, {Kind::Encoder, stage, 0, head}); };
    const auto whole = [&](Stage stage) { return page.table(trace, {Kind::Encoder, stage}); };
    page.omitCaption();

    QList<SandboxPanel> inputs;
    if (input.projects())
        inputs.append({"$X$", whole(Stage::Input), theme.text});
    const auto heading = [&](const QString& name) {
        return '$' + name + (input.projects() ? " = XW^" + name : QString()) + '$';
    };
    inputs.append({heading("Q"), table(Stage::Query), theme.query});
    inputs.append({heading("K"), table(Stage::Key), theme.key});
    inputs.append({heading("V"), table(Stage::Value), theme.value});

    const QString divisor = QString(R"(\sqrt{%1})").arg(inputs[inputs.size() - 2].table.columns());
    const QString scores =
        input.scaled ? (input.causal ? i18n("$÷\\,%1$, then mask", divisor) : "$÷\\," + divisor + '$')
                     : (input.causal ? i18n("masked") : i18n("scores"));
    const QList<SandboxPanel> stages{{R"($\q{Q}\k{K}^{\text{T}}$)", table(Stage::Products)},
                                     {scores, table(Stage::Scores)},
                                     {"softmax", table(Stage::Weights), theme.weight},
                                     {R"($×\,\v{V}$)", table(Stage::HeadOutput)}};

    const bool hasJoin = input.heads > 1 || input.Wo.size() > 0 || input.bo.size() > 0;
    Panels joined;
    if (hasJoin)
        joined.append({i18n("final output"), whole(Stage::AttentionOutput), theme.text});
    if (page.isNarrow())
        drawInColumn(page, inputs + stages + joined);
    else
        drawOnSlide(page, inputs + joined, stages);

    if (input.heads > 1)
        page.setTitle(i18n("Attention on your own matrices · head %1", head));
    page.addFootnote(i18n("Numbers made by hand"));
    page.addFootnote(queryKeyAxes());
    page.setNumbers(table(Stage::Weights));
}

} // namespace

const Chapter& sandboxChapter() {
    static const Chapter chapter{
        "sandbox",
        I18N_NOOP("Sandbox"),
        {{"attention", I18N_NOOP("Sandbox"), I18N_NOOP("Attention on your own matrices"), drawSandbox}}};
    return chapter;
}

} // namespace attnlab
