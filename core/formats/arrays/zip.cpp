#include "core/formats/arrays/zip.h"

#include "core/error.h"

#include <memory>
#include <zip.h>

namespace attnlab {
namespace {

using ZipSource = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;
using ZipHandle = std::unique_ptr<zip_t, decltype(&zip_discard)>;

ZipSource zipSourceOf(std::string_view bytes) {
    ZipSource source(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), zip_source_free);
    if (!source)
        throw std::bad_alloc();
    return source;
}

ZipHandle openZip(const ZipSource& source, int flags) {
    ZipHandle archive(zip_open_from_source(source.get(), flags, nullptr), zip_discard);
    if (!archive)
        throw Error("The archive is cut off or damaged.");
    zip_source_keep(source.get()); // The archive has taken over one reference.
    return archive;
}

void addZipEntry(zip_t* archive, const ZipEntry& entry) {
    ZipSource source = zipSourceOf(entry.content);
    const zip_int64_t added = zip_file_add(archive, entry.name.c_str(), source.get(), ZIP_FL_ENC_UTF_8);
    if (added < 0)
        throw Error("The archive could not be written: %1", zip_strerror(archive));
    static_cast<void>(source.release());
    const auto index = static_cast<zip_uint64_t>(added);
    constexpr zip_uint16_t firstOfJanuary1980 = 1 << 5 | 1;
    constexpr zip_uint32_t fastest = 1; // Floats and images hardly shrink, however long one tries.
    zip_file_set_dostime(archive, index, 0, firstOfJanuary1980, 0);
    zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, fastest);
}

} // namespace

std::string zipArchive(const std::vector<ZipEntry>& entries) {
    const ZipSource source = zipSourceOf({});
    ZipHandle archive = openZip(source, ZIP_TRUNCATE);
    for (const ZipEntry& entry : entries)
        addZipEntry(archive.get(), entry);
    if (zip_close(archive.get()) != 0)
        throw Error("The archive could not be written: %1", zip_strerror(archive.get()));
    static_cast<void>(archive.release());

    zip_stat_t written;
    if (zip_source_stat(source.get(), &written) != 0 || zip_source_open(source.get()) != 0)
        throw Error("The archive could not be written: %1",
                    zip_error_strerror(zip_source_error(source.get())));
    std::string bytes(written.size, '\0');
    zip_source_read(source.get(), bytes.data(), bytes.size());
    zip_source_close(source.get());
    return bytes;
}

} // namespace attnlab
