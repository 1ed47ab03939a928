#include "ui/explore/subject.h"
#include "ui/explore/views.h"
#include "ui/figures/parts/links.h"

namespace attnlab::explore {
namespace {

/// Beyond this many tokens a heatmap stops growing and thins its labels out.
constexpr int mostLabelledTokens = 72;

} // namespace

void heatmapView(Page& page) {
    const Subject subject = openSubject(page);
    const QString stageName = page.value("stage").toString("weights");
    const std::optional<Stage> stage = stageNamed(stageName.toStdString());
    if (!stage)
        throw Error("There is no stage named “%1”.", stageName);
    const Table table = subject.table(page, *stage);
    const auto room = [](int tokens) { return 20.0 * std::min(tokens, mostLabelledTokens) + 190; };
    page.resizeStage(page.stage().size().expandedTo(
        {room(static_cast<int>(table.columnLabels.size())), room(table.rows())}));
    drawHeatmap(page.part("stage", 2), page.stage(), table,
                {.maxCell = 96,
                 .stretch = 1.8,
                 .axes = isQueryByKey(*stage) ? queryKeyAxes() : formatShape(table.values),
                 .overflow = HeatmapOptions::Overflow::Thin});
    page.setCaption(describeWeight(subject.table(page, Stage::Weights),
                                   subject.pinned(page).value_or(mostTellingCell(subject))));
    page.setNumbers(table);
}

void linksView(Page& page) {
    const Subject subject = openSubject(page);
    const Table weights = subject.table(page, Stage::Weights);
    const std::optional<QPoint> pinned = subject.pinned(page);
    const QPoint cell = pinned.value_or(mostTellingCell(subject));
    const auto pinRow = [&](int row) -> Edit {
        Eigen::Index strongest = 0;
        weights.values.row(row).maxCoeff(&strongest);
        return
            [pin = weights.origin->pin(row, static_cast<int>(strongest))](Scene& scene) { scene.pin = pin; };
    };
    const double threshold = page.realSlider("threshold", i18n("Threshold"), 0, 0.5, 0.01, 0.05);
    drawLinks(page.part("links"), page.stage(), weights,
              {threshold, pinned ? pinned->y() : -1, cell, pinRow});
    page.addFootnote(i18n("width: weight; links under %1 are left out", formatNumber(threshold, 2)));
    page.setCaption(describeWeight(weights, cell));
    page.setNumbers(weights);
}

void headsView(Page& page) {
    const Subject subject = openSubject(page);
    const Theme& theme = page.theme();
    const Kind kind = subject.head.kind;
    const int layers = subject.trace->layers(kind);
    const int heads = subject.trace->heads(kind);
    page.omitCaption();
    page.resizeStage(page.stage().size().expandedTo({44.0 * heads + 110, 44.0 * layers + 60}));
    const QRectF area = page.stage().adjusted(90, 30, 0, 0);
    const double pitch = std::min(area.width() / heads, area.height() / layers);
    const QRectF grid = rectAround(area.center(), pitch * heads, pitch * layers);
    const TextStyle style{18, theme.muted};
    for (int layer = 0; layer < layers; ++layer) {
        drawLabel(page, i18n("layer %1", layer), {grid.left() - 8, grid.top() + (layer + 0.5) * pitch}, style,
                  Qt::AlignRight);
        for (int index = 0; index < heads; ++index) {
            const Head head{kind, layer, index};
            const QRectF place =
                grown({grid.left() + index * pitch, grid.top() + layer * pitch, pitch, pitch}, -pitch * 0.04);
            drawThumbnail(page, place, page.table(subject.trace, siteOf(head, Stage::Weights)), {});
            page.hotspots.push_back({place, i18n("layer %1, head %2", layer, index), [head](Scene& scene) {
                                         chooseHead(head)(scene);
                                         scene.setStep("explore/stages");
                                     }});
            if (layer == 0)
                drawLabel(page, pitch > 80 ? i18n("head %1", index) : asText(index), topOf(place, 18), style);
        }
    }
    page.setTitle(i18n("%1 · all heads", kindTitle(kind)));
    page.addFootnote(queryKeyAxes());
    page.setLegend({});
    page.setNumbers(subject.table(page, Stage::Weights));
}

} // namespace attnlab::explore
