#include "ui/explore/ranking/head_chart.h"

#include "ui/explore/navigator.h"

namespace attnlab::explore {
namespace {

constexpr double listLine = 42;
constexpr int mostListedInColumn = 6;

QString chartNumber(const HeadChart& chart, int index) {
    const double value = chart.values[index];
    if (std::isnan(value))
        return i18n("no value");
    return chart.shares ? formatNumber(100 * value, std::abs(value) < 0.095 ? 1 : 0) + '%'
                        : formatNumber(value, std::abs(value) < 0.095 ? 3 : 2);
}

double largestSize(const HeadChart& chart) {
    double largest = 0;
    for (const double value : chart.values)
        largest = std::isfinite(value) ? std::max(largest, std::abs(value)) : largest;
    return largest > 0 ? largest : 1;
}

bool isSignedChart(const HeadChart& chart) {
    return chart.centred || std::ranges::any_of(chart.values, [](double value) { return value < 0; });
}

ColourScale chartScale(const HeadChart& chart) {
    return isSignedChart(chart) ? ColourScale::signedUpTo(largestSize(chart))
                                : ColourScale{.high = largestSize(chart)};
}

Hotspot chartHotspot(const HeadChart& chart, int index, const QRectF& place, bool opens) {
    const QString what = chart.name(index);
    const QString number = chartNumber(chart, index);
    if (opens)
        return {place, i18n("%1: %2. Click to open the head.", what, number), chart.open(index)};
    return {place, i18n("%1: %2. Click to see where it comes from.", what, number), chart.inspect(index)};
}

void drawLayerMap(Page& page, const QRectF& area, const HeadChart& chart) {
    Table table{chart.matrix(), {}, chart.columns};
    for (int layer = 0; layer < chart.layers; ++layer)
        table.rowLabels << asText(layer);
    const HeatmapLayout layout = drawHeatmap(page.part("map"), area, table,
                                             {.scale = chartScale(chart),
                                              .maxCell = 84,
                                              .stretch = 2.2,
                                              .axes = chart.axes,
                                              .decimals = 2,
                                              .overflow = HeatmapOptions::Overflow::Thin});
    for (int index = 0; index < std::ssize(chart.values); ++index) {
        const QRectF cell = layout.cell(index / table.columns(), index % table.columns());
        if (chart.cellsOpen || !std::isnan(chart.values[index]))
            page.hotspots.push_back(chartHotspot(chart, index, cell, chart.cellsOpen));
        if (index == chart.inspected)
            drawBox(page.part("inspected cell"), cell, {.stroke = page.theme().text, .width = 2.5}, 3);
    }
}

void drawListedBar(const Part& part, const QRectF& room, const HeadChart& chart, double value) {
    const double zero = isSignedChart(chart) ? room.center().x() : room.left();
    const double end = zero + (room.right() - zero) * value / largestSize(chart);
    const ColourScale scale = chartScale(chart);
    drawBox(part, {std::min(zero, end), room.center().y() - 8, std::max(1.0, std::abs(end - zero)), 16},
            {.fill = scale.colour(part.theme(), value < 0 ? scale.low : scale.high)}, 2);
}

void drawChartList(Page& page, QRectF area, const HeadChart& chart) {
    std::vector<int> shown = chart.listed;
    std::erase_if(shown, [&](int index) { return std::isnan(chart.values[index]); });
    shown.resize(
        std::min(shown.size(), static_cast<std::size_t>(std::max(0.0, area.height() / listLine + 0.01))));
    QStringList names;
    for (const int index : shown)
        names << chart.name(index);
    const TextStyle style{18};
    const double nameWidth = std::min(widest(names, style), 0.5 * area.width());
    takeTop(area, (area.height() - listLine * static_cast<double>(shown.size())) / 2);
    for (const int index : shown) {
        const Part part = page.part("listed", index);
        QRectF line = takeTop(area, listLine);
        const QRectF head = takeLeft(line, (chart.drawThumbnail ? listLine + 4 : 0) + nameWidth + 1);
        if (chart.drawThumbnail)
            chart.drawThumbnail(index, grown({head.topLeft(), QSizeF(listLine, listLine)}, -3));
        drawLabel(part, chart.name(index), rightOf(head, -nameWidth - 1), style, Qt::AlignLeft,
                  nameWidth + 1);
        const QRectF number = takeRight(line, 76).adjusted(0, 6, 0, -6);
        drawListedBar(part.sub("bar"), line.adjusted(12, 0, -4, 0), chart, chart.values[index]);
        drawLabel(part.sub("value"), chartNumber(chart, index), rightOf(number, -5), {18, {}, true},
                  Qt::AlignRight, number.width() - 8);
        if (index == chart.inspected)
            drawBox(page.part("inspected"), number, {.stroke = page.theme().text, .width = 2}, 4);
        part.add(chartHotspot(chart, index, head | line, static_cast<bool>(chart.open)));
        part.add(chartHotspot(chart, index, number, false));
    }
}

double listHeightInColumn(const HeadChart& chart) {
    return listLine * std::min<double>(mostListedInColumn, static_cast<double>(chart.values.size()));
}

} // namespace

Matrix HeadChart::matrix() const {
    return Eigen::Map<const PreciseMatrix>(values.data(), layers, columns.size()).cast<float>();
}

HeadChart chartOfHeads(Page& page, const Subject& subject) {
    const Kind kind = subject.head.kind;
    const HeadDigests digests = digestsOf(page, subject.trace, kind);
    HeadChart chart{.layers = subject.trace->layers(kind), .axes = i18n("rows: layers · columns: heads")};
    for (int head = 0; head < subject.trace->heads(kind); ++head)
        chart.columns << asText(head);
    chart.name = [digests](int index) {
        return i18n("layer %1, head %2", digests->at(index).head.layer, digests->at(index).head.head);
    };
    chart.open = [digests](int index) { return openHead(digests->at(index).head); };
    chart.drawThumbnail = [&page, digests, trace = subject.trace,
                           scale = scaleFor({.values = extremesOf(*digests), .origin = Origin{}})](
                              int index, const QRectF& place) {
        drawHeadThumbnail(page.part("thumbnail", index), place, *trace, digests->at(index), scale);
    };
    return chart;
}

QSizeF leastRoomFor(const HeadChart& chart) {
    return {480 + 20.0 * std::min<double>(static_cast<double>(chart.columns.size()), 100),
            std::max(300.0, 110 + 22.0 * chart.layers)};
}

double columnHeightFor(const HeadChart& chart) {
    const double labels = chart.open ? 100 : 180;
    return labels + chart.layers * (chart.layers > 8 ? 28.0 : 44.0) + listHeightInColumn(chart);
}

void drawHeadChart(Page& page, QRectF area, const HeadChart& chart) {
    const QRectF list = page.isNarrow() ? takeBottom(area, listHeightInColumn(chart))
                                        : takeRight(area, std::min(410.0, 0.4 * area.width()));
    page.isNarrow() ? takeBottom(area, 8) : takeRight(area, 32);
    drawChartList(page, list, chart);
    drawLayerMap(page, area, chart);
}

Edit openHead(Head head) {
    return [head](Scene& scene) {
        chooseHead(head)(scene);
        scene.setStep("explore/stages");
    };
}

} // namespace attnlab::explore
