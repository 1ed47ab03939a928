#include "core/model/resumed/ranking.h"

#include "core/model/effects.h"
#include "core/trace/analysis.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace attnlab {

HeadMeasure headMeasureNamed(std::string_view name, int query, int key) {
    using Type = WeightMeasure::Type;
    if (name == "muting")
        return MutingHarm{};
    if (name == "cell")
        return WeightMeasure{Type::Cell, query, key};
    const std::map<std::string_view, Type> types{{"entropy", Type::Entropy},
                                                 {"previous", Type::Previous},
                                                 {"self", Type::Self},
                                                 {"first", Type::First},
                                                 {"induction", Type::Induction}};
    return WeightMeasure{types.at(name)};
}

std::optional<Message> whyUnmeasured(const Trace& trace, Kind kind, const HeadMeasure& measure) {
    const auto* ofWeights = std::get_if<WeightMeasure>(&measure);
    if (ofWeights == nullptr)
        return std::nullopt;
    if (ofWeights->type == WeightMeasure::Type::Cell)
        return lackOfCell(trace, kind, ofWeights->query, ofWeights->key);
    if (ofWeights->type != WeightMeasure::Type::Induction)
        return std::nullopt;
    const InductionKeys keys = inductionKeys(trace, kind);
    if (keys.empty())
        return Message("Induction needs self-attention, where the queries and the keys are the same tokens.");
    if (!hasRepeats(keys))
        return Message("No token repeats, so there is no induction to measure. Give the same words twice.");
    return std::nullopt;
}

double harmOf(const Trace& trace, double mutingEffect) {
    return effectMeasure(trace) == EffectMeasure::LogProbability ? 0 - mutingEffect : mutingEffect;
}

std::vector<double> headValues(const Trace& trace, Kind kind, const HeadMeasure& measure,
                               const StopRequested& stop) {
    const std::vector<Head> heads = headsOf(trace, kind);
    if (whyUnmeasured(trace, kind, measure))
        return std::vector<double>(heads.size(), NAN);
    if (const auto* ofWeights = std::get_if<WeightMeasure>(&measure))
        return measureHeads(trace, kind, *ofWeights, stop);
    std::vector<double> values = mutingEffects(trace, heads, stop);
    for (double& value : values)
        value = harmOf(trace, value);
    return values;
}

std::vector<double> meanOverTexts(std::span<const std::vector<double>> texts, std::size_t heads) {
    std::vector<double> means;
    for (std::size_t head = 0; head < heads; ++head) {
        double sum = 0;
        int count = 0;
        for (const std::vector<double>& values : texts) {
            if (!std::isnan(values.at(head))) {
                sum += values[head];
                ++count;
            }
        }
        means.push_back(count > 0 ? sum / count : NAN);
    }
    return means;
}

bool hasAnyValue(std::span<const double> values) {
    return std::ranges::any_of(values, [](double value) { return !std::isnan(value); });
}

std::vector<int> rankOrder(std::span<const double> values, bool ascending) {
    std::vector<int> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int index) {
        return std::isnan(values[index]) ? INFINITY : ascending ? values[index] : -values[index];
    });
    return order;
}

} // namespace attnlab
