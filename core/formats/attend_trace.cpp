#include "core/formats/attend_check.h"
#include "core/trace/pass.h"
#include "core/trace/recorded_trace.h"

namespace attnlab {
namespace {

Matrix asFloats(const char* name, const PreciseMatrix& precise) {
    Matrix values = precise.cast<float>();
    checkNoOverflow<float>(name, values);
    return values;
}

/// Rows without a token of their own are labelled by their number.
std::vector<Token> attendLabels(const std::vector<std::string>& tokens, Eigen::Index rows) {
    std::vector<Token> labels;
    for (int row = 0; row < rows; ++row)
        labels.push_back({row, std::ssize(tokens) == rows ? tokens[row] : std::to_string(row)});
    return labels;
}

void recordProjection(Pass& pass, Stage stage, const char* name, const recipe::Projection& projection) {
    Matrix values = project(pass[projection.input], projection);
    checkNoOverflow<float>(name, values);
    pass.record({Kind::Encoder, stage}, std::move(values), projection);
}

void recordQueriesKeysAndValues(Pass& pass, const AttendInput& input) {
    if (!input.projects()) {
        pass.record({Kind::Encoder, Stage::Query}, asFloats("Q", input.Q), recipe::Given{});
        pass.record({Kind::Encoder, Stage::Key}, asFloats("K", input.K), recipe::Given{});
        pass.record({Kind::Encoder, Stage::Value}, asFloats("V", input.V), recipe::Given{});
        return;
    }
    const Site X = pass.record({Kind::Encoder, Stage::Input}, asFloats("X", input.X), recipe::Given{});
    recordProjection(pass, Stage::Query, "X·Wq", {X, {Tensor("Wq", asFloats("Wq", input.Wq))}});
    recordProjection(pass, Stage::Key, "X·Wk", {X, {Tensor("Wk", asFloats("Wk", input.Wk))}});
    recordProjection(pass, Stage::Value, "X·Wv", {X, {Tensor("Wv", asFloats("Wv", input.Wv))}});
}

void recordAttendOutput(Pass& pass, const AttendInput& input, Site joined) {
    if (input.Wo.size() == 0 && input.bo.size() == 0) {
        pass.join({Kind::Encoder, Stage::AttentionOutput}, {joined});
        return;
    }
    const Eigen::Index width = pass[joined].cols();
    const Linear layer{input.Wo.size() > 0 ? Tensor("Wo", asFloats("Wo", input.Wo))
                                           : Tensor("I", Matrix::Identity(width, width)),
                       input.bo.size() > 0 ? Tensor("bo", asFloats("bo", input.bo)) : Tensor()};
    recordProjection(pass, Stage::AttentionOutput, "Z·Wo + bo", {joined, layer});
}

} // namespace

TracePtr traceOf(const AttendInput& input, const Intervention& intervention) {
    checkAttendInput(input);
    checkNumbers(intervention);
    RecordedTrace::Record record{
        .tape = {.whatIf = intervention, .heads = input.heads, .keyHeads = input.heads}};
    const StopRequested never;
    Pass pass(record.tape, never);

    recordQueriesKeysAndValues(pass, input);
    const Matrix& Q = pass[{Kind::Encoder, Stage::Query}];
    const Matrix& K = pass[{Kind::Encoder, Stage::Key}];
    checkProducts<float>(Q, K, input.heads);
    const AttentionRule rule{
        .scale = input.scaled ? static_cast<float>(attentionScale(K.cols() / input.heads)) : 1,
        .causal = input.causal};
    recordAttendOutput(pass, input,
                       pass.join({Kind::Encoder, Stage::Joined}, pass.attend(Kind::Encoder, 0, rule)));

    record.encoderTokens = attendLabels(input.tokens, Q.rows());
    record.encoderKeys = attendLabels(input.tokens, K.rows());
    return std::make_shared<RecordedTrace>(std::move(record));
}

} // namespace attnlab
