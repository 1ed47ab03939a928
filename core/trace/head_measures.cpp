#include "core/trace/head_measures.h"

#include "core/math/kernels/threads.h"
#include "core/trace/analysis.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace attnlab {
namespace {

double measureHead(const Trace& trace, Head head, const WeightMeasure& measure, const InductionKeys& keys) {
    using Type = WeightMeasure::Type;
    const Site site = siteOf(head, Stage::Weights);
    if (measure.type == Type::Cell)
        return trace.row(site, measure.query)(measure.key);
    if (measure.type == Type::Induction)
        return hasRepeats(keys) ? inductionScore(trace.matrix(site), keys) : NAN;
    const auto [entropy, previous, self, first] = headStatistics(trace.matrix(site));
    return measure.type == Type::Entropy    ? entropy
           : measure.type == Type::Previous ? previous
           : measure.type == Type::Self     ? self
                                            : first;
}

} // namespace

InductionKeys inductionKeys(std::span<const int> ids) {
    InductionKeys keys;
    std::map<int, std::vector<int>> followers;
    for (int position = 0; const int id : ids) {
        keys.push_back(followers[id]);
        followers[id].push_back(++position);
    }
    return keys;
}

InductionKeys inductionKeys(const Trace& trace, Kind kind) {
    const std::vector<Token>& tokens = trace.queries(kind);
    if (kind == Kind::Cross || !std::ranges::equal(tokens, trace.keys(kind), {}, &Token::text, &Token::text))
        return {};
    const bool hasIds = trace.model() != nullptr;
    std::vector<int> ids;
    std::map<std::string, int> labels;
    for (const Token& token : tokens)
        ids.push_back(hasIds ? token.id
                             : labels.try_emplace(token.text, static_cast<int>(labels.size())).first->second);
    return inductionKeys(ids);
}

bool hasRepeats(const InductionKeys& keys) {
    return !std::ranges::all_of(keys, &std::vector<int>::empty);
}

Vector inductionByRow(const Matrix& weights, const InductionKeys& keys) {
    Vector totals = Vector::Constant(weights.rows(), NAN);
    for (int row = 0; row < std::min(weights.rows(), std::ssize(keys)); ++row)
        if (!keys[row].empty())
            totals(row) = weights.row(row)(keys[row]).sum();
    return totals;
}

double inductionScore(const Matrix& weights, const InductionKeys& keys) {
    const Vector totals = inductionByRow(weights, keys);
    const auto known = static_cast<double>(totals.array().isFinite().count());
    return known > 0 ? totals.array().isFinite().select(totals, 0.0F).sum() / known : NAN;
}

std::optional<Message> lackOfCell(const Trace& trace, Kind kind, int query, int key) {
    const auto queries = std::ssize(trace.queries(kind));
    const auto keys = std::ssize(trace.keys(kind));
    if (query < 0 || query >= queries)
        return Message("There is no query %1: the queries are 0 to %2.", query, queries - 1);
    if (key < 0 || key >= keys)
        return Message("There is no key %1: the keys are 0 to %2.", key, keys - 1);
    return std::nullopt;
}

std::vector<double> measureHeads(const Trace& trace, Kind kind, const WeightMeasure& measure,
                                 const StopRequested& stop) {
    if (measure.type == WeightMeasure::Type::Cell)
        if (const std::optional<Message> lack = lackOfCell(trace, kind, measure.query, measure.key))
            throw Error(*lack);
    const InductionKeys keys =
        measure.type == WeightMeasure::Type::Induction ? inductionKeys(trace, kind) : InductionKeys();
    const std::vector<Head> heads = headsOf(trace, kind);
    std::vector<double> values(heads.size());
    kernels::inParallel(static_cast<int>(heads.size()), [&](int index) {
        throwIfStopped(stop);
        values[index] = measureHead(trace, heads[index], measure, keys);
    });
    return values;
}

} // namespace attnlab
