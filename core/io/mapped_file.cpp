#include "core/io/mapped_file.h"

#include "core/error.h"
#include "core/io/files.h"

#ifdef _WIN32
#define NOMINMAX
#include <windows.h>
#else
#include <cerrno>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace attnlab {
namespace {

#ifdef _WIN32

const char* mapWhole(const std::filesystem::path& path, std::size_t, std::error_code& error) {
    const HANDLE file = CreateFileW(path.c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING,
                                    FILE_ATTRIBUTE_NORMAL, nullptr);
    const HANDLE mapping = file == INVALID_HANDLE_VALUE
                               ? nullptr
                               : CreateFileMappingW(file, nullptr, PAGE_READONLY, 0, 0, nullptr);
    const void* start = mapping == nullptr ? nullptr : MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0);
    if (start == nullptr)
        error.assign(static_cast<int>(GetLastError()), std::system_category());
    CloseHandle(mapping);
    CloseHandle(file);
    return static_cast<const char*>(start);
}

void unmapWhole(std::string_view bytes) {
    UnmapViewOfFile(bytes.data());
}

#else

const char* mapWhole(const std::filesystem::path& path, std::size_t size, std::error_code& error) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const void* start = file < 0 ? MAP_FAILED : mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (start == MAP_FAILED)
        error.assign(errno, std::generic_category());
    if (file >= 0)
        close(file);
    return static_cast<const char*>(start);
}

void unmapWhole(std::string_view bytes) {
    munmap(const_cast<char*>(bytes.data()), bytes.size());
}

#endif

} // namespace

MappedFile::MappedFile(const std::filesystem::path& path) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    const char* start = error || size == 0 ? nullptr : mapWhole(path, size, error);
    if (error)
        throw Error("Cannot read %1: %2.", pathText(path), error.message());
    bytes_ = {start, size};
}

MappedFile::~MappedFile() {
    if (!bytes_.empty())
        unmapWhole(bytes_);
}

} // namespace attnlab
