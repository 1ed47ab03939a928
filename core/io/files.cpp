#include "core/io/files.h"

#include "core/error.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace attnlab {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t maxReadBytes = std::uintmax_t{1} << 31;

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

bool flushToDisk(std::FILE* file) {
#ifdef _WIN32
    return _commit(_fileno(file)) == 0;
#else
    // Pipes and terminals have no disk to flush to.
    return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP;
#endif
}

std::error_code writeBytes(const fs::path& path, std::string_view content) {
    const OpenFile file = openFile(path, "wb");
    const bool done =
        file &&
        (content.empty() || std::fwrite(content.data(), 1, content.size(), file.get()) == content.size()) &&
        std::fflush(file.get()) == 0 && flushToDisk(file.get());
    return done ? std::error_code() : lastFileError();
}

/// Writes beside the file and then renames, keeping its permissions and any link to it.
std::error_code replaceFile(const fs::path& path, fs::file_status old, std::string_view content) {
    std::error_code error;
    const fs::path target = fs::exists(old) ? fs::canonical(path, error) : path;
    if (error)
        return error;
    // Renaming would replace a read-only file, which its owner meant to keep.
    if (fs::exists(old) && !openFile(target, "ab"))
        return lastFileError();

    const fs::path partial = target.parent_path() / (".attnlab-" + std::to_string(std::random_device()()));
    std::error_code ignored;
    error = writeBytes(partial, content);
    if (!error && fs::exists(old))
        fs::permissions(partial, old.permissions(), ignored);
    if (!error)
        fs::rename(partial, target, error);
    if (error)
        fs::remove(partial, ignored);
    return error;
}

} // namespace

std::string pathText(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::string readFile(const fs::path& path) {
    const OpenFile file = openFile(path, "rb");
    if (!file)
        throw Error("Cannot read %1: %2.", pathText(path), lastFileError().message());

    std::error_code noSize; // A pipe has none, and is checked as it is read.
    const std::uintmax_t size = fs::file_size(path, noSize);
    const auto checkSize = [&](std::uintmax_t bytes) {
        if (bytes > maxReadBytes)
            throw Error("%1 is larger than %2 MiB, the most that can be read.", pathText(path),
                        maxReadBytes >> 20);
    };
    std::string content;
    if (!noSize) {
        checkSize(size);
        content.reserve(size);
    }
    std::array<char, 1 << 16> block;
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        checkSize(content.size() + count);
        content.append(block.data(), count);
    }
    if (std::ferror(file.get()) != 0)
        throw Error("Cannot read %1: %2.", pathText(path), lastFileError().message());
    return content;
}

void writeFile(const fs::path& path, std::string_view content) {
    std::error_code missing;
    const fs::file_status old = fs::status(path, missing);
    // A pipe or a device such as /dev/stdout must be written to, not replaced.
    const bool replaceable = !fs::exists(old) || fs::is_regular_file(old);
    if (const std::error_code error =
            replaceable ? replaceFile(path, old, content) : writeBytes(path, content))
        throw Error("Cannot write %1: %2.", pathText(path), error.message());
}

} // namespace attnlab
