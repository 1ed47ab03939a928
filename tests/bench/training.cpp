#include "core/training/symbol_tokenizer.h"
#include "core/training/toy_tasks.h"
#include "core/training/trainer.h"
#include "tests/bench/bench.h"

#include <QJsonDocument>

#include <fstream>
#include <numeric>

namespace attnlab::bench {
namespace {

constexpr int checkedSteps = 10;

/// A million parameters, on random tokens: a step takes as long on any text.
DatasetPtr languageModelData() {
    const auto tokenizer = std::make_shared<SymbolTokenizer>(std::string(1600, 'x'));
    Dataset data{.vocabulary = {.source = tokenizer, .target = tokenizer},
                 .maxTokens = 64,
                 .defaults = {.layers = 4, .heads = 4, .width = 128, .learningRate = 0.001, .batch = 16}};
    data.draw = [length = data.maxTokens + 1, size = tokenizer->size()](Random& random) {
        Example example;
        while (std::ssize(example.tokens) < length)
            example.tokens.push_back(random.below(size));
        return example;
    };
    return std::make_shared<Dataset>(data);
}

/// What learning.py needs to repeat the run.
void writeRun(const Trainer& trainer, int steps, const std::filesystem::path& folder) {
    std::ofstream weights(folder / "weights", std::ios::binary);
    QJsonArray parameters;
    for (const auto& [name, value, isVector] : trainer.parameters()) {
        weights.write(reinterpret_cast<const char*>(value.data()),
                      value.size() * std::streamsize{sizeof(float)});
        const auto rows = static_cast<int>(value.rows());
        const auto columns = static_cast<int>(value.cols());
        parameters << QJsonObject{{"name", QString::fromStdString(name)},
                                  {"shape", isVector ? QJsonArray{columns} : QJsonArray{rows, columns}}};
    }
    const TrainingSettings& settings = trainer.settings();
    QJsonArray batches;
    QJsonArray rates;
    for (int step = 0; step < steps; ++step) {
        QJsonArray batch;
        for (const Example& example : trainer.batchAt(step)) {
            QJsonArray tokens;
            for (const int id : example.tokens)
                tokens << id;
            batch << QJsonObject{{"tokens", tokens}, {"given", example.given}};
        }
        batches.append(batch);
        rates << learningRateAt(settings, step);
    }
    const QJsonObject run{
        {"layers", settings.layers}, {"heads", settings.heads}, {"decay", settings.weightDecay},
        {"parameters", parameters},  {"batches", batches},      {"rates", rates}};
    std::ofstream(folder / "run.json") << QJsonDocument(run).toJson(QJsonDocument::Compact).constData();
}

} // namespace

/// TASK|text STEPS FOLDER
QJsonObject timeTraining(const QStringList& arguments) {
    const std::string task = arguments.value(0).toStdString();
    const DatasetPtr data = task == "text" ? languageModelData() : toyTask(task);
    Trainer trainer(data, data->defaults);
    const int steps = std::max(checkedSteps, arguments.value(1).toInt());
    writeRun(trainer, steps, arguments.value(2).toStdString());
    std::vector<double> losses;
    const QJsonArray times = timesOf(steps - 1, [&] { losses.push_back(trainer.step().batch.loss); });
    return {{"times", times},
            {"check", std::accumulate(losses.begin(), losses.begin() + checkedSteps, 0.0) / checkedSteps}};
}

} // namespace attnlab::bench
