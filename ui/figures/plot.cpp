#include "ui/figures/plot.h"

// Only this file includes it: it is slow to compile.
#include <qcustomplot.h>

namespace attnlab {
namespace {

/// Room for points and lines that lie on the edge of the axes.
constexpr int plotMargin = 8;
/// In pixels. Anything wider is an export, which is painted once.
constexpr int widestKeptPlot = 4096;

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

} // namespace

Plot::Plot(const Theme& theme, QSizeF size, Axis x, Axis y, QList<Series> series)
    : theme_(theme), size_(size.toSize()), x_(std::move(x)), y_(std::move(y)), series_(std::move(series)) {}

void Plot::record() const {
    const std::scoped_lock lock(mutex_);
    if (!picture_.isNull())
        return;
    QCustomPlot plot;
    plot.setBackground(QBrush(Qt::NoBrush));
    plot.setAntialiasedElements(QCP::aeAll);
    plot.setPlottingHints(QCP::phNone);
    plot.axisRect()->setAutoMargins(QCP::msNone);
    plot.axisRect()->setMargins({plotMargin, plotMargin, plotMargin, plotMargin});
    setUpAxis(*plot.xAxis, x_, theme_);
    setUpAxis(*plot.yAxis, y_, theme_);
    for (const Series& series : series_)
        addSeries(plot, series);
    QCPPainter painter(&picture_);
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNonCosmetic);
    plot.toPainter(&painter, size_.width() + 2 * plotMargin, size_.height() + 2 * plotMargin);
}

void Plot::paint(QPainter& painter, const QRectF& rect) const {
    std::unique_lock lock(mutex_);
    if (picture_.isNull()) {
        lock.unlock();
        const bool onGuiThread = QThread::currentThread() == qApp->thread();
        QMetaObject::invokeMethod(
            qApp, [this] { record(); }, onGuiThread ? Qt::DirectConnection : Qt::BlockingQueuedConnection);
        lock.lock();
    }
    const QSizeF margin(rect.width() / size_.width() * plotMargin,
                        rect.height() / size_.height() * plotMargin);
    const QRectF whole = rect.adjusted(-margin.width(), -margin.height(), margin.width(), margin.height());
    const QTransform toPixels = painter.deviceTransform();
    const QRect place = toPixels.mapRect(whole).toRect();
    if (painter.paintEngine()->type() != QPaintEngine::Raster || place.isEmpty() ||
        place.width() > widestKeptPlot)
        return play(painter, rect);
    if (pixels_.size() != place.size()) {
        pixels_ = QImage(place.size(), QImage::Format_ARGB32_Premultiplied);
        pixels_.fill(Qt::transparent);
        QPainter own(&pixels_);
        own.scale(place.width() / whole.width(), place.height() / whole.height());
        own.translate(-whole.topLeft());
        play(own, rect);
    }
    painter.drawImage(toPixels.inverted().mapRect(QRectF(place)), pixels_);
}

void Plot::play(QPainter& painter, const QRectF& rect) const {
    painter.save();
    painter.translate(rect.topLeft());
    painter.scale(rect.width() / size_.width(), rect.height() / size_.height());
    painter.translate(-plotMargin, -plotMargin);
    // Playing a picture scales it by the ratio of the two resolutions; undo that.
    painter.scale(static_cast<double>(picture_.logicalDpiX()) / painter.device()->logicalDpiX(),
                  static_cast<double>(picture_.logicalDpiY()) / painter.device()->logicalDpiY());
    picture_.play(&painter);
    painter.restore();
}

} // namespace attnlab
