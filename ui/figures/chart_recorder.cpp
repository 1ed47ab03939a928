#include "ui/figures/chart_recorder.h"

#include <QThreadPool>

#include <future>

// Only this file includes it: it is slow to compile.
#include <qcustomplot.h>

namespace attnlab {
namespace {

void setUpAxis(QCPAxis& axis, const Axis& wanted, const Theme& theme) {
    auto ticker = QSharedPointer<QCPAxisTickerText>::create();
    for (const double tick : wanted.ticks)
        ticker->addTick(tick, {});
    axis.setTicker(ticker);
    axis.setRange(wanted.low, wanted.high);
    axis.setTickLabels(false); // The figure writes them, in its own fonts.
    axis.setTickLength(0, 4);
    axis.setBasePen(QPen(theme.muted, 1));
    axis.setTickPen(QPen(theme.muted, 1));
    axis.grid()->setPen(QPen(theme.rule, 1));
    axis.grid()->setZeroLinePen(Qt::NoPen);
    axis.setVisible(!wanted.hidden);
}

void addSeries(QCustomPlot& plot, const Series& series) {
    QVector<double> xs;
    QVector<double> ys;
    // Qt takes far longer over one long zigzag than over its pieces, whose round ends hide the breaks.
    const bool inPieces = series.form == Series::Form::Line && !series.dashed && series.colour.alpha() == 255;
    for (int count = 0; const QPointF& point : series.points) {
        xs << point.x();
        ys << point.y();
        if (inPieces && ++count % 8 == 0) {
            xs << NAN << point.x();
            ys << NAN << point.y();
        }
    }
    if (series.form == Series::Form::Bars) {
        auto* bars = new QCPBars(plot.xAxis, plot.yAxis);
        bars->setData(xs, ys);
        bars->setWidth(series.width);
        bars->setBrush(series.colour);
        bars->setPen(Qt::NoPen);
        return;
    }
    auto* curve = new QCPCurve(plot.xAxis, plot.yAxis);
    curve->setData(xs, ys);
    const QPen line(series.colour, series.width, series.dashed ? Qt::DashLine : Qt::SolidLine, Qt::RoundCap,
                    Qt::RoundJoin);
    // Points without a pen of their own take the curve's, and outlines take longer to paint than the points.
    const bool onlyPoints = series.form == Series::Form::Points;
    curve->setPen(onlyPoints ? QPen(Qt::NoPen) : line);
    if (onlyPoints)
        curve->setLineStyle(QCPCurve::lsNone);
    if (series.form != Series::Form::Line)
        curve->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssCircle,
                                               onlyPoints ? QPen(Qt::NoPen) : QPen(series.colour, 0.5),
                                               series.colour, series.pointSize));
}

QPicture recordHere(const Theme& theme, QSize size, const Axis& x, const Axis& y,
                    const QList<Series>& series) {
    QCustomPlot plot;
    plot.setBackground(QBrush(Qt::NoBrush));
    plot.setAntialiasedElements(QCP::aeAll);
    plot.setPlottingHints(QCP::phNone);
    plot.axisRect()->setAutoMargins(QCP::msNone);
    plot.axisRect()->setMargins({chartMargin, chartMargin, chartMargin, chartMargin});
    setUpAxis(*plot.xAxis, x, theme);
    setUpAxis(*plot.yAxis, y, theme);
    for (const Series& one : series)
        addSeries(plot, one);
    QPicture picture;
    QCPPainter painter(&picture);
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
    plot.toPainter(&painter, size.width() + 2 * chartMargin, size.height() + 2 * chartMargin);
    painter.end();
    return picture;
}

/// The recordings that workers wait for.
class ChartQueue {
public:
    std::future<QPicture> add(std::packaged_task<QPicture()> recording) {
        const std::scoped_lock lock(mutex_);
        return waiting_.emplace_back(std::move(recording)).get_future();
    }

    void recordAll() {
        std::unique_lock lock(mutex_);
        auto recordings = std::exchange(waiting_, {});
        lock.unlock();
        for (auto& recording : recordings)
            recording();
    }

private:
    std::mutex mutex_;
    std::vector<std::packaged_task<QPicture()>> waiting_;
};

ChartQueue chartQueue;

} // namespace

QPicture recordChart(const Theme& theme, QSize size, const Axis& x, const Axis& y,
                     const QList<Series>& series) {
    const auto record = [&] { return recordHere(theme, size, x, y, series); };
    if (QThread::currentThread() == qApp->thread())
        return record();
    std::future<QPicture> picture = chartQueue.add(std::packaged_task<QPicture()>(record));
    QMetaObject::invokeMethod(
        qApp, [] { chartQueue.recordAll(); }, Qt::QueuedConnection);
    return picture.get();
}

void waitForPainters(QThreadPool& pool) {
    constexpr int millisecondsBetweenLooks = 10;
    while (!pool.waitForDone(millisecondsBetweenLooks))
        chartQueue.recordAll();
}

} // namespace attnlab
