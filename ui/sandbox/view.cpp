#include "ui/sandbox/view.h"

#include "ui/page/drawing.h"
#include "ui/sandbox/matrices.h"

namespace attnlab {
namespace {

struct SandboxPanel {
    QString heading;
    Table table;
    QColor colour;
};

/// Heatmaps side by side, each as wide as its columns need. In a chain only the first has row labels.
void drawPanelRow(const Part& part, QRectF area, const QList<SandboxPanel>& panels, bool chained) {
    const double labelRoom =
        std::min(widest(panels[0].table.rowLabels, {textSize::token, {}, true}), 120.0) + 8;
    QList<double> shares;
    for (const SandboxPanel& panel : panels)
        shares << std::clamp(panel.table.columns(), 3, 8) + (chained ? 0 : labelRoom / 50);
    const double headingY = takeTop(area, 40).center().y();
    QList<QRectF> places = splitColumns(area.adjusted(chained ? labelRoom : 0, 0, 0, 0), shares, 40);
    places[0].setLeft(area.left());
    const auto& pin = part.figure().pin;
    HeatmapOptions options{.maxCell = 56, .stretch = 1.6, .align = Qt::AlignHCenter | Qt::AlignTop};
    options.focus = pin ? QPoint(pin->cell.column, pin->cell.row) : QPoint();
    HeatmapLayout previous;
    for (int i = 0; i < panels.size(); ++i) {
        const SandboxPanel& panel = panels[i];
        const bool follows = chained && i > 0;
        QRectF place = places[i];
        options.rowLabels = !follows;
        // Level with the first, whose labels these rows share.
        if (follows) {
            options.maxCell = previous.cells.height() / previous.rows.count;
            place.setTop(previous.cells.top());
        }
        const HeatmapLayout layout = follows && !panel.table.columnLabels.isEmpty()
                                         ? previous.translated({place.right() - places[i - 1].right(), 0})
                                         : layOutHeatmap(place, panel.table, options);
        drawHeatmap(part.sub("", i), layout, panel.table, options);
        drawMathLabel(part.sub("heading", i), panel.heading, {layout.cells.center().x(), headingY},
                      {textSize::token, panel.colour});
        if (follows) {
            const QPointF middle((previous.cells.right() + layout.cells.left()) / 2,
                                 layout.cells.center().y());
            drawArrow(part.sub("arrow", i), {middle - QPointF(14, 0), middle + QPointF(14, 0)});
        }
        previous = layout;
    }
}

void drawSandbox(Page& page) {
    const Theme& theme = page.theme();
    const AttendInput input = sandbox::inputOf(page.scene());
    const TracePtr trace = traceOf(input);
    const int head = input.heads > 1 ? page.slider("head", i18n("Head"), 0, input.heads - 1, 0) : 0;
    const auto table = [&](Stage stage) { return page.table(trace, {Kind::Encoder, stage, 0, head}); };
    const auto whole = [&](Stage stage) { return page.table(trace, {Kind::Encoder, stage}); };
    page.omitCaption();
    page.resizeStage(page.stage().size().expandedTo({1200, 600}));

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
    const QList<QRectF> rows = splitRows(page.stage(), {0.9, 1}, 12);
    const bool hasJoin = input.heads > 1 || input.Wo.size() > 0 || input.bo.size() > 0;
    if (hasJoin)
        inputs.append({i18n("final output"), whole(Stage::AttentionOutput), theme.text});
    drawPanelRow(page.part("inputs"), rows[0], inputs, false);
    drawPanelRow(page.part("stages"), rows[1], stages, true);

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
