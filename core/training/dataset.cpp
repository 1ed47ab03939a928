#include "core/training/dataset.h"

namespace attnlab {

Request readingRequest(const Example& example) {
    Request request = writingRequest(example);
    // A translator's run adds the end token by itself.
    const auto end = example.tokens.end() - (example.source.empty() ? 0 : 1);
    request.targetIds.emplace(example.tokens.begin() + example.given, end);
    request.generate.reset();
    return request;
}

Request writingRequest(const Example& example) {
    if (!example.source.empty())
        return {.sourceIds = example.source};
    return {.sourceIds = std::vector(example.tokens.begin(), example.tokens.begin() + example.given),
            .generate = static_cast<int>(example.tokens.size()) - example.given};
}

} // namespace attnlab
