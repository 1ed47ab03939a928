#include "ui/export/picture.h"

#include "ui/export/pdf_text.h"
#include "ui/figures/paint.h"
#include "ui/words/i18n.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace attnlab {
namespace {

QSizeF sizeInInches(const Figure& figure, const PictureOptions& options) {
    const QSizeF inches = figure.frame.size() * (options.inches() / figure.frame.width());
    const QSizeF pixels = inches * options.resolution();
    if (!(std::max(pixels.width(), pixels.height()) <= maxImageSide + 0.5 && pixels.width() >= 16))
        throw Error("The picture would be %1 × %2 pixels, but its sides must be between 16 and %3.",
                    formatNumber(pixels.width(), 0), formatNumber(pixels.height(), 0), maxImageSide);
    return inches;
}

void paintOn(QPaintDevice& device, const QRectF& target, const Figure& figure, const PictureOptions& options,
             Surface surface) {
    QPainter painter(&device);
    if (!options.transparent)
        painter.fillRect(target, figure.theme().background);
    paint(painter, figure, target, surface);
}

QString xmlText(QString text) {
    static const QRegularExpression forbidden(R"([\p{Cc}\x{FFFE}\x{FFFF}])");
    return text.remove(forbidden).toHtmlEscaped();
}

} // namespace

void PictureOptions::setWidth(const QString& text) {
    static const QRegularExpression form(R"(^\s*(\d+(?:\.\d+)?)\s*(px|mm|cm|in)?\s*$)",
                                         QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = form.match(text);
    if (!match.hasMatch())
        throw Error("“%1” is not a width. Write it like 1920px or 85mm.", text);
    const QString suffix = match.captured(2).toLower();
    unit = suffix.isEmpty() || suffix == "px" ? Unit::Pixels : Unit::Millimetres;
    width = match.captured(1).toDouble() * (suffix == "cm" ? 10 : suffix == "in" ? 25.4 : 1);
}

QImage toImage(const Figure& figure, const PictureOptions& options) {
    QImage image((sizeInInches(figure, options) * options.resolution()).toSize(),
                 options.transparent ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    image.fill(Qt::transparent);
    paintOn(image, image.rect(), figure, options, Surface::Pixels);
    image.setDotsPerMeterX(qRound(options.resolution() / 0.0254));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return image;
}

QByteArray toPng(const QImage& image) {
    QBuffer file;
    if (!image.save(&file, "PNG", 80))
        throw std::bad_alloc();
    return file.data();
}

QByteArray toPng(const Figure& figure, const PictureOptions& options) {
    return toPng(toImage(figure, options));
}

QByteArray toSvg(const Figure& figure, const QString& title, const PictureOptions& options) {
    const QSizeF millimetres = sizeInInches(figure, options) * 25.4;
    const QRectF target({}, figure.frame.size());
    QBuffer file;
    QSvgGenerator generator;
    generator.setOutputDevice(&file);
    generator.setViewBox(target);
    generator.setResolution(72); // So that a font's size is its size in figure units.
    paintOn(generator, target, figure, options,
            options.outlineText ? Surface::OutlinedVectors : Surface::Vectors);

    // The generator rounds the size, escapes the title only in some versions, and names one font alone.
    QString svg = QString::fromUtf8(file.data());
    const bool inPixels = options.unit == PictureOptions::Unit::Pixels;
    const QSizeF size = inPixels ? millimetres * (options.resolution() / 25.4) : millimetres;
    svg.replace(QRegularExpression(R"(<title>.*?</title>\s*<desc>.*?</desc>)"), "<title></title>");
    svg.replace(QRegularExpression(R"(font-family="[^"<>]*"(?=[^<>]*>))"),
                "font-family=\"" + fontFamilies().join(", ") + ", sans-serif\"");
    svg.insert(svg.indexOf("<svg") + 4, QString(R"( width="%1%3" height="%2%3")")
                                            .arg(size.width())
                                            .arg(size.height())
                                            .arg(inPixels ? "" : "mm"));
    if (const qsizetype at = svg.indexOf("</title>"); at >= 0)
        svg.insert(at, xmlText(title));
    return svg.toUtf8();
}

QByteArray toPdf(const Figure& figure, const QString& title, const PictureOptions& options) {
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    QPdfWriter writer(&file);
    writer.setTitle(title);
    writer.setCreator("Attention Lab");
    writer.setPageSize(QPageSize(sizeInInches(figure, options), QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintOn(writer, QRectF(0, 0, writer.width(), writer.height()), figure, options, Surface::Vectors);
    return searchable(file.data());
}

} // namespace attnlab
