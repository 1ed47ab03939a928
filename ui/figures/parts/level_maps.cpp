#include "ui/figures/parts/level_maps.h"

#include "ui/figures/labels.h"
#include "ui/figures/parts/heatmap_layout.h"
#include "ui/figures/parts/label_room.h"

namespace attnlab {

HeatmapLayout levelWith(const HeatmapLayout& other, double left, double width) {
    HeatmapLayout layout = other;
    for (QRectF* rect : {&layout.cells, &layout.bounds})
        *rect = {left, rect->top(), width, rect->height()};
    return layout;
}

QList<HeatmapLayout> layOutUnevenMaps(const QRectF& area, const Table& table, HeatmapOptions options,
                                      const QList<bool>& labelled, double narrow, double gap) {
    const auto wide = static_cast<double>(labelled.count(true));
    const auto count = static_cast<double>(labelled.size());
    const double labels =
        std::min(widest(table.rowLabels, {textSize::smallest, {}, true}), assuredRowLabel) + labelGap;
    const double width = (area.width() - labels - (count - 1) * gap - (count - wide) * narrow) / wide;
    options.rowLabels = options.columnLabels = true;
    options.align = Qt::AlignLeft | (options.align & Qt::AlignVertical_Mask);
    const HeatmapLayout lead =
        layOutHeatmap({area.topLeft(), QSizeF(labels + width, area.height())}, table, options);
    QList<HeatmapLayout> layouts;
    double left = lead.cells.left();
    for (const bool isWide : labelled) {
        layouts << levelWith(lead, left, isWide ? lead.cells.width() : narrow);
        left = layouts.last().cells.right() + gap;
    }
    layouts.first().bounds.setLeft(lead.bounds.left());
    return layouts;
}

} // namespace attnlab
