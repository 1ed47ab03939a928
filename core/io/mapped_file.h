#pragma once

#include <filesystem>
#include <string_view>

namespace attnlab {

/// A file's bytes, read from disk only as they are touched.
class MappedFile {
public:
    /// Throws an Error that names the file and the cause.
    explicit MappedFile(const std::filesystem::path& path);
    ~MappedFile();
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    std::string_view bytes() const { return bytes_; }

private:
    std::string_view bytes_;
};

} // namespace attnlab
