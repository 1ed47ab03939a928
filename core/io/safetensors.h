#pragma once

#include "core/math/tensor.h"

#include <cstdint>
#include <map>
#include <vector>

namespace attnlab {

/// One entry of a safetensors file. `bytes` is known to lie within the file, and to fit the shape.
struct StoredTensor {
    std::string type; ///< As the file names it: "F32", "BF16", "I64"…
    std::vector<std::int64_t> shape;
    std::string_view bytes;
    std::shared_ptr<const MappedFile> file;
};

using StoredTensors = std::map<std::string, StoredTensor, std::less<>>;

/// Maps the file and checks its header. Throws an Error that names the file and the fault.
StoredTensors readSafetensors(const std::filesystem::path& path, Holding holding = Holding::Mapped);

} // namespace attnlab
