#pragma once

#include "core/io/json_text.h"

#include <functional>
#include <string>
#include <vector>

namespace attnlab {

/// Rewrites valid UTF-8: lower case, NFC and the like.
using Normalizer = std::function<std::string(std::string_view)>;
Normalizer normalizerOf(const Json& description);

/// Cuts a text into the words that no token crosses. `atStart` is false after an added token.
using PreTokenizer = std::function<std::vector<std::string>(std::string_view, bool atStart)>;
PreTokenizer preTokenizerOf(const Json& description);

/// A place in what the model reads: a special token, or one of the two texts.
struct FrameSlot {
    enum class Holds { Special, FirstText, SecondText };

    Holds holds = Holds::Special;
    int id = 0;
    int segment = 0;
};

struct InputFrames {
    std::vector<FrameSlot> single;
    std::vector<FrameSlot> pair;
};

InputFrames framesOf(const Json& postProcessor);

} // namespace attnlab
