#include "core/formats/arrays/tensor_arrays.h"

#include "core/formats/arrays/items.h"
#include "core/formats/arrays/npy.h"
#include "core/io/json_text.h"

#include <algorithm>
#include <map>

namespace attnlab {
namespace {

constexpr std::size_t tensorHeaderAt = 8;

std::string tensorHeaderIn(const Bytes& bytes, const std::string& fileName) {
    constexpr std::uint64_t longest = 100'000'000; // The format's own limit.
    const std::string start = bytes.start(32);
    if (start.starts_with("version https://git-lfs"))
        throw Error("%1 is only a Git LFS pointer. Run “git lfs pull” to get the weights.", fileName);
    const std::uint64_t length = unsignedFrom(start.substr(0, tensorHeaderAt), false);
    if (start.size() < tensorHeaderAt + 2 || start[tensorHeaderAt] != '{' || length > longest)
        throw Error("%1 is not a safetensors file, or its start is damaged.", fileName);
    if (tensorHeaderAt + length > bytes.size())
        throw Error("%1 is cut off: it has %2 bytes, and needs at least %3.", fileName, bytes.size(),
                    tensorHeaderAt + length);
    return bytes.start(tensorHeaderAt + length).substr(tensorHeaderAt);
}

std::optional<ArrayShape> sizesAt(const Json& entry, const char* key) {
    const auto isSize = [](const Json& size) {
        return size.is_number_unsigned() && size.get<std::uint64_t>() < std::uint64_t{1} << 53;
    };
    if (!entry.contains(key) || !entry[key].is_array() || !std::ranges::all_of(entry[key], isSize))
        return std::nullopt;
    return entry[key].get<ArrayShape>();
}

} // namespace

FileArrays safetensorsArrays(const BytesPtr& bytes, const std::string& fileName) {
    static const std::map<std::string, std::pair<char, std::size_t>> types = {
        {"BF16", {'B', 2}}, {"F16", {'f', 2}}, {"F32", {'f', 4}}, {"F64", {'f', 8}}, {"I8", {'i', 1}},
        {"I16", {'i', 2}},  {"I32", {'i', 4}}, {"I64", {'i', 8}}, {"U8", {'u', 1}},  {"U16", {'u', 2}},
        {"U32", {'u', 4}},  {"U64", {'u', 8}}, {"BOOL", {'b', 1}}};
    const std::string header = tensorHeaderIn(*bytes, fileName);
    const std::size_t data = tensorHeaderAt + header.size();
    const Json entries = parseJsonObject(header, fileName);
    FileArrays file;
    ArrayAllowance allowance;
    for (const auto& [name, entry] : entries.items()) {
        if (name == "__metadata__")
            continue;
        const std::optional<ArrayShape> shape = sizesAt(entry, "shape");
        const ArrayShape range = sizesAt(entry, "data_offsets").value_or(ArrayShape{});
        if (!shape || range.size() != 2 || range[0] > range[1] || !entry.value("dtype", Json()).is_string())
            throw Error("%1 is damaged: its header doesn't describe the tensor %2.", fileName, name);
        if (data + range[1] > bytes->size())
            throw Error("%1 is cut off: it has %2 bytes, and needs at least %3.", fileName, bytes->size(),
                        data + range[1]);
        const std::string typeName = entry["dtype"];
        const auto type = types.find(typeName);
        if (type == types.end()) {
            file.unreadable.push_back({name, typeRefusal(name, typeName).message()});
            continue;
        }
        const auto [kind, size] = type->second;
        if (valueCount(*shape) * size != range[1] - range[0])
            throw Error("%1 is damaged: the bytes of the tensor %2 don't fit its shape.", fileName, name);
        file.arrays.push_back(
            arrayIn(bytes, {.kind = kind, .itemBytes = size, .shape = *shape, .offset = data + range[0]},
                    name, allowance));
    }
    return file;
}

} // namespace attnlab
