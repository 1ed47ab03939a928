#pragma once

// The one place where QCustomPlot runs. It is a widget, so that is always on the GUI thread. A worker that
// paints a chart waits for that thread, which must therefore wait for such workers only in waitForPainters().

#include "ui/figures/plot.h"

class QThreadPool;

namespace attnlab {

/// Room in a recording for points and lines that lie on the edge of the axes.
constexpr int chartMargin = 8;

/// Any thread may call it.
QPicture recordChart(const Theme& theme, QSize size, const Axis& x, const Axis& y,
                     const QList<Series>& series);

/// On the GUI thread. It records the charts that are asked for meanwhile, and handles no events.
void waitForPainters(QThreadPool& pool);

} // namespace attnlab
