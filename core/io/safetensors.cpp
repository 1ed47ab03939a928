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
constexpr std::size_t headerAt = 8;                   // After its length.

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

bool fitsItsShape(const TensorEntry& tensor) {
    // Doubles hold any file's size exactly, and don't wrap round.
    auto bytes = static_cast<double>(bytesPerNumber(tensor.type));
    if (bytes == 0)
        return true;
    for (const std::int64_t size : tensor.shape)
        bytes *= static_cast<double>(size);
    return bytes == static_cast<double>(tensor.size);
}

std::uint64_t headerLength(std::string_view start, const std::string& fileName) {
    if (start.starts_with("version https://git-lfs"))
        throw Error("%1 is only a Git LFS pointer. Run “git lfs pull” to get the weights.", fileName);
    std::uint64_t length = UINT64_MAX;
    if (start.size() >= headerAt + 2 && start[headerAt] == '{')
        std::memcpy(&length, start.data(), sizeof length);
    if (length > maxHeaderBytes)
        throw Error("%1 is not a safetensors file, or its start is damaged.", fileName);
    return length;
}

void checkNoOverlap(const TensorEntries& tensors, const std::string& fileName) {
    std::vector<std::pair<std::uint64_t, std::uint64_t>> ranges;
    for (const auto& [name, tensor] : tensors)
        if (tensor.size > 0)
            ranges.emplace_back(tensor.offset, tensor.offset + tensor.size);
    std::ranges::sort(ranges);
    const auto overlap = [](const auto& a, const auto& b) { return a.second > b.first; };
    if (std::ranges::adjacent_find(ranges, overlap) != ranges.end())
        throw Error("%1 is damaged: two of its tensors overlap.", fileName);
}

} // namespace

std::uint64_t bytesPerNumber(std::string_view type) {
    if (type == "F64" || type == "I64" || type == "U64")
        return 8;
    if (type == "F32" || type == "I32" || type == "U32")
        return 4;
    if (type == "F16" || type == "BF16" || type == "I16" || type == "U16")
        return 2;
    return type == "I8" || type == "U8" || type == "BOOL" ? 1 : 0;
}

TensorEntries readSafetensorsHeader(const std::function<std::string(std::size_t)>& start,
                                    std::uint64_t fileBytes, const std::string& fileName) {
    const auto requireBytes = [&](std::uint64_t needed) {
        if (needed > fileBytes)
            throw Error("%1 is cut off: it has %2 bytes, and needs at least %3.", fileName, fileBytes,
                        needed);
    };
    const std::uint64_t dataAt = headerAt + headerLength(start(32), fileName);
    requireBytes(dataAt);
    const Json entries = parseJsonObject(start(dataAt).substr(headerAt), fileName);

    TensorEntries tensors;
    for (const auto& [name, entry] : entries.items()) {
        if (name == "__metadata__")
            continue;
        if (!isTensorEntry(entry))
            throw Error("%1 is damaged: its header doesn't describe the tensor %2.", fileName,
                        excerptOf(name));
        const std::uint64_t begin = entry["data_offsets"][0];
        const std::uint64_t end = entry["data_offsets"][1];
        requireBytes(dataAt + end);
        const TensorEntry tensor{entry["dtype"], entry["shape"], dataAt + begin, end - begin};
        if (!fitsItsShape(tensor))
            throw Error("%1 is damaged: the bytes of the tensor %2 don't fit its shape.", fileName,
                        excerptOf(name));
        tensors.emplace(name, tensor);
    }
    checkNoOverlap(tensors, fileName);
    return tensors;
}

StoredTensors readSafetensors(const std::filesystem::path& path, Holding holding) {
    const auto file = std::make_shared<const MappedFile>(path, holding);
    const std::string_view bytes = file->bytes();
    // A copy can't change while it is parsed.
    const auto start = [&](std::size_t count) { return std::string(bytes.substr(0, count)); };
    StoredTensors tensors;
    for (const auto& [name, entry] : readSafetensorsHeader(start, bytes.size(), pathText(path)))
        tensors.emplace(name,
                        StoredTensor{entry.type, entry.shape, bytes.substr(entry.offset, entry.size), file});
    file->requireUnchanged();
    return tensors;
}

} // namespace attnlab
