#include "core/io/files.h"

#include "core/error.h"

#include <array>
#include <cerrno>
#include <memory>

namespace attnlab {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

OpenFile openFile(const fs::path& path, const char* mode) {
#ifdef _WIN32
    return OpenFile(_wfopen(path.c_str(), fs::path(mode).c_str()));
#else
    return OpenFile(std::fopen(path.c_str(), mode));
#endif
}

std::error_code lastFileError() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

void checkFileSize(const std::string& name, std::uintmax_t bytes, std::size_t most) {
    if (bytes > most)
        throw Error("%1 is larger than %2 MiB, the most that can be read.", name, most >> 20);
}

std::string restOfFile(std::FILE* file, const std::string& name, std::size_t most, std::size_t expected) {
    std::string content;
    content.reserve(expected);
    std::array<char, 1 << 16> block;
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file)) {
        checkFileSize(name, content.size() + count, most);
        content.append(block.data(), count);
    }
    if (std::ferror(file) != 0)
        throw Error("Cannot read %1: %2.", name, lastFileError().message());
    return content;
}

} // namespace

std::string pathText(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::string readFile(const fs::path& path, std::size_t most) {
    const OpenFile file = openFile(path, "rb");
    if (!file)
        throw Error("Cannot read %1: %2.", pathText(path), lastFileError().message());
    std::error_code noSize; // A pipe has none, and is checked as it is read.
    const std::uintmax_t size = fs::file_size(path, noSize);
    if (!noSize)
        checkFileSize(pathText(path), size, most);
    return restOfFile(file.get(), pathText(path), most, noSize ? 0 : size);
}

std::string readStream(std::FILE* file, const std::string& name, std::size_t most) {
    return restOfFile(file, name, most, 0);
}

} // namespace attnlab
