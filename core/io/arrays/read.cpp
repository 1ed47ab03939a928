#include "core/io/arrays/read.h"

#include "core/io/arrays/npy.h"
#include "core/io/files.h"
#include "core/io/safetensors.h"

#include <algorithm>
#include <bit>

namespace attnlab {
namespace {

NamedArray arrayOfTensor(const std::string& name, const StoredTensor& tensor) {
    const ArrayShape shape(tensor.shape.begin(), tensor.shape.end());
    if (tensor.type == "BF16") {
        // The top half of a float32.
        NamedArray array = arrayOfBytes(name, "<u2", shape, tensor.bytes);
        for (float& value : array.values)
            value = std::bit_cast<float>(static_cast<std::uint32_t>(value) << 16);
        array.whole = false;
        return array;
    }
    static const std::map<std::string, std::string> numpyTypes = {
        {"F16", "<f2"}, {"F32", "<f4"}, {"F64", "<f8"}, {"I8", "|i1"},  {"I16", "<i2"},
        {"I32", "<i4"}, {"I64", "<i8"}, {"U8", "|u1"},  {"BOOL", "|b1"}};
    const auto type = numpyTypes.find(tensor.type);
    return arrayOfBytes(name, type == numpyTypes.end() ? tensor.type : type->second, shape, tensor.bytes);
}

std::vector<NamedArray> arraysOfSafetensors(const std::filesystem::path& path) {
    const StoredTensors tensors = readSafetensors(path);
    ArrayAllowance allowance;
    for (const auto& [name, tensor] : tensors)
        allowance.take(ArrayShape(tensor.shape.begin(), tensor.shape.end()));
    std::vector<NamedArray> arrays;
    for (const auto& [name, tensor] : tensors)
        arrays.push_back(arrayOfTensor(name, tensor));
    return arrays;
}

std::string lowerExtension(const std::filesystem::path& path) {
    std::string extension = pathText(path.extension());
    for (char& c : extension)
        c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return extension;
}

} // namespace

FileArrays readArrays(const std::filesystem::path& path, const TextOptions& options) {
    const std::string extension = lowerExtension(path);
    if (extension == ".safetensors")
        return {arraysOfSafetensors(path)};
    const std::string name = pathText(path.filename());
    const bool binary = extension == ".npy" || extension == ".npz";
    const std::string bytes = readFile(path, binary ? maxFileBytes : maxTextFileBytes);
    if (bytes.size() > 1 && bytes[0] == '\x80' && bytes[1] >= 2 && bytes[1] <= 5)
        throw pickleRefusal(name);
    if (bytes.starts_with("PK\3\4") || extension == ".npz")
        return {parseNpz(bytes)};
    if (bytes.starts_with(npyMagic) || extension == ".npy") {
        std::vector<NamedArray> arrays;
        arrays.push_back(parseNpy(bytes, name));
        return {std::move(arrays)};
    }
    return parseTextArrays(bytes, name, options);
}

} // namespace attnlab
