#pragma once

#include "core/io/mapped_file.h"

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace attnlab {

/// One entry of a safetensors header. Its bytes lie within the file, fit the shape, and are no other's.
struct TensorEntry {
    std::string type; ///< As the file names it: "F32", "BF16", "I64"…
    std::vector<std::int64_t> shape;
    std::uint64_t offset = 0; ///< From the start of the file.
    std::uint64_t size = 0;
};

using TensorEntries = std::map<std::string, TensorEntry>;

/// `start(n)` gives the file's first n bytes, or all if it has fewer. Throws an Error that names the file and
/// the fault.
TensorEntries readSafetensorsHeader(const std::function<std::string(std::size_t)>& start,
                                    std::uint64_t fileBytes, const std::string& fileName);

/// 0 for a type unknown here, whose tensors are harmless until one is needed.
std::uint64_t bytesPerNumber(std::string_view type);

/// An entry of a mapped file.
struct StoredTensor {
    std::string type;
    std::vector<std::int64_t> shape;
    std::string_view bytes;
    std::shared_ptr<const MappedFile> file;
};

using StoredTensors = std::map<std::string, StoredTensor, std::less<>>;

/// Maps the file and checks its header. Throws an Error that names the file and the fault.
StoredTensors readSafetensors(const std::filesystem::path& path, Holding holding = Holding::Mapped);

} // namespace attnlab
