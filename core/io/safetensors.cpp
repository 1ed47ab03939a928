#include "core/io/safetensors.h"

#include "core/error.h"
#include "core/io/files.h"
#include "core/io/json_text.h"
#include "core/io/unicode.h"

#include <algorithm>
#include <cstring>

namespace attnlab {
namespace {

constexpr std::uint64_t maxHeaderBytes = 100'000'000; // The format's own limit.

/// 0 for a type unknown here, whose tensors are harmless until one is needed.
std::uint64_t bytesPerNumber(std::string_view type) {
    if (type == "F64" || type == "I64" || type == "U64")
        return 8;
    if (type == "F32" || type == "I32" || type == "U32")
        return 4;
    if (type == "F16" || type == "BF16" || type == "I16" || type == "U16")
        return 2;
    return type == "I8" || type == "U8" || type == "BOOL" ? 1 : 0;
}

bool isListOfSizes(const Json& entry, const char* key) {
    return entry.contains(key) && entry[key].is_array() &&
           std::ranges::all_of(entry[key], [](const Json& size) {
               return size.is_number_unsigned() && size.get<std::uint64_t>() < std::uint64_t{1} << 53;
           });
}

bool isTensorEntry(const Json& entry) {
    return isListOfSizes(entry, "shape") && isListOfSizes(entry, "data_offsets") &&
           entry["data_offsets"].size() == 2 && entry["data_offsets"][0] <= entry["data_offsets"][1] &&
           entry.contains("dtype") && entry["dtype"].is_string();
}

bool fitsItsShape(const StoredTensor& tensor) {
    // Doubles hold any file's size exactly, and don't wrap round.
    auto bytes = static_cast<double>(bytesPerNumber(tensor.type));
    if (bytes == 0)
        return true;
    for (const std::int64_t size : tensor.shape)
        bytes *= static_cast<double>(size);
    return bytes == static_cast<double>(tensor.bytes.size());
}

std::string_view headerOf(std::string_view bytes, const std::string& fileName) {
    if (bytes.starts_with("version https://git-lfs"))
        throw Error("%1 is only a Git LFS pointer. Run “git lfs pull” to get the weights.", fileName);
    if (bytes.size() < 10 || bytes[8] != '{')
        throw Error("%1 is not a safetensors file, or its start is damaged.", fileName);
    std::uint64_t length = 0;
    std::memcpy(&length, bytes.data(), sizeof length);
    if (length > maxHeaderBytes)
        throw Error("%1 is not a safetensors file, or its start is damaged.", fileName);
    if (length > bytes.size() - 8)
        throw Error("%1 is cut off: it has %2 bytes, and needs at least %3.", fileName, bytes.size(),
                    length + 8);
    return bytes.substr(8, length);
}

void checkNoOverlap(const StoredTensors& tensors, const std::string& fileName) {
    std::vector<std::string_view> parts;
    for (const auto& [name, tensor] : tensors)
        if (!tensor.bytes.empty())
            parts.push_back(tensor.bytes);
    std::ranges::sort(parts, {}, [](std::string_view part) { return part.data(); });
    const auto overlap = [](std::string_view a, std::string_view b) {
        return a.data() + a.size() > b.data();
    };
    if (std::ranges::adjacent_find(parts, overlap) != parts.end())
        throw Error("%1 is damaged: two of its tensors overlap.", fileName);
}

} // namespace

StoredTensors readSafetensors(const std::filesystem::path& path, Holding holding) {
    const std::string fileName = pathText(path);
    const auto file = std::make_shared<const MappedFile>(path, holding);
    const std::string_view header = headerOf(file->bytes(), fileName);
    const std::string_view data = file->bytes().substr(8 + header.size());
    const Json entries = parseJsonObject(std::string(header), fileName); // A copy can't change meanwhile.

    StoredTensors tensors;
    for (const auto& [name, entry] : entries.items()) {
        if (name == "__metadata__")
            continue;
        if (!isTensorEntry(entry))
            throw Error("%1 is damaged: its header doesn't describe the tensor %2.", fileName,
                        excerptOf(name));
        const std::uint64_t begin = entry["data_offsets"][0];
        const std::uint64_t end = entry["data_offsets"][1];
        if (end > data.size())
            throw Error("%1 is cut off: it has %2 bytes, and needs at least %3.", fileName,
                        file->bytes().size(), 8 + header.size() + end);
        const StoredTensor tensor{entry["dtype"], entry["shape"], data.substr(begin, end - begin), file};
        if (!fitsItsShape(tensor))
            throw Error("%1 is damaged: the bytes of the tensor %2 don't fit its shape.", fileName,
                        excerptOf(name));
        tensors.emplace(name, tensor);
    }
    checkNoOverlap(tensors, fileName);
    file->requireUnchanged();
    return tensors;
}

} // namespace attnlab
