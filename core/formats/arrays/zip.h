#pragma once

#include "core/formats/arrays/bytes.h"

#include <string>
#include <string_view>
#include <vector>

namespace attnlab {

struct ZipEntry {
    std::string name; ///< With / between folders.
    std::string content;
};

/// A zip file's bytes. The same entries always give the same bytes.
std::string zipArchive(const std::vector<ZipEntry>& entries);

struct ZipMember {
    std::string name;
    BytesPtr bytes; ///< Unpacked when they are read.
};

/// Throws an Error if the archive is damaged, or would unpack to more than a file may hold.
std::vector<ZipMember> zipMembers(const BytesPtr& archive);
/// The same, all unpacked.
std::vector<ZipEntry> zipEntries(std::string_view bytes);

} // namespace attnlab
