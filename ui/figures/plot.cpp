#include "ui/figures/plot.h"

#include "ui/figures/chart_recorder.h"

#include <QPaintEngine>
#include <QPainter>

namespace attnlab {
namespace {

/// In pixels. Anything wider is an export, which is painted once.
constexpr int widestKeptPlot = 4096;

} // namespace

Plot::Plot(const Theme& theme, QSizeF size, Axis x, Axis y, QList<Series> series)
    : theme_(theme), size_(size.toSize()), x_(std::move(x)), y_(std::move(y)), series_(std::move(series)) {}

void Plot::record() const {
    std::unique_lock lock(mutex_);
    if (!picture_.isNull())
        return;
    lock.unlock(); // The GUI thread may want to paint this chart while a worker waits for it.
    QPicture recorded = recordChart(theme_, size_, x_, y_, series_);
    lock.lock();
    picture_.swap(recorded);
}

void Plot::paint(QPainter& painter, const QRectF& rect) const {
    record();
    const std::scoped_lock lock(mutex_);
    const QSizeF margin(rect.width() / size_.width() * chartMargin,
                        rect.height() / size_.height() * chartMargin);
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
    painter.translate(-chartMargin, -chartMargin);
    // Playing a picture scales it by the ratio of the two resolutions; undo that.
    painter.scale(static_cast<double>(picture_.logicalDpiX()) / painter.device()->logicalDpiX(),
                  static_cast<double>(picture_.logicalDpiY()) / painter.device()->logicalDpiY());
    picture_.play(&painter);
    painter.restore();
}

} // namespace attnlab
