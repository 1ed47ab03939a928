#include "ui/figures/screen.h"

#include "core/math/kernels/threads.h"
#include "ui/figures/paint.h"
#include "ui/figures/plot.h"

#include <QPainter>
#include <QThreadPool>

#include <future>

namespace attnlab {
namespace {

/// Strokes, descenders and accents reach this far past a mark's bounds.
constexpr double overhang = 24;
constexpr int fewestBandRows = 128;

/// The marks that show between two heights, safe to paint on another thread.
Figure marksBetween(const Figure& figure, double top, double bottom) {
    Figure band(figure.theme());
    band.frame = figure.frame;
    for (const Mark& mark : figure.marks) {
        const QRectF bounds = boundsOf(mark.shape);
        if (mark.opacity <= 0 || bounds.bottom() + overhang < top || bounds.top() - overhang > bottom)
            continue;
        Shape& shape = band.marks.emplace_back(mark).shape;
        if (auto* path = std::get_if<PathMark>(&shape)) {
            // Copies of a path share a cache that painting fills without a lock.
            QPainterPath own;
            own.setFillRule(path->path.fillRule());
            own.addPath(path->path);
            path->path = own;
        } else if (const auto* plot = std::get_if<PlotMark>(&shape)) {
            plot->plot->record();
        }
    }
    return band;
}

} // namespace

// Outside its global pool, Qt 6.4 hands every 64 spans of a fill to that pool and waits, which doubles the
// time.
void paintForScreen(QImage& image, const Figure& figure, const QColor& behind) {
    QThreadPool& pool = *QThreadPool::globalInstance();
    pool.setExpiryTimeout(-1); // Each thread has glyph caches of its own.
    const QRectF target = image.rect();
    const QTransform toFigure = fitInto(figure, target).inverted();
    const int bands = std::clamp(image.height() / fewestBandRows, 1, std::min(kernels::threadCount(), 4));
    std::vector<std::future<void>> painted;
    for (int band = 0; band < bands; ++band) {
        const int top = image.height() * band / bands;
        const int bottom = image.height() * (band + 1) / bands;
        const auto task = std::make_shared<std::packaged_task<void()>>(
            [&image, &behind, target, top, bottom, rows = image.scanLine(top),
             marks = marksBetween(figure, toFigure.map(QPointF(0, top)).y(),
                                  toFigure.map(QPointF(0, bottom)).y())] {
                QImage part(rows, image.width(), bottom - top, image.bytesPerLine(), image.format());
                part.fill(behind);
                QPainter painter(&part);
                paint(painter, marks, target.translated(0, -top));
            });
        painted.push_back(task->get_future());
        pool.start([task] { (*task)(); });
    }
    for (const std::future<void>& band : painted)
        band.wait();
    for (std::future<void>& band : painted)
        band.get();
}

} // namespace attnlab
