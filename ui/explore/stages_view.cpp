#include "ui/explore/arrange.h"
#include "ui/explore/display.h"
#include "ui/explore/tokens/menus.h"
#include "ui/explore/views.h"
#include "ui/explore/wording.h"
#include "ui/figures/parts/heatmap_layout.h"
#include "ui/figures/parts/label_room.h"
#include "ui/figures/parts/level_maps.h"
#include "ui/inspector/inspector.h"

namespace attnlab::explore {
namespace {

constexpr double stageGap = 34;
constexpr double stageHeading = 34;
constexpr double overviewSide = 110;

constexpr DisplayOptions stagesDisplay{.merges = false};

struct StageMap {
    int key = 0; ///< The weights keep theirs from view to view.
    QString heading;
    Table table;
    ColourScale scale;
};

QString scoresHeading(const Subject& subject, const Table& scores) {
    const bool masked = (scores.values.array() == -INFINITY).any();
    const float scale = subject.trace->scale(subject.head.kind);
    if (subject.has(Stage::PositionBias) && scale == 1)
        return masked ? i18n("+ position bias, then mask") : i18n("+ position bias");
    if (scale != 1) {
        const QString divisor = QString(R"(\sqrt{%1})").arg(qRound(1 / (scale * scale)));
        if (subject.has(Stage::PositionBias))
            return i18n("$÷\\,%1$ + position bias", divisor);
        return masked ? i18n("$÷\\,%1$, then mask", divisor) : "$÷\\," + divisor + '$';
    }
    return masked ? i18n("masked") : i18n("scores");
}

QList<StageMap> stageMaps(Page& page, const Subject& subject) {
    QList<StageMap> maps;
    for (int key = 0; const Stage stage : {Stage::Products, Stage::Scores, Stage::Weights}) {
        if (subject.has(stage)) {
            const Table table =
                inReadingOrder(displayed(page, *subject.trace, subject.table(page, stage), stagesDisplay));
            const QString heading = stage == Stage::Products ? R"($\q{Q}\k{K}^{\text{T}}$)"
                                    : stage == Stage::Scores ? scoresHeading(subject, table)
                                    : maps.isEmpty()         ? i18n("weights")
                                                             : i18n("softmax of each row");
            maps.append({key, heading, table, displayScale(page, table)});
        }
        ++key;
    }
    return maps;
}

void drawStageMap(Page& page, const StageMap& map, const HeatmapLayout& layout, HeatmapOptions options) {
    options.scale = map.scale;
    drawMathLabel(page.part("heading", map.key), map.heading,
                  {layout.cells.center().x(), layout.bounds.top() - stageHeading / 2},
                  {textSize::token, {}, true});
    drawHeatmap(page.part("stage", map.key), layout, map.table, options);
}

void drawStageArrow(Page& page, QPointF middle) {
    drawArrow(page, {middle - QPointF(11, 0), middle + QPointF(11, 0)});
}

/// For a sentence that fits only if the weights alone have column labels. False if it doesn't fit even so.
bool drawStagesUnevenly(Page& page, const QRectF& area, const QList<StageMap>& maps) {
    const Table& weights = maps.last().table;
    QList<bool> labelled(maps.size() - 1, false);
    labelled << true;
    const QList<HeatmapLayout> layouts =
        layOutUnevenMaps(area, weights, {}, labelled, (area.width() - 100) / 5, stageGap);
    if (weights.columns() > mostUncroppedTokens || isPartial(layouts.last(), weights))
        return false;
    for (qsizetype i = 0; i < maps.size(); ++i) {
        drawStageMap(page, maps[i], layouts[i], {.rowLabels = i == 0, .columnLabels = labelled[i]});
        if (i > 0)
            drawStageArrow(page, leftOf(layouts[i].cells, stageGap / 2));
    }
    return true;
}

void drawStagesAcross(Page& page, QRectF area, const QList<StageMap>& maps, QPoint focus) {
    const Table& weights = maps.last().table;
    const auto count = static_cast<double>(maps.size());
    takeTop(area, stageHeading);
    // Laid out as the first of the row, the only one with row labels.
    HeatmapOptions options{.stretch = 1.7, .focus = focus, .align = Qt::AlignLeft | Qt::AlignTop};
    const auto layOut = [&] {
        // The labels' room depends on the cells' and the other way round, so they settle it in turns.
        for (HeatmapLayout layout = layOutHeatmap(area, weights, options);;) {
            const double labels = layout.cells.left() - area.left();
            const double width = (area.width() - labels - (count - 1) * stageGap) / count;
            layout = layOutHeatmap({area.topLeft(), QSizeF(labels + width, area.height())}, weights, options);
            if (layout.cells.left() - area.left() > labels - 1)
                return layout;
        }
    };
    HeatmapLayout layout = layOut();
    if (isPartial(layout, weights)) {
        if (drawStagesUnevenly(page, area, maps))
            return;
        const QPointF middle = takeRight(area, overviewSide + 20).center() + QPointF(10, 0);
        layout = layOut();
        drawOverview(page.part("overview"), rectAround(middle, overviewSide, overviewSide), weights, layout);
    }
    // Narrow maps keep the room that their headings need.
    const double pitch = std::max(layout.bounds.right() - layout.cells.left() + stageGap, 270.0);
    layout = layout.translated({(area.width() - layout.bounds.width() - (count - 1) * pitch) / 2,
                                (area.height() - layout.bounds.height()) / 2});
    for (const StageMap& map : maps) {
        drawStageMap(page, map, layout, options);

        if (&map != &maps.last())
            drawStageArrow(page, rightOf(layout.cells, (pitch - layout.cells.width()) / 2));
        layout = layout.translated({pitch, 0});
        layout.bounds.setLeft(layout.cells.left() - stageGap / 2 + 2);
        options.rowLabels = false;
    }
}

void drawStagesDown(Page& page, const QRectF& area, const QList<StageMap>& maps, QPoint focus) {
    const HeatmapOptions options{.stretch = 2.4, .focus = focus};
    QList<QRectF> places = splitRows(area, QList<double>(maps.size(), 1), 8);
    for (qsizetype i = 0; i < maps.size(); ++i) {
        takeTop(places[i], stageHeading);
        drawStageMap(page, maps[i], layOutHeatmap(places[i], maps[i].table, options), options);
    }
}

/// Whether an inspector that nobody asked for would cost too much: on paper, a column longer than a page, and
/// on screen, rows of a sentence that fits without it.
bool inspectorCrowds(Page& page, const Table& weights) {
    constexpr double outputAndGap = 36;
    if (page.isNarrow() || !page.setup().onScreen)
        return page.isNarrow();
    page.omitCaption();
    QRectF left = page.stage();
    takeTop(left, outputAndGap + stageHeading + inspectorHeight(left.width()));
    left.setWidth(left.width() / 3);
    return weights.rows() <= mostUncroppedTokens &&
           layOutHeatmap(left, weights, {}).rows.count < weights.rows();
}

} // namespace

void stagesView(Page& page) {
    const Subject subject = openSubject(page);
    const QList<StageMap> maps = stageMaps(page, subject);
    const Table& weights = maps.last().table;
    const QPoint focus = placeIn(weights, subject.selected(page));
    page.pin = pinIn(page, {&weights}).value_or(weights.origin->pin(focus.y(), focus.x()));
    const double height = std::min(23.0 * weights.rows(), 420.0) + 170;
    const bool inspects = subject.has(Stage::Query) && page.setup().inspector &&
                          (subject.pinned(page) || !inspectorCrowds(page, weights));
    const QSizeF labelled = areaForLongLabels(
        weights, QSize(weights.columns(), weights.rows()).boundedTo({16, 16}), static_cast<int>(maps.size()));
    const QRectF area =
        arrange(page, subject,
                {.least = labelled.expandedTo(
                     {1200, weights.rows() > 10
                                ? std::max(460.0, 19.0 * std::min(weights.rows(), mostUncroppedTokens) + 170)
                                : 0.0}),
                 .columnHeight = height * static_cast<double>(maps.size()),
                 .inspected = inspects ? page.pin : std::nullopt,
                 .captioned = false,
                 .note = hiddenShareNote(subject.table(page, Stage::Weights), weights)});
    if (page.isNarrow())
        drawStagesDown(page, area, maps, focus);
    else
        drawStagesAcross(page, area, maps, focus);
    page.addFootnote(queryKeyAxes());
    noteMissingCells(page, weights.values);
    noteSharedKeys(page, subject);
    if (subject.has(Stage::Query))
        page.setHint(i18n("click a number to see where it comes from"));
    offerMapMenus(page, weights);
    page.setNumbers(displayed(page, *subject.trace, subject.table(page, Stage::Weights), stagesDisplay));
}

} // namespace attnlab::explore
