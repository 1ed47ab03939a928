#pragma once

#include <cstdio>
#include <filesystem>
#include <string>

namespace attnlab {

constexpr std::size_t maxFileBytes = std::size_t{2} << 30;
/// For JSON, tables and other text, which take many times their size once they are parsed.
constexpr std::size_t maxTextFileBytes = std::size_t{256} << 20;
/// The limit that Qt's parser, which reads lectures and scenes, has built in.
constexpr std::size_t maxJsonDepth = 1024;

// All of these throw an Error that names the file and the cause.

/// A file of more than `most` bytes is refused unread.
std::string readFile(const std::filesystem::path& path, std::size_t most = maxFileBytes);
/// What is left of an open file, such as standard input.
std::string readStream(std::FILE* file, const std::string& name, std::size_t most);

/// A path as UTF-8 without quotes, for messages.
std::string pathText(const std::filesystem::path& path);

} // namespace attnlab
