#include "app/commands.h"

#include "core/io/arrays/encoding.h"
#include "core/io/arrays/write.h"
#include "core/io/attend_file.h"
#include "core/io/files.h"
#include "core/io/trace_file.h"
#include "core/math/positions.h"
#include "ui/hub/cache.h"
#include "ui/lessons/course.h"
#include "ui/scene/i18n.h"
#include "ui/scene/models.h"
#include "ui/scene/resources.h"

#include <QStringDecoder>

#include <iomanip>
#include <iostream>

namespace attnlab {
namespace {

std::string readInput(const std::string& name) {
    return name == "-" ? readStream(stdin, name, maxTextFileBytes)
                       : readFile(toPath(asText(name)), maxTextFileBytes);
}

QStringList linesOf(const std::string& name) {
    const QByteArray bytes = QByteArray::fromStdString(readInput(name));
    QStringDecoder decoder(QStringDecoder::encodingForData(bytes).value_or(QStringDecoder::Utf8));
    QString text = decoder(bytes);
    if (decoder.hasError())
        throw Error("%1 is not UTF-8 text. Save it as UTF-8 and try again.", name);
    QStringList lines = text.replace("\r\n", "\n").replace('\r', '\n').split('\n');
    if (lines.last().isEmpty())
        lines.removeLast();
    return lines;
}

} // namespace

void listModels(const Arguments&) {
    for (const BundledModel& model : bundledModels())
        std::cout << model.name() << '\t' << model.title() << '\n';
    for (const QString& name : cachedModels())
        std::cout << name << '\t' << i18n("Pretrained, in the Hugging Face cache") << '\n';
}

void listSteps(const Arguments&) {
    for (const Chapter& lesson : course())
        for (const Step& step : lesson.steps)
            std::cout << lesson.idOf(step) << '\t' << i18n(step.title) << '\n';
}

void translate(const Arguments& arguments) {
    const ModelPtr model = openModel(asText(arguments.model));
    if (arguments.text) {
        std::cout << model->run({.text = *arguments.text})->output() << '\n';
        return;
    }
    // A bad line leaves an empty one, so that the others still match their sources.
    int number = 0;
    int failures = 0;
    for (const QString& line : linesOf(arguments.input)) {
        ++number;
        try {
            if (!line.trimmed().isEmpty())
                std::cout << model->run({.text = line.toStdString()})->output();
        } catch (const Error& error) {
            std::cerr << "attnlab: " << i18n("Line %1: %2", number, describe(error)) << '\n';
            ++failures;
        }
        std::cout << '\n';
    }
    if (failures > 0)
        throw Error("%1 of %2 lines could not be translated, and were left empty.", failures, number);
}

void trace(const Arguments& arguments) {
    const QString output = asText(arguments.output);
    const bool asArrays = output.endsWith(".npz", Qt::CaseInsensitive);
    if (!output.isEmpty() && !asArrays && !output.endsWith(".json", Qt::CaseInsensitive))
        throw Error("The name “%1” should end in .json or .npz.", output);
    const TracePtr run =
        openModel(asText(arguments.model))
            ->run({.text = *arguments.text, .target = arguments.target, .generate = arguments.generate});
    if (output.isEmpty())
        std::cout << traceJson(*run) << '\n';
    else
        writeFile(toPath(output), asArrays ? traceNpz(*run) : traceJson(*run));
}

void attend(const Arguments& arguments) {
    std::cout << attendResultJson(parseAttendInput(decodedText(readInput(arguments.file)))) << '\n';
}

void printPositions(const Arguments& arguments) {
    const PreciseMatrix table = sinusoidalPositions(arguments.length, arguments.dim, arguments.base);
    std::cout << std::showpoint << table.format(Eigen::IOFormat(15, Eigen::DontAlignCols, ",")) << '\n';
}

} // namespace attnlab
