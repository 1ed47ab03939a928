// A figure is the Base64 of a zip with one JSON file, which lists its marks as [kind, key, opacity, …].

#include "ui/course/travel_marks.h"

#include "core/formats/arrays/zip.h"
#include "ui/library/json_file.h"
#include "ui/words/i18n.h"

#include <QBuffer>
#include <QImageReader>
#include <QJsonArray>

#include <cmath>

namespace attnlab::travel {
namespace {

constexpr std::size_t mostFigureBytes = std::size_t{64} << 20;
constexpr qint64 mostCells = qint64{1} << 24;
constexpr double farthest = 1e5;
constexpr QSizeF smallestPage(320, 100);
constexpr int longestText = 2'000;

/// For outlines, which are most of a figure. Text would jump a whole pixel if its place were rounded.
double shortened(double coordinate) {
    return std::round(coordinate * 100) / 100;
}

class MarkWriter {
public:
    QJsonArray values;

    MarkWriter& operator<<(double number) { return add(number); }
    MarkWriter& operator<<(const QString& text) { return add(text); }
    MarkWriter& operator<<(const QColor& colour) {
        return add(colour.isValid() ? colour.name(QColor::HexArgb) : QString());
    }
    MarkWriter& operator<<(const QRectF& rect) {
        return *this << rect.x() << rect.y() << rect.width() << rect.height();
    }
    MarkWriter& operator<<(const Ink& ink) {
        return *this << ink.fill << ink.stroke << ink.width << ink.dashed;
    }

private:
    MarkWriter& add(const QJsonValue& value) {
        values << value;
        return *this;
    }
};

void writeMark(QJsonArray& marks, const Mark& mark, const Theme& theme) {
    MarkWriter out;
    const auto start = [&](const QString& kind) -> MarkWriter& {
        return out << kind << mark.key << mark.opacity;
    };
    if (const auto* box = std::get_if<BoxMark>(&mark.shape)) {
        start("box") << box->rect << box->ink << box->radius;
    } else if (const auto* text = std::get_if<TextMark>(&mark.shape)) {
        start("text") << text->text << text->origin.x() << text->origin.y() << text->style.size
                      << text->style.colour << text->style.bold << text->width << text->angle;
    } else if (const auto* path = std::get_if<PathMark>(&mark.shape)) {
        start("path") << path->ink << path->formula << (path->path.fillRule() == Qt::WindingFill);
        for (int i = 0; i < path->path.elementCount(); ++i) {
            const QPainterPath::Element element = path->path.elementAt(i);
            out << static_cast<int>(element.type) << shortened(element.x) << shortened(element.y);
        }
    } else if (const auto* cells = std::get_if<CellsMark>(&mark.shape)) {
        QBuffer png;
        cells->colours.save(&png, "PNG");
        start("cells") << cells->rect << cells->gap << QString::fromLatin1(png.data().toBase64());
    } else if (const auto* ribbons = std::get_if<RibbonsMark>(&mark.shape)) {
        start("ribbons") << ribbons->rect << ribbons->colour;
        for (const auto& [from, to, width, opacity] : ribbons->ribbons)
            out << from << to << width << opacity;
    } else {
        for (int number = 0; const PathMark& piece : pathsOf(mark, theme))
            writeMark(marks, {mark.key + '/' + asText(number++), piece, mark.opacity}, theme);
        return;
    }
    marks << out.values;
}

class MarkReader {
public:
    explicit MarkReader(const QJsonValue& values) : values_(values.toArray()) {}

    bool atEnd() const { return next_ >= values_.size(); }
    double number(double low = -farthest, double high = farthest) {
        const double value = values_.at(next_++).toDouble(NAN);
        requireSound(value >= low && value <= high);
        return value;
    }
    bool flag() { return number(0, 1) != 0; }
    QString text() {
        requireSound(values_.at(next_).isString());
        return values_.at(next_++).toString();
    }
    /// With nothing in it that SVG would refuse.
    QString line() {
        QString shown = text().left(longestText);
        for (QChar& character : shown)
            if (character.category() == QChar::Other_Control || character.unicode() >= 0xFFFE)
                character = ' ';
        return shown;
    }
    QColor colour() { return {text()}; }
    // Braces are read from left to right.
    QPointF point() { return QPointF{number(), number()}; }
    QRectF rect() { return QRectF{number(), number(), number(), number()}; }
    Ink ink() { return {colour(), colour(), number(0, 1000), flag()}; }

private:
    QJsonArray values_;
    qsizetype next_ = 0;
};

PathMark readPath(MarkReader& in) {
    PathMark mark{.ink = in.ink(), .formula = in.line()};
    mark.path.setFillRule(in.flag() ? Qt::WindingFill : Qt::OddEvenFill);
    while (!in.atEnd()) {
        const auto type = static_cast<int>(in.number(0, QPainterPath::CurveToElement));
        const QPointF point = in.point();
        const auto curvePoint = [&] {
            in.number(QPainterPath::CurveToDataElement, QPainterPath::CurveToDataElement);
            return in.point();
        };
        if (type == QPainterPath::MoveToElement) {
            mark.path.moveTo(point);
        } else if (type == QPainterPath::LineToElement) {
            mark.path.lineTo(point);
        } else {
            const QPointF second = curvePoint();
            mark.path.cubicTo(point, second, curvePoint());
        }
    }
    return mark;
}

QImage readCells(const QString& text, qint64& cellsLeft) {
    QByteArray png = QByteArray::fromBase64(text.toLatin1());
    QBuffer file(&png);
    QImageReader reader(&file, "png");
    reader.setAutoDetectImageFormat(false);
    const QSize size = reader.size();
    requireSound(!size.isEmpty() && (cellsLeft -= qint64{size.width()} * size.height()) >= 0);
    const QImage image = reader.read();
    requireSound(!image.isNull());
    return image.convertToFormat(image.hasAlphaChannel() ? QImage::Format_ARGB32 : QImage::Format_RGB32);
}

Shape readShape(const QString& kind, MarkReader& in, qint64& cellsLeft) {
    if (kind == "box")
        return BoxMark{in.rect(), in.ink(), in.number()};
    if (kind == "text")
        return TextMark{in.line(),
                        in.point(),
                        {static_cast<int>(in.number(1, 400)), in.colour(), in.flag()},
                        in.number(0),
                        in.number(-360, 360)};
    if (kind == "path")
        return readPath(in);
    if (kind == "cells") {
        CellsMark cells{.rect = in.rect(), .gap = in.number(0, 100)};
        cells.colours = readCells(in.text(), cellsLeft);
        return cells;
    }
    requireSound(kind == "ribbons");
    RibbonsMark ribbons{in.rect(), in.colour()};
    while (!in.atEnd())
        ribbons.ribbons.push_back({in.number(), in.number(), in.number(0), in.number(0, 1)});
    return ribbons;
}

QByteArray unzipped(const QString& text) {
    try {
        const auto members = zipMembers(heldBytes(QByteArray::fromBase64(text.toLatin1()).toStdString()));
        if (members.size() == 1 && members[0].bytes->size() <= mostFigureBytes)
            return QByteArray::fromStdString(members[0].bytes->start(mostFigureBytes));
    } catch (const Error&) {
        // Its words are about a file, and the lecturer has opened no zip.
    }
    return {};
}

} // namespace

void requireSound(bool sound) {
    if (!sound)
        throw Error("This slide’s model isn’t on this computer, and its saved figure is damaged.");
}

QString packed(const Figure& figure) {
    QJsonArray marks;
    for (const Mark& mark : figure.marks)
        writeMark(marks, mark, figure.theme());
    const QJsonObject json{{"frame", (MarkWriter() << figure.frame).values}, {"marks", marks}};
    const QByteArray bytes = QJsonDocument(json).toJson(QJsonDocument::Compact);
    if (static_cast<std::size_t>(bytes.size()) > mostFigureBytes)
        throw Error("The figure is too large to be saved with the lecture.");
    return QString::fromLatin1(
        QByteArray::fromStdString(zipArchive({{"figure.json", bytes.toStdString()}})).toBase64());
}

Figure unpacked(const QString& text, const Theme& theme) {
    constexpr double overhang = 200;
    const QJsonObject json = parseJson(unzipped(text)).object();
    Figure figure(theme);
    figure.frame = MarkReader(json["frame"]).rect();
    requireSound(figure.frame.width() >= smallestPage.width() &&
                 figure.frame.height() >= smallestPage.height());
    qint64 cellsLeft = mostCells;
    for (const QJsonValue values : json["marks"].toArray()) {
        MarkReader in(values);
        const QString kind = in.text();
        const QString key = in.line();
        const double opacity = in.number(0, 1);
        const Mark& mark = figure.marks.emplace_back(Mark{key, readShape(kind, in, cellsLeft), opacity});
        // Some marks are painted through an image of their own size.
        requireSound(grown(figure.frame, overhang).contains(grown(boundsOf(mark.shape).normalized(), 1)));
    }
    return figure;
}

} // namespace attnlab::travel
