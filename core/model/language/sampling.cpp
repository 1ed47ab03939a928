#include "core/model/language/sampling.h"

#include "core/model/network.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace attnlab {
namespace {

void checkSampling(const Sampling& sampling) {
    if (!(sampling.temperature > 0) || !std::isfinite(sampling.temperature))
        throw Error("The temperature must be a number above 0, not %1.", sampling.temperature);
    if (sampling.topK < 0)
        throw Error("Top-k must be 0 or more, not %1.", sampling.topK);
    if (!(sampling.topP >= 0 && sampling.topP <= 1))
        throw Error("Top-p must be from 0 to 1, not %1.", sampling.topP);
}

void scaleToSumOfOne(std::vector<Chance>& chances) {
    double sum = 0;
    for (const Chance& chance : chances)
        sum += chance.probability;
    for (Chance& chance : chances)
        chance.probability /= sum;
}

} // namespace

std::vector<Chance> chancesOf(const Vector& logits, const Sampling& sampling) {
    checkSampling(sampling);
    if (logits.size() == 0 || logits.hasNaN() || !std::isfinite(logits.maxCoeff()))
        throw Error("No token can be drawn: the logits are not finite.");
    std::vector<int> ids(logits.size());
    std::iota(ids.begin(), ids.end(), 0);
    std::ranges::stable_sort(ids, [&](int a, int b) { return logits(a) > logits(b); });

    const bool cutsByCount = sampling.topK > 0 && sampling.topK < logits.size();
    const float lowest = logits(cutsByCount ? ids[sampling.topK - 1] : ids.back());
    const double highest = logits(ids.front());
    std::vector<Chance> chances;
    for (const int id : ids)
        if (logits(id) >= lowest && std::isfinite(logits(id)))
            chances.push_back({id, std::exp((logits(id) - highest) / sampling.temperature)});
    scaleToSumOfOne(chances);

    if (sampling.topP < 1) {
        std::size_t kept = 1;
        for (double sum = chances[0].probability; sum < sampling.topP && kept < chances.size(); ++kept)
            sum += chances[kept].probability;
        chances.resize(kept);
        scaleToSumOfOne(chances);
    }
    return chances;
}

int landsOn(const std::vector<Chance>& chances, double number) {
    int index = 0;
    for (double end = chances.at(0).probability; end <= number && index + 1 < std::ssize(chances);)
        end += chances[++index].probability;
    return index;
}

std::vector<int> sampledOutput(const Model& model, const Request& request, const Sampling& sampling,
                               std::uint64_t seed, const StopRequested& stop) {
    checkSampling(sampling);
    const auto& network = dynamic_cast<const Network&>(model);
    const RunRecord begun = network.begin(request, stop);
    const int most = network.room(begun);
    Decoding decoding(begun, stop);
    RandomNumbers numbers(seed);
    std::vector<int> ids;
    while (std::ssize(ids) < most && (ids.empty() || !network.isEnd(ids.back()))) {
        const std::vector<Chance> chances = chancesOf(decoding.nextLogits(), sampling);
        ids.push_back(chances[landsOn(chances, numbers.next())].id);
        decoding.append(ids.back());
    }
    return ids;
}

} // namespace attnlab
