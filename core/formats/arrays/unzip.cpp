#include "core/formats/arrays/zip.h"

#include "core/error.h"
#include "core/formats/arrays/array.h"
#include "core/io/files.h"
#include "core/io/unicode.h"

#include <algorithm>
#include <utility>
#include <zip.h>

namespace attnlab {
namespace {

/// libzip, reading from Bytes.
class OpenArchive {
public:
    explicit OpenArchive(BytesPtr bytes) : bytes_(std::move(bytes)) {
        zip_source_t* source = zip_source_function_create(serve, this, nullptr);
        if (!source)
            throw std::bad_alloc();
        handle_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
        if (!handle_) {
            zip_source_free(source);
            fail(Error("The archive is cut off or damaged."));
        }
    }

    std::vector<zip_stat_t> list() {
        const auto count = static_cast<std::size_t>(zip_get_num_entries(handle_.get(), 0));
        if (count > maxArraysPerFile)
            throw Error("The file has more than the limit of %1 arrays.", maxArraysPerFile);
        std::vector<zip_stat_t> listed(count);
        std::size_t room = maxFileBytes;
        for (std::size_t i = 0; i < count; ++i) {
            if (zip_stat_index(handle_.get(), i, 0, &listed[i]) != 0)
                fail(Error("The archive is cut off or damaged."));
            if (listed[i].size > room)
                throw Error("The archive unpacks to more than the limit of %1 MiB.", maxFileBytes >> 20);
            room -= listed[i].size;
        }
        return listed;
    }

    /// Only a stored entry can be read from an offset.
    void read(const zip_stat_t& entry, std::size_t offset, std::span<char> out) {
        const std::lock_guard lock(reading_);
        const OpenEntry file = open(entry);
        if ((offset > 0 && zip_fseek(file.get(), static_cast<zip_int64_t>(offset), SEEK_SET) != 0) ||
            zip_fread(file.get(), out.data(), out.size()) != std::ssize(out))
            failIn(entry);
    }

    /// Checks the checksum, and grows with what really unpacks: a header can claim any size.
    std::string unpack(const zip_stat_t& entry) {
        constexpr std::size_t bestDeflation = 1032;
        const std::lock_guard lock(reading_);
        const OpenEntry file = open(entry);
        std::string content;
        content.reserve(std::min<std::size_t>(entry.size, bytes_->size() * bestDeflation));
        std::vector<char> block(std::size_t{1} << 16);
        zip_int64_t count = -1;
        while (content.size() <= entry.size &&
               (count = zip_fread(file.get(), block.data(), block.size())) > 0)
            content.append(block.data(), static_cast<std::size_t>(count));
        if (count != 0 || content.size() != entry.size)
            failIn(entry);
        return content;
    }

private:
    using OpenEntry = std::unique_ptr<zip_file_t, decltype(&zip_fclose)>;

    OpenEntry open(const zip_stat_t& entry) {
        OpenEntry file(zip_fopen_index(handle_.get(), entry.index, 0), zip_fclose);
        if (!file)
            failIn(entry);
        return file;
    }

    /// What went wrong underneath libzip says more than what libzip made of it.
    [[noreturn]] void fail(const Error& error) {
        if (failure_)
            std::rethrow_exception(std::exchange(failure_, nullptr));
        throw Error(error.message());
    }

    [[noreturn]] void failIn(const zip_stat_t& entry) {
        fail(Error("%1 in the archive is damaged or encrypted.", excerptOf(entry.name)));
    }

    static zip_int64_t serve(void* self, void* data, zip_uint64_t length, zip_source_cmd_t command) {
        auto& archive = *static_cast<OpenArchive*>(self);
        try {
            return archive.answer(data, length, command);
        } catch (...) {
            archive.failure_ = std::current_exception();
            zip_error_set(&archive.error_, ZIP_ER_READ, 0);
            return -1;
        }
    }

    zip_int64_t answer(void* data, zip_uint64_t length, zip_source_cmd_t command) {
        switch (command) {
        case ZIP_SOURCE_SUPPORTS:
            return ZIP_SOURCE_SUPPORTS_SEEKABLE;
        case ZIP_SOURCE_STAT:
            static_cast<zip_stat_t*>(data)->size = bytes_->size();
            static_cast<zip_stat_t*>(data)->valid |= ZIP_STAT_SIZE;
            return sizeof(zip_stat_t);
        case ZIP_SOURCE_READ:
            length = std::min<zip_uint64_t>(length, bytes_->size() - at_);
            bytes_->read(at_, {static_cast<char*>(data), length});
            at_ += length;
            return static_cast<zip_int64_t>(length);
        case ZIP_SOURCE_SEEK: {
            const zip_int64_t to = zip_source_seek_compute_offset(at_, bytes_->size(), data, length, &error_);
            at_ = to < 0 ? at_ : static_cast<std::size_t>(to);
            return to < 0 ? -1 : 0;
        }
        case ZIP_SOURCE_TELL:
            return static_cast<zip_int64_t>(at_);
        case ZIP_SOURCE_ERROR:
            return zip_error_to_data(&error_, data, length);
        default:
            return 0;
        }
    }

    BytesPtr bytes_;
    std::size_t at_ = 0;
    zip_error_t error_{};
    std::exception_ptr failure_;
    std::mutex reading_;
    std::unique_ptr<zip_t, decltype(&zip_discard)> handle_{nullptr, zip_discard};
};

class MemberBytes final : public Bytes {
public:
    MemberBytes(std::shared_ptr<OpenArchive> archive, const zip_stat_t& entry, bool inPlace)
        : archive_(std::move(archive)), entry_(entry), inPlace_(inPlace) {}

    std::size_t size() const override { return entry_.size; }
    void read(std::size_t offset, std::span<char> out) const override {
        // A header can be had without unpacking what follows it.
        if (inPlace_ || offset == 0)
            archive_->read(entry_, offset, out);
        else
            whole().copy(out.data(), out.size(), offset);
    }

private:
    std::string readAll() const override { return archive_->unpack(entry_); }

    std::shared_ptr<OpenArchive> archive_;
    zip_stat_t entry_;
    bool inPlace_;
};

} // namespace

std::vector<ZipMember> zipMembers(const BytesPtr& archive) {
    const auto open = std::make_shared<OpenArchive>(archive);
    std::vector<ZipMember> members;
    for (const zip_stat_t& entry : open->list()) {
        // A checksum covers a whole entry, so only a large archive goes without.
        const bool inPlace = entry.comp_method == ZIP_CM_STORE && archive->size() > mostBytesReadAtOnce;
        members.push_back({validUtf8(entry.name), std::make_shared<MemberBytes>(open, entry, inPlace)});
    }
    return members;
}

std::vector<ZipEntry> zipEntries(std::string_view bytes) {
    std::vector<ZipEntry> entries;
    for (const ZipMember& member : zipMembers(heldBytes(std::string(bytes))))
        entries.push_back({member.name, std::string(member.bytes->whole())});
    return entries;
}

} // namespace attnlab
