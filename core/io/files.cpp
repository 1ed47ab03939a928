#include "core/io/files.h"

#include "core/error.h"

#include <array>
#include <cerrno>
#include <list>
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

/// Where a chain of links ends, whether or not a file is there yet.
fs::path endOfLinks(fs::path path, std::error_code& error) {
    constexpr int mostLinks = 40;
    std::error_code absent;
    for (int links = 0; !error && fs::is_symlink(path, absent); ++links) {
        path = path.parent_path() / fs::read_symlink(path, error);
        if (links == mostLinks)
            error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
    }
    return path;
}

/// New content beside a file, until a rename puts it in that file's place, with its permissions and any link
/// to it.
class Replacement {
public:
    explicit Replacement(fs::path path) : path_(std::move(path)) {}
    Replacement(const Replacement&) = delete;

    ~Replacement() {
        std::error_code ignored;
        if (!partial_.empty())
            fs::remove(partial_, ignored);
    }

    void write(std::string_view content) {
        std::error_code error;
        std::error_code ignored;
        const fs::file_status old = fs::status(path_, ignored);
        // A pipe or a device such as /dev/stdout must be written to, not replaced.
        if (fs::exists(old) && !fs::is_regular_file(old))
            return check(writeBytes(path_, content));
        target_ = fs::exists(old) ? fs::canonical(path_, error) : endOfLinks(path_, error);
        check(error);
        // Renaming would replace a read-only file, which its owner meant to keep.
        if (fs::exists(old) && !openFile(target_, "ab"))
            check(lastFileError());

        partial_ = target_.parent_path() / (".attnlab-" + std::to_string(std::random_device()()));
        check(writeBytes(partial_, content));
        if (fs::exists(old))
            fs::permissions(partial_, old.permissions(), ignored);
    }

    void commit() {
        std::error_code error;
        if (!partial_.empty())
            fs::rename(partial_, target_, error);
        check(error);
        partial_.clear();
    }

private:
    void check(std::error_code error) const {
        if (error)
            throw Error("Cannot write %1: %2.", pathText(path_), error.message());
    }

    fs::path path_;
    fs::path target_;
    fs::path partial_;
};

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

void writeFile(const fs::path& path, std::string_view content) {
    writeFiles({{path, content}});
}

void writeFiles(const std::vector<FileContent>& files) {
    std::list<Replacement> replacements;
    for (const FileContent& file : files)
        replacements.emplace_back(file.path).write(file.bytes);
    for (Replacement& replacement : replacements)
        replacement.commit();
}

} // namespace attnlab
