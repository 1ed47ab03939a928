#include "core/formats/arrays/tensor_arrays.h"

#include "core/formats/arrays/items.h"
#include "core/formats/arrays/npy.h"
#include "core/io/safetensors.h"

namespace attnlab {
namespace {

/// As NumPy's letter, with B for bfloat16.
char kindOfTensorType(std::string_view type) {
    if (type == "BF16")
        return 'B';
    return type[0] == 'F' ? 'f' : type[0] == 'I' ? 'i' : type[0] == 'U' ? 'u' : 'b';
}

} // namespace

FileArrays safetensorsArrays(const BytesPtr& bytes, const std::string& fileName) {
    const auto start = [&](std::size_t count) { return bytes->start(count); };
    FileArrays file;
    ArrayAllowance allowance;
    for (const auto& [name, entry] : readSafetensorsHeader(start, bytes->size(), fileName)) {
        const std::size_t itemBytes = bytesPerNumber(entry.type);
        if (itemBytes == 0) {
            file.unreadable.push_back({name, typeRefusal(name, entry.type).message()});
            continue;
        }
        file.arrays.push_back(arrayIn(bytes,
                                      {.kind = kindOfTensorType(entry.type),
                                       .itemBytes = itemBytes,
                                       .shape = ArrayShape(entry.shape.begin(), entry.shape.end()),
                                       .offset = entry.offset},
                                      name, allowance));
    }
    return file;
}

} // namespace attnlab
