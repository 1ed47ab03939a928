#pragma once

#include "core/model/network.h"
#include "core/training/random.h"
#include "core/training/settings.h"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace attnlab {

/// One text to learn. The decoder reads all of `tokens` but the last, and predicts each from `given` on.
/// Examples of a batch may differ in length; nothing is padded.
struct Example {
    std::vector<int> source; ///< What the encoder reads, with its end token. Empty for a decoder alone.
    std::vector<int> tokens; ///< For a pair: the start token, the translation, and the end token.
    int given = 1;           ///< The length of the prompt: at least 1, and less than that of `tokens`.

    auto operator<=>(const Example&) const = default;
};

/// What a model is trained on. Immutable once it is shared.
struct Dataset {
    std::string name; ///< Also the model's.
    /// `source` and `target` are both set, to the same tokenizer for a decoder alone. Pairs need `start` and
    /// `ends` too.
    Vocabulary vocabulary;
    bool pairs = false; ///< Trains an encoder and a decoder.
    std::string sourceLanguage;
    std::string targetLanguage;
    int maxTokens = 0; ///< The most that either stack reads.

    /// A training example, decided by the random numbers alone. Never one of `unseen`.
    std::function<Example(Random&)> draw;
    std::vector<Example> unseen;
    Example showcase;          ///< An unseen one to draw heatmaps of.
    TrainingSettings defaults; ///< With which it is learned.
    /// A decoder starts from long embeddings, which training hardly moves. That suits a few symbols that need
    /// only be told apart, and not words, whose meanings are to be learned.
    bool longEmbeddings = false;
};

using DatasetPtr = std::shared_ptr<const Dataset>;

/// Has a model read the whole example, as in training.
Request readingRequest(const Example& example);
/// Gives a model the prompt or the source alone, and lets it write the rest.
Request writingRequest(const Example& example);

} // namespace attnlab
