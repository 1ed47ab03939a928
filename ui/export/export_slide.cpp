#include "ui/export/export_slide.h"

#include "core/formats/arrays/write.h"
#include "ui/library/save_file.h"
#include "ui/words/i18n.h"

#include <QFileInfo>

namespace attnlab {
namespace {

/// A table spells the pieces of words as `attnlab trace` does, so that scripts can join the two.
QStringList asInTraces(QStringList labels, const Slide& slide) {
    QHash<QString, QString> spellings;
    for (const TracePtr& trace : slide.traces)
        for (const auto* tokens :
             {&trace->queries(Kind::Encoder), &trace->queries(Kind::Decoder), &trace->written()})
            for (const Token& token : *tokens)
                if (token.continues && !token.unknown)
                    spellings[labelOf(token)] = asText(token.text);
    for (QString& label : labels)
        label = spellings.value(label, label);
    return labels;
}

/// At this many units to the millimetre, the smallest text prints at 6.5 points.
constexpr double unitsPerMillimetre = 7;

std::vector<std::string> utf8(const QStringList& labels) {
    std::vector<std::string> texts;
    for (const QString& label : labels)
        texts.push_back(label.toStdString());
    return texts;
}

std::string contentFor(const Slide& slide, const QString& path, const PictureOptions& options) {
    const QString format = QFileInfo(path).suffix().toLower();
    if (format == "png")
        return toPng(slide.figure, options).toStdString();
    if (format == "svg")
        return toSvg(slide.figure, slide.title, options).toStdString();
    if (format == "pdf")
        return toPdf(slide.figure, slide.title, options).toStdString();
    if (format != "csv" && format != "npy")
        throw Error("The name “%1” should end in .png, .svg, .pdf, .csv or .npy.", path);
    if (!slide.numbers)
        throw Error("This figure has no table of numbers to export. Export it as .png, .svg or .pdf.");
    const Table& table = *slide.numbers;
    return format == "csv" ? toCsv(table.values, utf8(asInTraces(table.rowLabels, slide)),
                                   utf8(asInTraces(table.columnLabels, slide)))
                           : toNpy(table.values);
}

} // namespace

QSizeF layoutSizeFor(const PictureOptions& options) {
    const double width = std::max(560.0, options.width * unitsPerMillimetre);
    if (options.unit == PictureOptions::Unit::Pixels || width >= slideSize.width())
        return slideSize;
    return {width, slideSize.height()};
}

void exportSlide(const Slide& slide, const QString& path, const PictureOptions& options) {
    saveFile(path, contentFor(slide, path, options));
}

} // namespace attnlab
