#pragma once

#include <filesystem>

namespace attnlab {

/// Where OpenCC's t2s.json and its dictionaries are: empty for the system's own. A program that brings them
/// sets this before it reads any text.
std::filesystem::path& chineseDictionaries();

} // namespace attnlab
