#include "core/io/mapped_file.h"

#include "core/error.h"
#include "core/io/files.h"

#ifdef _WIN32
#include <windows.h>
#else
#include "core/io/lost_pages.h"

#include <cerrno>
#include <fcntl.h>
#include <optional>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace attnlab {

#ifdef _WIN32

FileIdentity identityOf(const std::filesystem::path& path) {
    const HANDLE file = CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                    nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (file == INVALID_HANDLE_VALUE)
        return {};
    BY_HANDLE_FILE_INFORMATION status{};
    FILE_BASIC_INFO times{};
    GetFileInformationByHandle(file, &status);
    GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
    CloseHandle(file);
    const auto joined = [](std::uint64_t high, std::uint64_t low) { return high << 32 | low; };
    return {status.dwVolumeSerialNumber, joined(status.nFileIndexHigh, status.nFileIndexLow),
            joined(status.nFileSizeHigh, status.nFileSizeLow), times.LastWriteTime.QuadPart,
            times.ChangeTime.QuadPart};
}

/// A copy. Windows lets no program write over a mapped file, so a training run couldn't save its checkpoint.
struct MappedFile::Mapping {
    std::string copy;
    std::string_view bytes;
    bool changedWhileRead = false;

    std::error_code map(const std::filesystem::path& path, std::size_t size) {
        const FileIdentity before = identityOf(path);
        bytes = copy = readFile(path, std::max(size, maxFileBytes));
        changedWhileRead = identityOf(path) != before;
        return {};
    }

    bool changed() const { return changedWhileRead; }
};

#else

namespace {

FileIdentity identityIn(const struct stat& status) {
#ifdef __APPLE__
    const timespec modified = status.st_mtimespec, touched = status.st_ctimespec;
#else
    const timespec modified = status.st_mtim, touched = status.st_ctim;
#endif
    const auto nanoseconds = [](timespec time) {
        return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 +
                                         time.tv_nsec);
    };
    return {static_cast<std::uint64_t>(status.st_dev), status.st_ino,
            static_cast<std::uint64_t>(status.st_size), nanoseconds(modified), nanoseconds(touched)};
}

} // namespace

FileIdentity identityOf(const std::filesystem::path& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 ? identityIn(status) : FileIdentity();
}

struct MappedFile::Mapping {
    int file = -1;
    struct stat opened {};
    std::string_view bytes;
    std::optional<LostPageGuard> guard;

    std::error_code map(const std::filesystem::path& path, std::size_t) {
        file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
        if (file < 0 || fstat(file, &opened) != 0)
            return {errno, std::generic_category()};
        const auto size = static_cast<std::size_t>(opened.st_size);
        const void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
        if (start == MAP_FAILED)
            return {errno, std::generic_category()};
        bytes = {static_cast<const char*>(start), size};
        guard.emplace(bytes);
        return {};
    }

    bool changed() const {
        struct stat status {};
        if (guard->lostAny() || fstat(file, &status) != 0)
            return true;
        FileIdentity now = identityIn(status);
        const FileIdentity before = identityIn(opened);
        if (status.st_nlink !=
            opened.st_nlink) // Losing its name to a new file touches it, and keeps its bytes.
            now.touched = before.touched;
        return now != before;
    }

    ~Mapping() {
        guard.reset();
        if (!bytes.empty())
            munmap(const_cast<char*>(bytes.data()), bytes.size());
        if (file >= 0)
            close(file);
    }
};

#endif

MappedFile::MappedFile(const std::filesystem::path& path, Holding holding) : path_(path) {
    if (holding == Holding::Copied) {
        bytes_ = copy_ = readFile(path);
        return;
    }
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (!error && size > 0) {
        mapping_ = std::make_unique<Mapping>();
        error = mapping_->map(path, size);
        bytes_ = mapping_->bytes;
    }
    if (error)
        throw Error("Cannot read %1: %2.", pathText(path), error.message());
}

MappedFile::~MappedFile() = default;

void MappedFile::requireUnchanged() const {
    if (mapping_ && mapping_->changed())
        throw Error("%1 has changed since it was opened. Open it again once it is fully written.",
                    pathText(path_));
}

} // namespace attnlab
