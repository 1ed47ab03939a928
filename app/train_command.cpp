#include "app/train_command.h"

#include "app/commands.h"
#include "core/io/files.h"
#include "ui/export/inputs.h"
#include "ui/figures/table.h"
#include "ui/library/training_folder.h"
#include "ui/words/i18n.h"
#include "ui/words/resources.h"

#include <CLI/CLI.hpp>
#include <QDir>
#include <QElapsedTimer>

#include <cmath>
#include <iostream>
#include <limits>

namespace attnlab {
namespace {

constexpr qint64 millisecondsBetweenReports = 2000;
constexpr int fewestReports = 10;
constexpr std::size_t fewExamples = 100;

std::optional<std::string> givenValue(const Arguments& arguments, const char* option) {
    const auto found = arguments.given.find(option);
    return found == arguments.given.end() ? std::nullopt : std::optional(found->second);
}

TrainingDataPtr dataToTrainOn(const Arguments& arguments) {
    if (const auto task = givenValue(arguments, "--task"))
        return taskData(*task);
    const auto pairs = givenValue(arguments, "--pairs");
    const std::string path = pairs ? *pairs : arguments.given.at("--corpus");
    for (const QFileInfo& file : QDir(asText(arguments.output)).entryInfoList({"*.json"}, QDir::Files))
        requireNotAnInput(file.filePath(), {asText(path)});
    const std::string bytes = readFile(toPath(asText(path)), maxTrainingFileBytes);
    TrainingText text = (pairs ? readPairs : readCorpus)(bytes, path, arguments.reading);
    for (const Message& message : text.account)
        tellUser(i18n(message));
    return textData(std::move(text), path);
}

TrainingSettings settingsAskedFor(const Arguments& arguments, TrainingSettings settings) {
    const auto read = [&]<class Number>(const char* option, Number& number, qint64 low, qint64 high) {
        const auto text = givenValue(arguments, option);
        if (!text)
            return;
        bool isWhole = false;
        const qint64 value = asText(*text).toLongLong(&isWhole);
        if (!isWhole || value < low || value > high)
            throw Error("%1 takes a whole number from %2 to %3, not “%4”.", option, low, high, *text);
        number = static_cast<Number>(value);
    };
    read("--layers", settings.layers, 1, training_limits::layers);
    read("--heads", settings.heads, 1, training_limits::width);
    read("--width", settings.width, 1, training_limits::width);
    read("--steps", settings.steps, 0, training_limits::steps);
    read("--batch", settings.batch, 1, training_limits::batch);
    read("--seed", settings.seed, 0, std::numeric_limits<qint64>::max());
    if (const auto text = givenValue(arguments, "--learning-rate")) {
        settings.learningRate = asText(*text).toDouble();
        if (!(settings.learningRate > 0 && std::isfinite(settings.learningRate)))
            throw Error("--learning-rate takes a number above 0, such as 0.003, not “%1”.", *text);
    }
    settings.positions = settings.positions && !arguments.given.contains("--no-positions");
    settings.mask = settings.mask && !arguments.given.contains("--no-mask");
    return settings;
}

void describeRun(const TrainingData& data, const TrainingSettings& settings) {
    if (data.examples > 0)
        tellUser(i18n("Lines to learn from: %1. Held back: %2. Tokens in the vocabulary: %3.", data.examples,
                      data.unseen.size(), data.vocabulary.target->size()));
    if (data.examples > 0 && data.examples < fewExamples)
        tellUser(
            i18n("So few lines will be learned by heart, and the scores on unseen ones will mean little."));
    tellUser(i18n("Layers: %1. Heads: %2. Width: %3. Parameters: %4. Learning rate: %5. Seed: %6.",
                  settings.layers, settings.heads, settings.width, parameterCount(data, settings),
                  QString::number(settings.learningRate), settings.seed));
}

[[noreturn]] void reportDivergence(const Trainer& trainer, const QString& folder,
                                   std::optional<int> savedStep) {
    const QString rate = QString::number(trainer.settings().learningRate);
    if (savedStep)
        throw Error(
            "Training diverged at step %1: the loss blew up. Try a --learning-rate below %2. %3 keeps "
            "the checkpoint of step %4.",
            trainer.stepsDone(), rate, folder, *savedStep);
    throw Error(
        "Training diverged at step %1: the loss blew up. Try a --learning-rate below %2. Nothing is saved.",
        trainer.stepsDone(), rate);
}

/// Returns the last step that was saved, if any was.
std::optional<int> trainToEnd(Trainer& trainer, const TrainingFolder& folder) {
    const int steps = trainer.settings().steps;
    QElapsedTimer clock;
    clock.start();
    qint64 nextReport = millisecondsBetweenReports;
    // A model that is there already is not given up for one that has barely begun.
    qint64 nextSave = folder.replacesModel() ? millisecondsBetweenReports : 0;
    std::optional<int> savedStep;
    while (!trainer.finished()) {
        const bool due =
            trainer.stepsDone() > 0 &&
            (clock.elapsed() >= nextReport || trainer.stepsDone() % std::max(1, steps / fewestReports) == 0);
        // Weights are known to be sound only once the step after them has measured them.
        const std::optional<Trainer> before =
            due && clock.elapsed() >= nextSave ? std::optional(trainer) : std::nullopt;
        const int step = trainer.stepsDone();
        const StepReport report = trainer.step();
        if (!due || report.diverged)
            continue;
        if (before) {
            constexpr int trainingPerSaving = 20;
            const qint64 start = clock.elapsed();
            folder.save(*before);
            savedStep = step;
            nextSave =
                start + std::max(millisecondsBetweenReports, trainingPerSaving * (clock.elapsed() - start));
        }
        tellUser(i18n("Step %1 of %2: loss %3, accuracy %4", step, steps,
                      QString::number(report.batch.loss, 'f', 4), formatPercent(report.batch.accuracy)));
        nextReport = clock.elapsed() + millisecondsBetweenReports;
    }
    return savedStep;
}

} // namespace

CLI::App& addTrainCommand(CLI::App& app, Arguments& arguments) {
    CLI::App* command = app.add_subcommand("train", "Train a small Transformer, and save it as a checkpoint");
    const auto add = [](CLI::App* group, const char* name, const char* type, const std::string& help) {
        return group->add_option(name)->description(help)->type_name(type);
    };
    CLI::App* data = command->add_option_group("data")->require_option(1);
    CLI::Option* task = add(data, "--task", "NAME", "reverse, sort, copy or induction");
    add(data, "--corpus", "FILE", "Text for a language model, an example a line");
    CLI::Option* pairs = add(data, "--pairs", "FILE", "A table of sentences and their translations");
    command
        ->add_option("--encoding", arguments.reading.encoding, "The file's encoding, such as cp1252 or gbk")
        ->excludes(task);
    command
        ->add_option("--header", arguments.reading.header,
                     "Whether the table's first row is names: yes or no")
        ->needs(pairs);
    add(command, "--layers", "N", "Blocks; a translator has so many on each side");
    add(command, "--heads", "N", "Heads in each attention; they must divide the width");
    add(command, "--width", "N", "The length of a token's vector");
    add(command, "--steps", "N", "Updates of the weights");
    add(command, "--batch", "N", "Examples in each update");
    add(command, "--learning-rate", "X", "AdamW's, at its highest");
    add(command, "--seed", "N", "Decides the first weights and the examples' order (0)");
    command->add_flag("--no-positions")->description("Leave out the positions")->disable_flag_override();
    command->add_flag("--no-mask")
        ->description("Let the decoder see the tokens that it is to predict")
        ->disable_flag_override();
    command->add_flag("--overwrite")
        ->description("Replace a model that another run left in the folder")
        ->disable_flag_override();
    command->add_option("-o,--output", arguments.output, "A new or an empty folder")->required();
    return *command;
}

void trainModel(const Arguments& arguments) {
    const TrainingDataPtr data = dataToTrainOn(arguments);
    Trainer trainer(data, settingsAskedFor(arguments, data->defaults));
    const TrainingSettings& settings = trainer.settings();
    const QString path = asText(arguments.output);
    const TrainingFolder folder(path, data, settings, arguments.given.contains("--overwrite"));
    if (folder.replacesModel())
        tellUser(i18n("The model in %1 will be replaced.", path));
    describeRun(*data, settings);

    const std::optional<int> savedStep = trainToEnd(trainer, folder);
    if (Trainer(trainer).step().diverged) // Which also measures the last update.
        reportDivergence(trainer, path, savedStep);
    folder.save(trainer);
    const TrainingScore score = trainer.evaluate(data->unseen);
    if (settings.steps > 0 && score.loss > std::log(data->vocabulary.target->size()))
        tellUser(i18n("On unseen examples its loss is worse than that of guessing. Either it has learned its "
                      "examples by heart, or the learning rate is too high."));
    if (!settings.mask)
        tellUser(i18n(
            "Without the mask the model sees the tokens that it predicts, so its scores flatter it. "
            "Writing by itself, it gets %1 of the unseen tokens right. It is saved to run without the mask.",
            formatPercent(trainer
                              .evaluateByWriting(
                                  std::span(data->unseen).first(std::min(fewExamples, data->unseen.size())))
                              .accuracy)));
    tellUser(i18n("Saved %1", path));
    std::cout << R"({"steps": )" << trainer.stepsDone() << R"(, "loss": )" << QString::number(score.loss)
              << R"(, "accuracy": )" << QString::number(score.accuracy) << "}\n";
}

} // namespace attnlab
