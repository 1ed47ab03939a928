#pragma once

// These fixtures come from training/make_tiny_classifiers.py.

#include "tests/core/model_support.h"

namespace attnlab::test {

inline const std::filesystem::path pictureFixtures = "tests/fixtures/pictures";

/// As PIL has it.
inline Picture pictureNamed(const std::string& name) {
    const StoredTensor stored = readSafetensors(pictureFixtures / "bytes.safetensors").at(name);
    return {static_cast<int>(stored.shape[1]), static_cast<int>(stored.shape[0]),
            std::make_shared<const std::vector<std::uint8_t>>(stored.bytes.begin(), stored.bytes.end())};
}

/// Runs that have the stages of pictures and of classifiers.
inline std::vector<TracePtr> classifiedRuns() {
    std::vector<TracePtr> runs;
    for (const char* name : {"vit", "dinov2", "dinov2-gated"})
        runs.push_back(loadModel(pictureFixtures / name)->run({.picture = pictureNamed("colour.png")}));
    for (const char* name : {"distilbert", "multi-label", "tokens"})
        runs.push_back(
            loadModel(std::filesystem::path("tests/fixtures/classifiers") / name)->run({.text = "a b"}));
    return runs;
}

} // namespace attnlab::test
