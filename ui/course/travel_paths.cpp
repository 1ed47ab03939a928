#include "ui/course/travel_marks.h"

#include "ui/figures/paint.h"

#include <QPaintEngine>
#include <QPainter>

namespace attnlab::travel {
namespace {

/// A device that keeps what is drawn on it as paths.
class PathCollector : public QPaintDevice, private QPaintEngine {
public:
    PathCollector() : QPaintEngine(AllFeatures) {}

    QPaintEngine* paintEngine() const override { return const_cast<PathCollector*>(this); }

    std::vector<PathMark> paths;

private:
    int metric(PaintDeviceMetric which) const override {
        constexpr int dotsPerInch = 96;
        constexpr int side = 1 << 15;
        return which == PdmDpiX || which == PdmDpiY      ? dotsPerInch
               : which == PdmWidth || which == PdmHeight ? side
               : which == PdmDevicePixelRatioScaled      ? static_cast<int>(devicePixelRatioFScale())
                                                         : 1;
    }

    bool begin(QPaintDevice*) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState&) override {}
    void drawPixmap(const QRectF&, const QPixmap&, const QRectF&) override {}
    void drawPath(const QPainterPath& path) override { collect(path, true); }

    using QPaintEngine::drawPolygon;
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override {
        QPainterPath path;
        path.addPolygon(QList<QPointF>(points, points + count));
        if (mode != PolylineMode)
            path.closeSubpath();
        collect(path, mode != PolylineMode);
    }

    void collect(const QPainterPath& path, bool filled) {
        const QPen pen = painter()->pen();
        const QBrush brush = painter()->brush();
        const QTransform toFigure = painter()->combinedTransform();
        const bool dashed = pen.style() != Qt::NoPen && pen.style() != Qt::SolidLine;
        paths.push_back({toFigure.map(path),
                         {.fill = filled && brush.style() != Qt::NoBrush ? brush.color() : QColor(),
                          .stroke = pen.style() == Qt::SolidLine ? pen.color() : QColor(),
                          .width = pen.widthF() * std::abs(toFigure.m11())}});
        if (dashed) // An Ink's own dashes are spaced otherwise.
            paths.push_back(
                {toFigure.map(QPainterPathStroker(pen).createStroke(path)), {.fill = pen.color()}});
    }
};

} // namespace

std::vector<PathMark> pathsOf(const Mark& mark, const Theme& theme) {
    Figure alone(theme);
    alone.frame = boundsOf(mark.shape);
    alone.marks.push_back({mark.key, mark.shape});
    PathCollector device;
    QPainter painter(&device);
    paint(painter, alone, alone.frame, Surface::OutlinedVectors);
    painter.end();
    return std::move(device.paths);
}

} // namespace attnlab::travel
