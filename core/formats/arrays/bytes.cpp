#include "core/formats/arrays/bytes.h"

#include "core/error.h"
#include "core/io/files.h"
#include "core/io/mapped_file.h"

#include <algorithm>
#include <cerrno>
#include <fstream>

namespace attnlab {
namespace {

class HeldBytes final : public Bytes {
public:
    explicit HeldBytes(std::string bytes) : bytes_(std::move(bytes)) {}

    std::size_t size() const override { return bytes_.size(); }
    void read(std::size_t offset, std::span<char> out) const override {
        bytes_.copy(out.data(), out.size(), offset);
    }
    std::string_view whole() const override { return bytes_; }

private:
    std::string bytes_;
};

/// The file is open only during a read, since Windows lets no program replace an open one.
class FileBytes final : public Bytes {
public:
    explicit FileBytes(const std::filesystem::path& path)
        : path_(absolute(path)), opened_(identityOf(path_)) {
        if (!std::ifstream(path_, std::ios::binary))
            throw Error("Cannot read %1: %2.", pathText(path), std::generic_category().message(errno));
    }

    std::size_t size() const override { return opened_.size; }

    void read(std::size_t offset, std::span<char> out) const override {
        std::ifstream file;
        file.rdbuf()->pubsetbuf(nullptr, 0);
        file.open(path_, std::ios::binary);
        file.seekg(static_cast<std::streamoff>(offset));
        file.read(out.data(), static_cast<std::streamsize>(out.size()));
        // Checked afterwards, so that a write during the read is caught too.
        const FileIdentity now = identityOf(path_);
        if (now.inode != opened_.inode || now.size != opened_.size || now.modified != opened_.modified)
            throw Error("%1 has changed or gone since it was opened. Open it again.",
                        pathText(path_.filename()));
        if (!file)
            throw Error("Cannot read %1: %2.", pathText(path_), std::generic_category().message(EIO));
    }

private:
    std::filesystem::path path_;
    FileIdentity opened_;
};

} // namespace

std::string_view Bytes::whole() const {
    const std::lock_guard lock(keeping_);
    if (!kept_)
        kept_ = readAll();
    return *kept_;
}

std::string Bytes::start(std::size_t count) const {
    std::string bytes(std::min(count, size()), '\0');
    read(0, bytes);
    return bytes;
}

BytesPtr heldBytes(std::string bytes) {
    return std::make_shared<HeldBytes>(std::move(bytes));
}

BytesPtr fileBytes(const std::filesystem::path& path, std::size_t most) {
    // A pipe can be read only once, and readFile words what is missing or too large.
    if (std::error_code ignored; !is_regular_file(path, ignored) || file_size(path, ignored) > most)
        return heldBytes(readFile(path, most));
    const BytesPtr file = std::make_shared<FileBytes>(path);
    return file->size() > mostBytesReadAtOnce ? file : heldBytes(file->start(file->size()));
}

} // namespace attnlab
