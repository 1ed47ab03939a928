#include "ui/library/models.h"
#include "core/math/kernels/threads.h"
#include "core/model/draft.h"
#include "core/trace/analysis.h"
#include "tests/bench/bench.h"

namespace attnlab::bench {
namespace {

/// For the other side to match, which shows that both did the same work.
double sumOfFirstColumns(const std::vector<Matrix>& heads) {
    double sum = 0;
    for (const Matrix& weights : heads)
        sum += weights.col(0).sum();
    return sum;
}

} // namespace

TracePtr runOnIds(const ModelPtr& model, int tokens) {
    std::vector<int> ids(tokens);
    for (int i = 0; i < tokens; ++i)
        ids[i] = 1000 + 37 * i % 20000;
    return model->run({.sourceIds = ids});
}

std::vector<Matrix> allWeights(const Trace& trace) {
    std::vector<Head> heads;
    for (const Kind kind : {Kind::Encoder, Kind::Decoder, Kind::Cross})
        for (const Head head : headsOf(trace, kind))
            heads.push_back(head);
    std::vector<Matrix> weights(heads.size());
    kernels::inParallel(static_cast<int>(heads.size()),
                        [&](int i) { weights[i] = trace.matrix(siteOf(heads[i], Stage::Weights)); });
    return weights;
}

/// MODEL TOKENS REPEATS
QJsonObject timeTrace(const QStringList& arguments) {
    const ModelPtr model = openModel(arguments.value(0));
    double check = 0;
    const QJsonArray times = timesOf(arguments.value(2).toInt(), [&] {
        check = sumOfFirstColumns(allWeights(*runOnIds(model, arguments.value(1).toInt())));
    });
    return {{"times", times}, {"check", check}};
}

/// MODEL TOKENS PROMPT. Mean milliseconds for a token: from the first to the last, and of the whole run.
QJsonObject timeGeneration(const QStringList& arguments) {
    const ModelPtr model = openModel(arguments.value(0));
    const std::string prompt = arguments.value(2).toStdString();
    model->run({.text = prompt, .generate = 2}); // Warms up.
    std::vector<double> moments;
    QElapsedTimer timer;
    Draft draft{.grew = [&] { moments.push_back(millisecondsOf(timer)); }};
    timer.start();
    runFrom(draft, *model, {.text = prompt, .generate = arguments.value(1).toInt()});
    const auto tokens = static_cast<double>(moments.size());
    return {{"writing", (moments.back() - moments.front()) / (tokens - 1)},
            {"whole", millisecondsOf(timer) / tokens}};
}

/// MODEL REPEATS SENTENCE…
QJsonObject timeTranslation(const QStringList& arguments) {
    const ModelPtr model = openModel(arguments.value(0));
    QJsonArray written;
    const QJsonArray times = timesOf(arguments.value(1).toInt(), [&] {
        written = {};
        for (const QString& sentence : arguments.mid(2)) {
            const TracePtr trace = model->run({.text = sentence.toStdString()});
            allWeights(*trace);
            for (const Token& token : trace->written())
                written << token.id;
        }
    });
    return {{"times", times}, {"check", written}};
}

} // namespace attnlab::bench
