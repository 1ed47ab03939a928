#include "app/commands.h"

#include "core/formats/arrays/encoding.h"
#include "core/formats/arrays/write.h"
#include "core/formats/attend_file.h"
#include "core/formats/text_lines.h"
#include "core/formats/trace_file.h"
#include "core/io/files.h"
#include "core/math/positions.h"
#include "ui/course/control_list.h"
#include "ui/course/course.h"
#include "ui/export/inputs.h"
#include "ui/library/hub/cache.h"
#include "ui/library/models.h"
#include "ui/library/save_file.h"
#include "ui/page/run_notices.h"
#include "ui/scene/picture_file.h"
#include "ui/words/i18n.h"
#include "ui/words/resources.h"

#include <iomanip>
#include <iostream>

namespace attnlab {
namespace {

constexpr int mostTokensWrittenQuietly = 200;
constexpr int tokensToContinueBy = 40;

std::string inputName(const std::string& path) {
    return path == "-" ? i18n("Standard input").toStdString() : path;
}

/// The text of a file, or of standard input for "-", as UTF-8.
std::string readInput(const std::string& path) {
    const std::string name = inputName(path);
    const std::string bytes = path == "-" ? readStream(stdin, name, maxTextFileBytes)
                                          : readFile(toPath(asText(path)), maxTextFileBytes);
    try {
        return decodedText(bytes);
    } catch (const Error& failure) {
        throw Error("%1 can’t be read. %2", name, describe(failure));
    }
}

/// Tells the user what a figure of the run would, with the number of the input's line if it has one.
TracePtr reportedRun(const Model& model, const Request& request, std::optional<int> line = {}) {
    TracePtr run = model.run(request);
    for (const Notice& notice : noticesOn(*run, asText(request.text)))
        tellUser(line ? i18n("Line %1: %2", *line, notice.text) : notice.text);
    return run;
}

QStringList linesOf(const std::string& path) {
    const std::string text = readInput(path);
    QStringList lines;
    for (const std::string_view line : splitLines(text, inputName(path)))
        lines << asText(std::string(line));
    return lines;
}

} // namespace

void listModels(const Arguments&) {
    for (const QString& fault : languagePackFaults())
        tellUser(fault);
    for (const BundledModel& model : bundledModels())
        std::cout << model.name() << '\t' << model.title() << '\n';
    for (const TinyModel& model : tinyModels())
        std::cout << model.name << '\t' << model.title << '\n';
    for (const QString& name : cachedModels())
        std::cout << name << '\t' << i18n("Pretrained, in the Hugging Face cache") << '\n';
}

void listControls(const Arguments& arguments) {
    std::cout << controlList(asText(arguments.step));
}

void listSteps(const Arguments&) {
    for (const Chapter& lesson : course())
        for (const Step& step : lesson.steps)
            std::cout << lesson.idOf(step) << '\t' << i18n(step.title) << '\n';
}

void translate(const Arguments& arguments) {
    const ModelPtr model = openModel(asText(arguments.model));
    const bool continues = model->info().encoderLayers == 0 && model->info().predictsWords;
    const auto outputFor = [&](const std::string& text, std::optional<int> line) {
        const Request request{.text = text,
                              .generate = continues ? std::optional(tokensToContinueBy) : std::nullopt};
        return asText(reportedRun(*model, request, line)->output()).replace('\n', ' ');
    };
    if (arguments.text) {
        std::cout << outputFor(*arguments.text, {}) << '\n';
        return;
    }
    // A bad line leaves an empty one, so that the others still match their sources.
    int number = 0;
    int failures = 0;
    for (const QString& line : linesOf(arguments.input)) {
        ++number;
        try {
            if (!line.trimmed().isEmpty())
                std::cout << outputFor(line.toStdString(), number);
        } catch (const Error& error) {
            tellUser(i18n("Line %1: %2", number, describe(error)));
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
    requireNotAnInput(output, filesOfModel(asText(arguments.model)) << asText(arguments.image));
    const ModelPtr model = openModel(asText(arguments.model));
    if (arguments.generate > mostTokensWrittenQuietly)
        tellUser(i18n("Writing up to %1 tokens. This can take minutes.", *arguments.generate));
    Request request{.text = arguments.text.value_or(""),
                    .secondText = arguments.second,
                    .target = arguments.target,
                    .chat = arguments.chat,
                    .generate = arguments.generate};
    if (!arguments.image.empty())
        request.picture = readPicture(asText(arguments.image));
    const TracePtr run = reportedRun(*model, request);
    if (output.isEmpty())
        std::cout << traceJson(*run) << '\n';
    else
        saveFile(output, asArrays ? traceNpz(*run) : traceJson(*run));
}

void attend(const Arguments& arguments) {
    std::cout << attendResultJson(parseAttendInput(readInput(arguments.file))) << '\n';
}

void printPositions(const Arguments& arguments) {
    const PreciseMatrix table = sinusoidalPositions(arguments.length, arguments.dim, arguments.base);
    std::cout << std::showpoint << table.format(Eigen::IOFormat(15, Eigen::DontAlignCols, ",")) << '\n';
}

} // namespace attnlab
