#pragma once

// From a user's file, as people save them, to the lines that are trained on.

#include "core/error.h"
#include "core/formats/arrays/text_options.h"

#include <string>
#include <string_view>
#include <vector>

namespace attnlab {

constexpr std::size_t maxTrainingFileBytes = std::size_t{64} << 20;
/// Of one line of a text, or one side of a pair. A token is at least a byte, so this bounds the tokens too.
constexpr std::size_t maxPassageBytes = 254;

struct TrainingText {
    bool pairs = false;
    /// UTF-8 in NFC, with no blank line. Each ends in a newline; a pair is its source, a tab and its target.
    std::string lines;
    std::vector<Message> account; ///< What was left out or taken apart, for the user to check.
};

// Both throw an Error that names the file and the cause, or a ReadingQuestion about its encoding.

/// Each line is an example. A longer one than maxPassageBytes is cut into several, between words if it can
/// be.
TrainingText readCorpus(std::string_view bytes, const std::string& name, const TextOptions& options);
/// From the first two columns of text in a table.
TrainingText readPairs(std::string_view bytes, const std::string& name, const TextOptions& options);

/// The file's content in NFC, with no no-break space, and every line ending in a newline alone.
std::string plainTextOf(std::string_view bytes, const std::string& name, const TextOptions& options);
/// Without their newlines.
std::vector<std::string_view> linesIn(std::string_view text);

} // namespace attnlab
