#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace attnlab {

/// Differs once a file is rewritten or replaced.
struct FileIdentity {
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
    std::uint64_t size = 0;
    std::int64_t modified = 0;
    std::int64_t touched = 0; ///< Moves on even where a copy sets `modified` back.

    bool operator==(const FileIdentity&) const = default;
};

/// Follows links. All 0 for a file that isn't there.
FileIdentity identityOf(const std::filesystem::path& path);

/// A copy can't change, so reading it needs no checks. That is quicker for a small model.
enum class Holding { Mapped, Copied };

/// A file's bytes, read from disk only as they are touched. If the file is replaced or removed, they stay.
/// If it is rewritten or cut short in place, they are anything, but can still be read.
class MappedFile {
public:
    /// Throws an Error that names the file and the cause.
    explicit MappedFile(const std::filesystem::path& path, Holding holding = Holding::Mapped);
    ~MappedFile();
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    std::string_view bytes() const { return bytes_; }
    /// To be called after reading: throws an Error unless all that was read is what the file held when
    /// opened.
    void requireUnchanged() const;

private:
    struct Mapping;

    std::filesystem::path path_;
    std::unique_ptr<Mapping> mapping_;
    std::string copy_;
    std::string_view bytes_;
};

} // namespace attnlab
