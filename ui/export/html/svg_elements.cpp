#include "ui/export/html/svg_elements.h"

#include "ui/export/html/markup.h"
#include "ui/figures/paint.h"

#include <QBuffer>
#include <QPaintEngine>
#include <QPainter>
#include <QPixmap>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

namespace attnlab::html {
namespace {

constexpr int deviceSide = 1 << 15;

int inTenths(double length) {
    return qRound(10 * std::clamp(length, -1e6, 1e6));
}

constexpr int longestNumber = 16;

/// As "12", "-3.5" or ".5". Returns the end. Most of an export's time would go into QString::number.
char* writeTenths(char* at, int tenths) {
    const int size = std::abs(tenths);
    if (tenths < 0)
        *at++ = '-';
    if (size >= 10 || size == 0)
        at = std::to_chars(at, at + longestNumber - 3, size / 10).ptr;
    if (size % 10 != 0) {
        *at++ = '.';
        *at++ = static_cast<char>('0' + size % 10);
    }
    return at;
}

QString lengthText(double length) {
    char text[longestNumber];
    return QString::fromLatin1(text, writeTenths(text, inTenths(length)) - text);
}

QString attribute(const char* name, const QString& value) {
    return ' ' + QLatin1String(name) + "=\"" + value + '"';
}

QString placeAttributes(const QRectF& rect) {
    return attribute("x", lengthText(rect.x())) + attribute("y", lengthText(rect.y())) +
           attribute("width", lengthText(rect.width())) + attribute("height", lengthText(rect.height()));
}

QString cssColour(const QColor& colour, double opacity) {
    const int alpha = qRound(colour.alpha() * opacity);
    return alpha >= 255 ? colour.name() : colour.name() + QString::asprintf("%02x", alpha);
}

/// Points are rounded from their outline's start, so that equal shapes have equal text, which compresses.
QString pathData(const QPainterPath& path) {
    QByteArray data(qsizetype{path.elementCount()} * 2 * (longestNumber + 1), Qt::Uninitialized);
    char* end = data.data();
    QPointF start;
    QPoint pen;
    char command = 0;
    const auto write = [&](char wanted, QPoint point) {
        *end++ = std::exchange(command, wanted) != wanted || wanted == 'M' ? wanted : ' ';
        end = writeTenths(end, point.x());
        *end++ = ' ';
        end = writeTenths(end, point.y());
    };
    for (int i = 0; i < path.elementCount(); ++i) {
        const QPainterPath::Element element = path.elementAt(i);
        if (element.isMoveTo()) {
            start = element;
            pen = {};
            write('M', {inTenths(element.x), inTenths(element.y)});
            continue;
        }
        const QPoint point(inTenths(element.x - start.x()), inTenths(element.y - start.y()));
        write(element.isLineTo() ? 'l' : 'c', point - pen);
        const bool endsCurve = element.type == QPainterPath::CurveToDataElement &&
                               path.elementAt(i - 1).type == QPainterPath::CurveToDataElement;
        if (element.isLineTo() || endsCurve)
            pen = point;
    }
    return QString::fromLatin1(data.constData(), end - data.constData());
}

QString strokeAttributes(const QPen& pen, double scale, double opacity) {
    const double width = pen.isCosmetic() ? std::max(1.0, pen.widthF()) : pen.widthF() * scale;
    QString text =
        attribute("stroke", cssColour(pen.color(), opacity)) + attribute("stroke-width", lengthText(width));
    if (pen.capStyle() != Qt::RoundCap)
        text += attribute("stroke-linecap", pen.capStyle() == Qt::FlatCap ? "butt" : "square");
    QStringList dashes;
    for (const double dash : pen.dashPattern())
        dashes << lengthText(dash * width);
    return dashes.isEmpty() ? text : text + attribute("stroke-dasharray", dashes.join(' '));
}

bool isOpaque(const QImage& image) {
    return image.convertToFormat(QImage::Format_RGB32).convertToFormat(image.format()) == image;
}

/// A picture keeps twice the pixels that it is shown with, and a photograph is stored as one.
QString imageAddress(QImage image, QSizeF shown, bool isPicture) {
    constexpr qsizetype largestPng = 150'000;
    if (const QSize enough = (2 * shown).toSize(); isPicture && image.width() > enough.width())
        image = image.scaled(enough.expandedTo({1, 1}), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    const auto encoded = [&](const char* format, int quality) {
        QBuffer file;
        if (!image.save(&file, format, quality))
            throw std::bad_alloc();
        return file.data();
    };
    const QByteArray png = encoded("PNG", -1);
    return isPicture && png.size() > largestPng && isOpaque(image)
               ? "data:image/jpeg;base64," + encoded("JPEG", 88).toBase64()
               : "data:image/png;base64," + png.toBase64();
}

/// Qt turns every other shape into a path before it comes here.
class SvgRecorder : public QPaintDevice, public QPaintEngine {
public:
    SvgRecorder() : QPaintEngine(AllFeatures) {}

    QStringList elements;

    QPaintEngine* paintEngine() const override { return const_cast<SvgRecorder*>(this); }
    bool begin(QPaintDevice*) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState&) override {}

    void drawPath(const QPainterPath& path) override { addPath(path, painter()->brush()); }

    using QPaintEngine::drawPolygon;
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override {
        QPainterPath path;
        path.setFillRule(mode == WindingMode ? Qt::WindingFill : Qt::OddEvenFill);
        path.addPolygon(QList<QPointF>(points, points + count));
        if (mode != PolylineMode)
            path.closeSubpath();
        addPath(path, mode == PolylineMode ? QBrush() : painter()->brush());
    }

    void drawPixmap(const QRectF& rect, const QPixmap& pixmap, const QRectF& source) override {
        drawImage(rect, pixmap.toImage(), source, {});
    }

    void drawImage(const QRectF& rect, const QImage& image, const QRectF& source,
                   Qt::ImageConversionFlags) override {
        const QRectF place = painter()->combinedTransform().mapRect(rect);
        const double opacity = painter()->opacity();
        // Otherwise its pixels are numbers, which must stay sharp and whole.
        const bool isPicture = painter()->testRenderHint(QPainter::SmoothPixmapTransform);
        add("<image" + placeAttributes(place) + attribute("preserveAspectRatio", "none") +
            (isPicture ? "" : attribute("class", "cells")) +
            (opacity < 1 ? attribute("opacity", QString::number(opacity, 'g', 2)) : "") +
            attribute("href", imageAddress(image.copy(source.toRect()), place.size(), isPicture)) + "/>");
    }

protected:
    int metric(PaintDeviceMetric which) const override {
        if (which == PdmWidth || which == PdmHeight || which == PdmWidthMM || which == PdmHeightMM)
            return deviceSide;
        if (which == PdmDevicePixelRatio)
            return 1;
        if (which == PdmDevicePixelRatioScaled)
            return qRound(devicePixelRatioFScale());
        return which == PdmDepth ? 32 : 96;
    }

private:
    void addPath(const QPainterPath& path, const QBrush& brush) {
        const QPen& pen = painter()->pen();
        const QTransform transform = painter()->combinedTransform();
        QString ink;
        if (brush.style() != Qt::NoBrush)
            ink += attribute("fill", cssColour(brush.color(), painter()->opacity())) +
                   (path.fillRule() == Qt::WindingFill ? attribute("fill-rule", "nonzero") : "");
        if (pen.style() != Qt::NoPen)
            ink += strokeAttributes(pen, std::sqrt(std::abs(transform.determinant())), painter()->opacity());
        if (!ink.isEmpty() && !path.isEmpty())
            add("<path" + attribute("d", pathData(transform.map(path))) + ink + "/>");
    }

    /// An inner <svg> clips to its rectangle, and needs no id as a <clipPath> would.
    void add(const QString& element) {
        if (!painter()->hasClipping())
            return elements.append(element);
        const QRectF clip = painter()->combinedTransform().mapRect(painter()->clipBoundingRect());
        const QStringList box{lengthText(clip.x()), lengthText(clip.y()), lengthText(clip.width()),
                              lengthText(clip.height())};
        elements << "<svg" + placeAttributes(clip) + attribute("viewBox", box.join(' ')) + '>' + element +
                        "</svg>";
    }
};

/// It is held to the width that was measured here, since the reader's fonts are others.
QString textElement(const TextMark& text, double opacity) {
    const QFont font = fontFor(text.style);
    const QString x = lengthText(text.origin.x());
    const QString y = lengthText(text.origin.y());
    QString element = "<text" + attribute("x", x) + attribute("y", y) +
                      attribute("textLength", lengthText(textWidth(text.text, text.style))) +
                      attribute("lengthAdjust", "spacingAndGlyphs") +
                      attribute("font-size", QString::number(font.pixelSize())) +
                      attribute("fill", cssColour(text.style.colour, opacity));
    if (font.bold())
        element += attribute("font-weight", "bold");
    if (font.italic())
        element += attribute("font-style", "italic");
    if (const QString family = font.families().value(0); family != fontFamilies().first())
        element += attribute("class", family.contains("Mono") ? "code" : "han");
    if (text.angle != 0)
        element += attribute("transform", "rotate(" + lengthText(text.angle) + ' ' + x + ' ' + y + ')');
    return element + '>' + escaped(text.text) + "</text>";
}

} // namespace

QStringList svgElements(const Figure& figure) {
    SvgRecorder recorder;
    QPainter painter(&recorder);
    Figure single(figure.theme());
    single.frame = figure.frame;
    for (const Mark& mark : figure.marks) {
        // A painter would hand text on in runs of one font, with no width for the whole.
        if (const auto* text = std::get_if<TextMark>(&mark.shape)) {
            if (mark.opacity > 0 && !text->text.trimmed().isEmpty())
                recorder.elements << textElement(*text, mark.opacity);
            continue;
        }
        const auto* cells = std::get_if<CellsMark>(&mark.shape);
        single.marks = {mark};
        // Cells with no gaps are far smaller as an image.
        paint(painter, single, figure.frame, cells && cells->gap == 0 ? Surface::Pixels : Surface::Vectors);
    }
    return recorder.elements;
}

} // namespace attnlab::html
