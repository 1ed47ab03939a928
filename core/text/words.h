#pragma once

// From text as people type it to words, and back, for the bundled models. Reading must agree with
// training/text.py in every detail.

#include <string>
#include <string_view>
#include <vector>

namespace attnlab {

/// One spelling for each way of typing the same sentence. Throws an Error on invalid UTF-8.
std::string normaliseText(std::string_view text, std::string_view language);

/// The words of the normalised text. Chinese characters, punctuation marks and French elisions count as
/// words.
std::vector<std::string> splitWords(std::string_view text, std::string_view language);

/// Running text, spaced as the language writes it.
std::string joinWords(const std::vector<std::string>& words, std::string_view language);

} // namespace attnlab
