#include "ui/figures/paint.h"

#include "ui/figures/picture_mark.h"
#include "ui/figures/plot.h"
#include "ui/figures/ribbons.h"

#include <QPaintEngine>
#include <QPainter>

namespace attnlab {
namespace {

/// Empty unless the path is many separate straight lines.
QList<QLineF> hatchLinesOf(const QPainterPath& path) {
    QList<QLineF> lines;
    for (int i = 1; i < path.elementCount(); ++i) {
        if (path.elementAt(i).isMoveTo())
            continue;
        if (!path.elementAt(i).isLineTo() || !path.elementAt(i - 1).isMoveTo())
            return {};
        lines << QLineF(path.elementAt(i - 1), path.elementAt(i));
    }
    return lines.size() > 8 ? lines : QList<QLineF>();
}

class MarkPainter {
public:
    MarkPainter(QPainter& painter, Surface surface) : painter_(painter), surface_(surface) {}

    void operator()(const BoxMark& box) const {
        use(box.ink);
        const double radius = std::min({box.radius, box.rect.width() / 2, box.rect.height() / 2});
        painter_.drawRoundedRect(box.rect, radius, radius);
    }

    void operator()(const PathMark& path) const {
        use(path.ink);
        const bool onlyStroked = surface_ == Surface::Pixels && !path.ink.fill.isValid() && !path.ink.dashed;
        const QList<QLineF> lines = onlyStroked ? hatchLinesOf(path.path) : QList<QLineF>();
        if (lines.isEmpty())
            return painter_.drawPath(path.path);
        // Qt fills one outline of many strokes fifty times slower than it draws plain lines.
        QPen pen = painter_.pen();
        pen.setCapStyle(Qt::FlatCap);
        painter_.setPen(pen);
        painter_.drawLines(lines);
    }

    void operator()(const TextMark& text) const {
        const QTransform before = painter_.transform();
        painter_.translate(text.origin);
        painter_.rotate(text.angle);
        if (surface_ == Surface::OutlinedVectors) {
            QPainterPath outline;
            outline.setFillRule(Qt::WindingFill);
            outline.addText(0, 0, fontFor(text.style), text.text);
            (*this)(PathMark{outline, {.fill = text.style.colour}});
        } else {
            painter_.setFont(fontFor(text.style));
            painter_.setPen(text.style.colour);
            painter_.drawText(QPointF(), text.text);
        }
        painter_.setTransform(before);
    }

    void operator()(const CellsMark& cells) const {
        const QImage& colours = cells.colours;
        if (isPicture(cells)) {
            paintPicture(painter_, cells);
        } else if (cells.gap == 0 && surface_ == Surface::Pixels) {
            paintRowsOfCells(cells);
        } else if (colours.width() * colours.height() > maxVectorCells) {
            // Enlarged first, since viewers smooth an image that they scale up.
            const int factor = std::max(1, 2048 / std::max(colours.width(), colours.height()));
            painter_.drawImage(cells.rect, colours.scaled(colours.size() * factor));
        } else {
            paintEachCell(cells);
        }
    }

    void operator()(const RibbonsMark& ribbons) const {
        (surface_ == Surface::Pixels ? paintRibbonPixels : paintRibbonOutlines)(painter_, ribbons);
    }

    void operator()(const PlotMark& mark) const { mark.plot->paint(painter_, mark.rect); }

private:
    void use(const Ink& ink) const {
        painter_.setBrush(ink.fill.isValid() ? QBrush(ink.fill) : QBrush());
        QPen pen(ink.stroke, ink.width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
        if (ink.dashed)
            pen.setDashPattern({2.5, 3});
        painter_.setPen(ink.stroke.isValid() ? pen : QPen(Qt::NoPen));
    }

    /// Qt rounds the edges between rows by where painting starts, which differs between the screen's bands.
    void paintRowsOfCells(const CellsMark& cells) const {
        constexpr double leastPixelsPerRow = 12; // Thumbnails would take twice as long.
        const int rows = cells.colours.height();
        const QTransform toPixels = painter_.transform();
        const QRectF area = toPixels.mapRect(cells.rect);
        // A browser would leave hairlines between the rows.
        if (painter_.paintEngine()->type() != QPaintEngine::Raster ||
            area.height() < leastPixelsPerRow * rows)
            return painter_.drawImage(cells.rect, cells.colours);
        const auto topOf = [&](int row) {
            const double exact = area.top() + area.height() * row / rows;
            return row == 0 || row == rows ? exact : std::floor(exact + 0.499);
        };
        painter_.setTransform({});
        for (int row = 0; row < rows; ++row)
            painter_.drawImage(QRectF(area.left(), topOf(row), area.width(), topOf(row + 1) - topOf(row)),
                               cells.colours, QRectF(0, row, cells.colours.width(), 1));
        painter_.setTransform(toPixels);
    }

    void paintEachCell(const CellsMark& cells) const {
        const QImage& colours = cells.colours;
        const QSizeF size(cells.rect.width() / colours.width(), cells.rect.height() / colours.height());
        painter_.setPen(Qt::NoPen);
        for (int row = 0; row < colours.height(); ++row) {
            for (int column = 0; column < colours.width(); ++column) {
                const QRectF cell(cells.rect.topLeft() + QPointF(column * size.width(), row * size.height()),
                                  size);
                painter_.setBrush(colours.pixelColor(column, row));
                if (cells.gap > 0) {
                    painter_.drawRoundedRect(grown(cell, -cells.gap / 2), cells.gap * 1.5, cells.gap * 1.5);
                } else {
                    // Each cell runs on under its neighbours, or renderers show hairlines between them.
                    painter_.drawRect(cell.adjusted(0, 0, size.width() / 2, size.height() / 2) & cells.rect);
                }
            }
        }
    }

    QPainter& painter_;
    Surface surface_;
};

} // namespace

QTransform fitInto(const Figure& figure, const QRectF& target) {
    const QRectF& frame = figure.frame;
    if (frame.isEmpty())
        return {};
    const double scale = std::min(target.width() / frame.width(), target.height() / frame.height());
    return QTransform()
        .translate(target.center().x(), target.center().y())
        .scale(scale, scale)
        .translate(-frame.center().x(), -frame.center().y());
}

void paint(QPainter& painter, const Figure& figure, const QRectF& target, Surface surface) {
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing |
                           QPainter::LosslessImageRendering);
    painter.setTransform(fitInto(figure, target), true);
    const MarkPainter paintMark(painter, surface);
    for (const Mark& mark : figure.marks) {
        if (mark.opacity <= 0)
            continue;
        if (mark.opacity != painter.opacity())
            painter.setOpacity(mark.opacity);
        std::visit(paintMark, mark.shape);
    }
    painter.restore();
}

} // namespace attnlab
