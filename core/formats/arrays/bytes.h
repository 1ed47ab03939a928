#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace attnlab {

/// Bytes that are read as they are needed, and never change. Safe to use from several threads.
class Bytes {
public:
    virtual ~Bytes() = default;

    virtual std::size_t size() const = 0;
    /// The range lies within size(). Throws an Error if the bytes can no longer be had.
    virtual void read(std::size_t offset, std::span<char> out) const = 0;
    /// All of them, kept in memory from then on.
    virtual std::string_view whole() const;

    /// The first `count`, or all that there are.
    std::string start(std::size_t count) const;

protected:
    virtual std::string readAll() const { return start(size()); }

private:
    mutable std::mutex keeping_;
    mutable std::optional<std::string> kept_;
};

using BytesPtr = std::shared_ptr<const Bytes>;

/// A file up to this size is read at once, so that nothing that happens to it later matters.
constexpr std::size_t mostBytesReadAtOnce = std::size_t{32} << 20;

BytesPtr heldBytes(std::string bytes);
/// A larger file stays open, and reading throws an Error once it has changed. Refuses more than `most` bytes.
BytesPtr fileBytes(const std::filesystem::path& path, std::size_t most);

} // namespace attnlab
