#pragma once

// Drawing the next token at random, as `transformers` does: temperature, then top-k, then top-p.

#include "core/model/model.h"

#include <cstdint>
#include <random>
#include <vector>

namespace attnlab {

struct Sampling {
    double temperature = 1;
    int topK = 0; ///< Keeps this many of the likeliest tokens, and any that tie with the last. 0 keeps all.
    double topP = 1; ///< Keeps the fewest likeliest tokens whose probabilities sum to at least this.

    bool operator==(const Sampling&) const = default;
};

struct Chance {
    int id = 0;
    double probability = 0;
};

/// The tokens that may be drawn, likeliest first. Their probabilities sum to 1. Throws an Error for settings
/// or logits that can't be sampled with.
std::vector<Chance> chancesOf(const Vector& logits, const Sampling& sampling);

/// Lays the chances end to end from 0 to 1, and returns the index of the one that `number` falls on.
int landsOn(const std::vector<Chance>& chances, double number);

/// Random numbers from 0 up to 1. A seed gives the same ones on every platform: the standard fixes the
/// engine, though none of its distributions.
class RandomNumbers {
public:
    explicit RandomNumbers(std::uint64_t seed) : engine_(seed) {}

    double next() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

private:
    std::mt19937_64 engine_;
};

/// The ids that a model draws after the request's text, with one of the seed's numbers for each. It stops
/// after an end token, or after `request.generate` tokens.
std::vector<int> sampledOutput(const Model& model, const Request& request, const Sampling& sampling,
                               std::uint64_t seed, const StopRequested& stop = {});

} // namespace attnlab
