#include "app/heads_command.h"

#include "app/commands.h"
#include "core/formats/text_lines.h"
#include "core/io/files.h"
#include "core/model/resumed/ranking.h"
#include "core/trace/analysis.h"
#include "ui/library/models.h"
#include "ui/page/run_notices.h"
#include "ui/scene/picture_file.h"
#include "ui/words/i18n.h"
#include "ui/words/resources.h"

#include <CLI/CLI.hpp>
#include <QElapsedTimer>

#include <cmath>
#include <iomanip>
#include <iostream>

namespace attnlab {
namespace {

/// One text's numbers, for every head of the kinds that are asked for.
struct MeasuredHeads {
    std::vector<Head> heads;
    std::vector<double> values;
    QString lack; ///< Why no head has a number, if none does.
};

MeasuredHeads measuredHeads(const Model& model, const Arguments& arguments, const std::string& text,
                            const QString& line) {
    Request request{.text = text,
                    .secondText = arguments.second,
                    .target = arguments.target,
                    .chat = arguments.chat,
                    .generate = arguments.generate};
    if (!arguments.image.empty())
        request.picture = readPicture(asText(arguments.image));
    const TracePtr run = model.run(request);
    for (const Notice& notice : noticesOn(*run, asText(text)))
        tellUser(line.isEmpty() ? notice.text : i18n("Line %1: %2", line, notice.text));
    const HeadMeasure measure = headMeasureNamed(arguments.questions.by, arguments.query.value_or(0),
                                                 arguments.questions.key.value_or(0));
    MeasuredHeads measured;
    for (const Kind kind : {Kind::Encoder, Kind::Decoder, Kind::Cross}) {
        if (run->layers(kind) == 0 || kindNamed(arguments.kind).value_or(kind) != kind)
            continue;
        std::ranges::copy(headsOf(*run, kind), std::back_inserter(measured.heads));
        std::ranges::copy(headValues(*run, kind, measure), std::back_inserter(measured.values));
        if (const std::optional<Message> why = whyUnmeasured(*run, kind, measure);
            why && measured.lack.isEmpty())
            measured.lack = i18n(*why);
    }
    if (hasAnyValue(measured.values))
        measured.lack.clear();
    return measured;
}

std::vector<std::string> linesToRank(const Arguments& arguments) {
    const bool piped = arguments.input == "-";
    const std::string name = piped ? i18n("Standard input").toStdString() : arguments.input;
    return textLines(piped ? readStream(stdin, name, maxTextFileBytes)
                           : readFile(toPath(asText(name)), maxTextFileBytes),
                     arguments.reading.encoding, name);
}

MeasuredHeads meanOverLines(const Model& model, const Arguments& arguments) {
    constexpr int quietMilliseconds = 5000;
    const std::vector<std::string> lines = linesToRank(arguments);
    MeasuredHeads mean;
    std::vector<std::vector<double>> values;
    QStringList lacks;
    QElapsedTimer quiet;
    quiet.start();
    for (int number = 1; number <= std::ssize(lines); ++number) {
        if (isBlankLine(lines[number - 1]))
            continue;
        try {
            mean = measuredHeads(model, arguments, lines[number - 1], asText(number));
        } catch (const Error& failure) {
            throw Error("Line %1: %2", number, describe(failure));
        }
        values.push_back(mean.values);
        if (!mean.lack.isEmpty())
            lacks << i18n("Line %1: %2", number, mean.lack);
        if (quiet.hasExpired(quietMilliseconds)) {
            tellUser(i18n("%1 of %2 lines are done.", number, lines.size()));
            quiet.restart();
        }
    }
    if (lacks.size() == std::ssize(values))
        throw Error("No text has this measure. %1", lacks.first());
    if (!lacks.isEmpty())
        tellUser(i18n("The mean leaves out %1 of %2 texts. %3", lacks.size(), values.size(), lacks.first()));
    return {mean.heads, meanOverTexts(values, mean.heads.size())};
}

} // namespace

CLI::App& addHeadsCommand(CLI::App& app, Arguments& arguments) {
    constexpr int mostTokens = 200;
    CLI::App* command = app.add_subcommand("heads", "Rank every head by one measure, as CSV");
    command
        ->add_option("--model", arguments.model, "A bundled name, a checkpoint folder or a Hugging Face name")
        ->required();
    CLI::App* source = command->add_option_group("source")->require_option(1);
    CLI::Option* text = source->add_option("--text", arguments.text, "A sentence");
    CLI::Option* input = source->add_option(
        "--input", arguments.input, "A file with a text a line, to average over; - for standard input");
    CLI::Option* image =
        source->add_option("--image", arguments.image, "A PNG or a JPEG, for a model that reads pictures");
    addMeasureOptions(*command, arguments).required();
    command->add_option("--query", arguments.query, "The query of “cell”, from 0");
    command->add_option("--kind", arguments.kind, "Only this attention")
        ->check(CLI::IsMember({"encoder", "decoder", "cross"}));
    command
        ->add_option("--encoding", arguments.reading.encoding, "The file's encoding, such as cp1252 or gbk")
        ->needs(input);
    command->add_option("--second", arguments.second, "The second text of a pair")->excludes(image);
    command->add_flag("--chat", arguments.chat, "Put each text into the checkpoint's chat template")
        ->excludes(image);
    CLI::Option* target =
        command->add_option("--target", arguments.target, "Force the decoder's text")->needs(text);
    command->add_option("--generate", arguments.generate, "The most tokens to generate")
        ->check(CLI::Range(0, mostTokens))
        ->excludes(target);
    command->callback([&arguments] {
        const bool cell = arguments.questions.by == "cell";
        if (cell && !(arguments.query && arguments.questions.key))
            throw CLI::RequiresError("--by cell", "--query and --key");
        if (!cell && (arguments.query || arguments.questions.key))
            throw CLI::RequiresError(arguments.query ? "--query" : "--key", "--by cell");
    });
    return *command;
}

void rankHeads(const Arguments& arguments) {
    const ModelPtr model = openModel(asText(arguments.model));
    const MeasuredHeads measured = arguments.input.empty()
                                       ? measuredHeads(*model, arguments, arguments.text.value_or(""), {})
                                       : meanOverLines(*model, arguments);
    if (measured.heads.empty())
        throw arguments.kind.empty()
            ? Error("%1 has no attention, so there are no heads to show. Choose another model.",
                    model->info().name)
            : Error("%1 has no %2 attention.", model->info().name, arguments.kind);
    if (!measured.lack.isEmpty())
        throw Error("No head has this measure. %1", measured.lack);
    std::cout << "kind,layer,head,value\n" << std::setprecision(7);
    QStringList leftOut;
    for (const int index : rankOrder(measured.values)) {
        const Head head = measured.heads[index];
        if (std::isnan(measured.values[index]))
            leftOut << asText(std::string(nameOf(head.kind)));
        else
            std::cout << nameOf(head.kind) << ',' << head.layer << ',' << head.head << ','
                      << measured.values[index] << '\n';
    }
    leftOut.removeDuplicates();
    if (!leftOut.isEmpty())
        tellUser(i18n("These kinds of attention have no such number here, and are left out: %1.",
                      leftOut.join(", ")));
}

} // namespace attnlab
