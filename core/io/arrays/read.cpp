#include "core/io/arrays/read.h"

#include "core/io/arrays/encoding.h"
#include "core/io/arrays/json_arrays.h"
#include "core/io/arrays/npy.h"
#include "core/io/arrays/table.h"
#include "core/io/files.h"
#include "core/io/safetensors.h"

#include <algorithm>
#include <bit>

namespace attnlab {
namespace {

std::vector<NamedArray> arraysOfTable(NumberTable table) {
    NamedArray numbers{.name = "attention",
                       .shape = {static_cast<std::size_t>(table.values.rows()),
                                 static_cast<std::size_t>(table.values.cols())}};
    std::transform(table.values.data(), table.values.data() + table.values.size(),
                   std::back_inserter(numbers.values), narrowed);
    std::vector<NamedArray> arrays;
    arrays.push_back(std::move(numbers));
    if (!table.rowLabels.empty())
        arrays.push_back(textArray("queries", std::move(table.rowLabels)));
    if (!table.columnLabels.empty())
        arrays.push_back(textArray("keys", std::move(table.columnLabels)));
    return arrays;
}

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

std::vector<NamedArray> readArrays(const std::filesystem::path& path) {
    const std::string extension = lowerExtension(path);
    if (extension == ".safetensors")
        return arraysOfSafetensors(path);
    const std::string name = pathText(path.filename());
    const bool binary = extension == ".npy" || extension == ".npz";
    const std::string bytes = readFile(path, binary ? maxFileBytes : maxTextFileBytes);
    if (bytes.size() > 1 && bytes[0] == '\x80' && bytes[1] >= 2 && bytes[1] <= 5)
        throw pickleRefusal(name);
    if (bytes.starts_with("PK\3\4") || extension == ".npz")
        return parseNpz(bytes);
    if (bytes.starts_with(npyMagic) || extension == ".npy") {
        std::vector<NamedArray> arrays;
        arrays.push_back(parseNpy(bytes, name));
        return arrays;
    }
    const std::string text = decodedText(bytes);
    if (extension == ".json" || text.starts_with("{\"") || text.starts_with("{\n"))
        return parseJsonArrays(text, name);
    return arraysOfTable(parseTable(text));
}

std::vector<std::string> readTokens(const std::filesystem::path& path) {
    const std::string text = decodedText(readFile(path, maxTextFileBytes));
    std::vector<std::string> tokens;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
        if (tokens.size() == maxArrayTexts)
            throw Error("%1 has more than the limit of %2 tokens.", pathText(path), maxArrayTexts);
        std::string& token = tokens.emplace_back(text, start, end - start);
        token.erase(token.find_last_not_of(" \t") + 1); // A leading space can be part of a token.
        start = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
    }
    if (std::ranges::all_of(tokens, &std::string::empty))
        throw Error("%1 has no tokens. Write one token a line.", pathText(path));
    return tokens;
}

} // namespace attnlab
