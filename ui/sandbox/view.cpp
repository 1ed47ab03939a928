#include "ui/sandbox/view.h"

#include "ui/sandbox/matrices.h"
#include "ui/slides/drawing.h"

namespace attnlab {
namespace {

struct SandboxPanel {
    QString heading;
    Table table;
    QColor colour;
};

/// Heatmaps side by side, each as wide as its columns need, with row labels on the first.
void drawPanelRow(const Part& part, QRectF area, const QList<SandboxPanel>& panels, bool chained) {
    constexpr double shareWidth = 50;
    QList<double> shares;
    for (const SandboxPanel& panel : panels) {
        const double labels = widest(panel.table.rowLabels, {textSize::token, {}, true}) / shareWidth;
        shares << std::clamp(panel.table.columns(), 3, 8) +
                      (shares.isEmpty() || !chained ? std::clamp(labels, 1.3, 3.5) : 0);
    }
    const double headingY = takeTop(area, 40).center().y();
    const QList<QRectF> places = splitColumns(area, shares, 40);
    const auto& pin = part.figure().pin;
    HeatmapOptions options{.maxCell = 56, .stretch = 1.6, .align = Qt::AlignHCenter | Qt::AlignTop};
    options.focus = pin ? QPoint(pin->cell.column, pin->cell.row) : QPoint();
    HeatmapLayout previous;
    for (int i = 0; i < panels.size(); ++i) {
        const SandboxPanel& panel = panels[i];
        const bool follows = chained && i > 0;
        QRectF place = places[i];
        options.rowLabels = !follows;
        if (follows) {
            // Level with the first, whose labels these rows share.
            options.maxCell = previous.cells.height() / previous.rows.count;
            if (panel.table.columnLabels.isEmpty())
                place.setTop(previous.cells.top());
        }
        const HeatmapLayout layout = drawHeatmap(part.sub("", i), place, panel.table, options);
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
