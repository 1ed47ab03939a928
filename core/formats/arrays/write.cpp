#include "core/formats/arrays/write.h"

#include "core/formats/arrays/cells.h"
#include "core/formats/arrays/labels.h"
#include "core/model/classes.h"
#include "core/model/model.h"

#include <charconv>
#include <cmath>

namespace attnlab {
namespace {

std::string csvLabel(const std::string& label) {
    if (!label.empty() && withoutPadding(label) == label &&
        label.find_first_of(",;\"#| \t\r\n") == std::string::npos)
        return label;
    std::string quoted = "\"";
    for (const char c : label)
        quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

/// The fewest digits that read back as the same float.
std::string csvNumber(float value) {
    if (std::isnan(value))
        return "nan";
    // Excel takes -inf for a formula. This is a number to every reader, and −∞ again as a float.
    if (std::isinf(value) && value < 0)
        return "-1e+300";
    char digits[32];
    return {digits, std::to_chars(digits, std::end(digits), value).ptr};
}

NamedArray tokenArray(std::string name, const std::vector<Token>& tokens) {
    std::vector<std::string> texts;
    for (const Token& token : tokens)
        texts.push_back(token.text);
    return textArray(std::move(name), std::move(texts));
}

/// Layers × heads × queries × keys.
NamedArray stackedHeads(const Trace& trace, Kind kind, Stage stage) {
    NamedArray array{.name = std::string(nameOf(kind)) + "_" + std::string(nameOf(stage)),
                     .shape = {static_cast<std::size_t>(trace.layers(kind)),
                               static_cast<std::size_t>(trace.heads(kind)), trace.queries(kind).size(),
                               trace.keys(kind).size()}};
    array.values.reserve(valueCount(array.shape));
    for (int layer = 0; layer < trace.layers(kind); ++layer) {
        for (int head = 0; head < trace.heads(kind); ++head) {
            const Matrix matrix = trace.matrix({kind, stage, layer, head});
            array.values.insert(array.values.end(), matrix.data(), matrix.data() + matrix.size());
        }
    }
    return array;
}

/// What the JSON of a trace has as "classes" or "token_classes". A regression has no probabilities.
void appendClassArrays(std::vector<NamedArray>& arrays, const Trace& trace, const Classes& classes) {
    if (classes.perToken) {
        std::vector<std::string> labels;
        for (int row = 0; row < std::ssize(trace.queries(Kind::Encoder)); ++row)
            labels.push_back(bestClass(trace, row).label);
        arrays.push_back(textArray("token_classes", std::move(labels)));
        return;
    }
    NamedArray logits{.name = "class_logits", .shape = {classes.labels.size()}};
    NamedArray probabilities{.name = "class_probabilities", .shape = logits.shape};
    for (const ClassScore& score : classScores(trace)) {
        logits.values.push_back(score.logit);
        if (score.probability)
            probabilities.values.push_back(*score.probability);
    }
    arrays.push_back(textArray("class_labels", classes.labels));
    arrays.push_back(std::move(logits));
    if (!probabilities.values.empty())
        arrays.push_back(std::move(probabilities));
}

} // namespace

std::string toCsv(const Matrix& matrix, const std::vector<std::string>& rowLabels,
                  const std::vector<std::string>& columnLabels) {
    if ((!rowLabels.empty() && std::ssize(rowLabels) != matrix.rows()) ||
        (!columnLabels.empty() && std::ssize(columnLabels) != matrix.cols()))
        throw std::invalid_argument("toCsv needs one label for each row and column");
    std::string csv = "\xEF\xBB\xBF";
    const auto addCell = [&](const std::string& cell, Eigen::Index column) {
        csv += (column > 0 || !rowLabels.empty() ? "," : "") + cell;
        csv += column + 1 == matrix.cols() ? "\r\n" : "";
    };
    Eigen::Index position = 0;
    for (const std::string& label : guardedLabels(columnLabels))
        addCell(csvLabel(label), position++);
    const std::vector<std::string> rows = guardedLabels(rowLabels);
    for (Eigen::Index row = 0; row < matrix.rows(); ++row) {
        csv += rows.empty() ? "" : csvLabel(rows[static_cast<std::size_t>(row)]);
        for (Eigen::Index column = 0; column < matrix.cols(); ++column)
            addCell(csvNumber(matrix(row, column)), column);
    }
    return csv;
}

std::string toNpy(const Matrix& matrix) {
    return toNpy(NamedArray{
        .shape = {static_cast<std::size_t>(matrix.rows()), static_cast<std::size_t>(matrix.cols())},
        .values = std::vector<float>(matrix.data(), matrix.data() + matrix.size())});
}

std::string traceNpz(const Trace& trace) {
    std::vector<NamedArray> arrays;
    for (const Kind kind : {Kind::Encoder, Kind::Decoder, Kind::Cross}) {
        if (trace.layers(kind) == 0)
            continue;
        for (const Stage stage : {Stage::Weights, Stage::Scores})
            if (trace.has({kind, stage}))
                arrays.push_back(stackedHeads(trace, kind, stage));
        arrays.push_back(tokenArray(std::string(nameOf(kind)) + "_queries", trace.queries(kind)));
        arrays.push_back(tokenArray(std::string(nameOf(kind)) + "_keys", trace.keys(kind)));
    }
    if (const ModelPtr model = trace.model()) {
        std::vector<Token> input = trace.queries(Kind::Encoder);
        if (input.empty()) {
            input = trace.queries(Kind::Decoder);
            input.resize(std::min<std::size_t>(input.size(), trace.promptLength()));
        }
        arrays.push_back(tokenArray("tokens", input));
        arrays.push_back({.name = "ids", .shape = {input.size()}, .whole = true});
        for (const Token& token : input)
            arrays.back().values.push_back(static_cast<float>(token.id));
        arrays.push_back({.name = "model", .texts = {model->info().name}});
    }
    if (!trace.written().empty())
        arrays.push_back(tokenArray("written", trace.written()));
    arrays.push_back({.name = "output", .texts = {trace.output()}});
    if (const Classes* classes = classesOf(trace))
        appendClassArrays(arrays, trace, *classes);
    return toNpz(arrays);
}

} // namespace attnlab
