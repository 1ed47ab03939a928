#include "ui/figures/parts/chart.h"

#include "ui/figures/parts/text.h"

#include <cmath>

namespace attnlab {
namespace {

void chooseTicks(Axis& axis, double length) {
    if (!(axis.high > axis.low))
        axis.high = axis.low + 1;
    if (axis.ticks.isEmpty()) {
        const double rough = (axis.high - axis.low) / std::clamp(length / 60, 2.0, 8.0);
        const double power = std::pow(10, std::floor(std::log10(rough)));
        const double step = power * (rough <= power       ? 1
                                     : rough <= 2 * power ? 2
                                     : rough <= 5 * power ? 5
                                                          : 10);
        for (auto i = static_cast<qint64>(std::ceil(axis.low / step - 1e-9));
             i * step <= axis.high + step * 1e-9; ++i)
            axis.ticks << i * step;
    }
    for (qsizetype i = axis.tickLabels.size(); i < axis.ticks.size(); ++i)
        axis.tickLabels << QString::number(axis.ticks[i]).replace('-', "−");
}

} // namespace

QPointF ChartLayout::map(QPointF data) const {
    return {plot.left() + (data.x() - x.low) / (x.high - x.low) * plot.width(),
            plot.bottom() - (data.y() - y.low) / (y.high - y.low) * plot.height()};
}

QPointF ChartLayout::unmap(QPointF place) const {
    return {std::lerp(x.low, x.high, (place.x() - plot.left()) / plot.width()),
            std::lerp(y.low, y.high, (plot.bottom() - place.y()) / plot.height())};
}

ChartLayout drawChart(const Part& part, const QRectF& area, Axis x, Axis y, const QList<Series>& series) {
    const TextStyle tickStyle{textSize::smallest, part.theme().muted};
    const TextStyle titleStyle{18, part.theme().muted};
    chooseTicks(x, area.width());
    chooseTicks(y, area.height());
    const auto titleRoom = [](const Axis& axis) { return axis.title.isEmpty() ? 0 : 28; };
    const QMarginsF margins(titleRoom(y) + (y.hidden ? 0 : widest(y.tickLabels, tickStyle) + 10),
                            y.hidden ? 0 : 10, x.hidden ? 0 : 16, titleRoom(x) + (x.hidden ? 0 : 28));
    const ChartLayout layout{area.marginsRemoved(margins).toRect(), x, y};
    part.add(PlotMark{layout.plot, std::make_shared<Plot>(part.theme(), layout.plot.size(), x, y, series)});

    for (qsizetype i = 0; !x.hidden && i < x.ticks.size(); ++i)
        drawLabel(part.sub("x" + x.tickLabels[i]), x.tickLabels[i],
                  layout.map({x.ticks[i], y.low}) + QPointF(0, 18), tickStyle);
    for (qsizetype i = 0; !y.hidden && i < y.ticks.size(); ++i)
        drawLabel(part.sub("y" + y.tickLabels[i]), y.tickLabels[i],
                  layout.map({x.low, y.ticks[i]}) - QPointF(9, 0), tickStyle, Qt::AlignRight);
    drawLabel(part.sub("x"), x.title, {layout.plot.center().x(), area.bottom() - 12}, titleStyle);
    if (!y.title.isEmpty())
        drawRotatedLabel(part.sub("y"), y.title,
                         {area.left() + 11, layout.plot.center().y() + textWidth(y.title, titleStyle) / 2},
                         -90, titleStyle);
    return layout;
}

} // namespace attnlab
