#include "core/io/arrays/npy.h"

#include "core/io/arrays/zip.h"
#include "core/text/unicode.h"

#include <Eigen/Core>
#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdint>

namespace attnlab {
namespace {

struct NpyHeader {
    char kind = 'f';
    std::size_t itemBytes = 0;
    bool bigEndian = false;
    bool fortranOrder = false;
    ArrayShape shape;
};

std::uint64_t unsignedFrom(std::string_view bytes, bool bigEndian) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i)
        value = value << 8 | static_cast<unsigned char>(bytes[bigEndian ? i : bytes.size() - 1 - i]);
    return value;
}

void appendLittleEndian(std::string& bytes, std::uint64_t value, int size) {
    for (int i = 0; i < size; ++i)
        bytes += static_cast<char>(value >> 8 * i);
}

Error damagedNpy(const std::string& name) {
    return Error("%1 is not a NumPy array, or its header is damaged.", name);
}

/// What follows a key in the header, which is a Python dict literal.
std::string_view headerField(std::string_view header, std::string_view key, const std::string& name) {
    const auto start =
        header.find_first_not_of("'\": ", std::min(header.find(key), header.size()) + key.size());
    if (start == std::string_view::npos)
        throw damagedNpy(name);
    return header.substr(start);
}

ArrayShape shapeFromTuple(std::string_view tuple, const std::string& name) {
    constexpr std::size_t mostAxes = 64;
    ArrayShape shape;
    for (std::size_t at = 0; shape.size() <= mostAxes;) {
        at = tuple.find_first_not_of("(, L", at);
        if (at == std::string_view::npos)
            break;
        if (tuple[at] == ')')
            return shape;
        const auto [end, fault] =
            std::from_chars(&tuple[at], tuple.data() + tuple.size(), shape.emplace_back());
        if (fault != std::errc{})
            break;
        at = static_cast<std::size_t>(end - tuple.data());
    }
    throw damagedNpy(name);
}

bool isReadableType(char kind, std::size_t size) {
    if (kind == 'U' || kind == 'S')
        return size > 0;
    const bool numeric = kind == 'i' || kind == 'u' || kind == 'b' || (kind == 'f' && size > 1);
    return numeric && size <= 8 && std::has_single_bit(size);
}

NpyHeader headerOfType(std::string_view type, const std::string& name) {
    if (type.size() >= 2 && type[1] == 'O')
        throw pickleRefusal(name);
    std::uint32_t size = 0;
    if (type.size() > 2)
        std::from_chars(&type[2], type.data() + type.size(), size);
    if (size == 0 || !isReadableType(type[1], size))
        throw Error("%1 holds values of type %2. Save it with array.astype(\"float32\").", name,
                    excerptOf(type));
    return {.kind = type[1],
            .itemBytes = type[1] == 'U' ? std::size_t{4} * size : size,
            .bigEndian = type[0] == '>'};
}

NpyHeader parseNpyHeader(std::string_view text, const std::string& name) {
    const std::string_view type = headerField(text, "descr", name);
    NpyHeader header =
        headerOfType(type.starts_with('[') ? "record" : type.substr(0, type.find_first_of("'\"")), name);
    header.fortranOrder = headerField(text, "fortran_order", name).starts_with("True");
    header.shape = shapeFromTuple(headerField(text, "shape", name), name);
    return header;
}

float numberFromItem(std::string_view item, const NpyHeader& header) {
    const std::uint64_t bits = unsignedFrom(item, header.bigEndian);
    if (header.kind == 'i') {
        const auto unused = 64 - 8 * item.size();
        return static_cast<float>(static_cast<std::int64_t>(bits << unused) >> unused);
    }
    if (header.kind != 'f')
        return static_cast<float>(bits);
    if (item.size() == 2)
        return static_cast<float>(Eigen::numext::bit_cast<Eigen::half>(static_cast<std::uint16_t>(bits)));
    if (item.size() == 4)
        return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    return narrowed(std::bit_cast<double>(bits));
}

std::string textFromItem(std::string_view item, const NpyHeader& header) {
    std::string text;
    if (header.kind == 'S')
        text = validUtf8(item);
    else
        for (std::size_t at = 0; at < item.size(); at += 4)
            appendCharacter(text, static_cast<char32_t>(unsignedFrom(item.substr(at, 4), header.bigEndian)));
    text.erase(text.find_last_not_of('\0') + 1);
    return text;
}

/// Where the item that is `index`-th in C order is stored.
std::size_t storedIndex(std::size_t index, const NpyHeader& header) {
    if (!header.fortranOrder)
        return index;
    std::size_t stored = 0;
    for (auto size = header.shape.rbegin(); size != header.shape.rend(); ++size) {
        stored = stored * *size + index % *size;
        index /= *size;
    }
    return stored;
}

NamedArray arrayOfItems(std::string_view bytes, const NpyHeader& header, const std::string& name,
                        ArrayAllowance& allowance) {
    const bool isText = header.kind == 'U' || header.kind == 'S';
    const std::size_t count = allowance.take(header.shape, isText);
    if (count > bytes.size() / header.itemBytes)
        throw Error("%1 is cut off: an array of %2 needs %3 bytes, but only %4 are there.", name,
                    shapeText(header.shape), count * header.itemBytes, bytes.size());
    NamedArray array{.name = name, .shape = header.shape, .whole = !isText && header.kind != 'f'};
    array.values.reserve(isText ? 0 : count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto item = bytes.substr(storedIndex(i, header) * header.itemBytes, header.itemBytes);
        if (isText)
            array.texts.push_back(textFromItem(item, header));
        else
            array.values.push_back(numberFromItem(item, header));
    }
    return array;
}

NamedArray arrayOfNpy(std::string_view bytes, const std::string& name, ArrayAllowance& allowance) {
    constexpr std::size_t lengthAt = npyMagic.size() + 2;
    if (!bytes.starts_with(npyMagic) || bytes.size() < lengthAt + 4)
        throw damagedNpy(name);
    const std::size_t lengthBytes = bytes[npyMagic.size()] == 1 ? 2 : 4;
    const std::size_t length = unsignedFrom(bytes.substr(lengthAt, lengthBytes), false);
    bytes.remove_prefix(lengthAt + lengthBytes);
    if (length > bytes.size())
        throw damagedNpy(name);
    return arrayOfItems(bytes.substr(length), parseNpyHeader(bytes.substr(0, length), name), name, allowance);
}

std::string npyPreamble(const std::string& type, const ArrayShape& shape) {
    std::string header = "{'descr': '" + type + "', 'fortran_order': False, 'shape': (";
    for (const std::size_t size : shape)
        header += std::to_string(size) + ", ";
    header += "), }";
    // The format pads its header so that the data is aligned.
    constexpr std::size_t alignment = 64;
    header.append(alignment - 1 - (npyMagic.size() + 4 + header.size()) % alignment, ' ') += '\n';
    std::string bytes(npyMagic);
    appendLittleEndian(bytes, 1, 2);
    appendLittleEndian(bytes, header.size(), 2);
    return bytes + header;
}

std::string textsToNpy(const NamedArray& array) {
    std::vector<std::u32string> texts;
    std::size_t width = 1;
    for (std::string_view text : array.texts) {
        for (texts.emplace_back(); !text.empty(); text.remove_prefix(firstCharacter(text).length))
            texts.back() += firstCharacter(text).code;
        width = std::max(width, texts.back().size());
    }
    std::string bytes = npyPreamble("<U" + std::to_string(width), array.shape);
    bytes.reserve(4 * valueCount({texts.size(), width}));
    for (const std::u32string& text : texts)
        for (std::size_t i = 0; i < width; ++i)
            appendLittleEndian(bytes, i < text.size() ? text[i] : 0, 4);
    return bytes;
}

} // namespace

Error pickleRefusal(const std::string& name) {
    return Error("%1 is pickled, and opening a pickle can run any code. Save plain numbers instead: "
                 "numpy.save(\"attention.npy\", torch.stack(attentions).detach().float().cpu().numpy())",
                 name);
}

NamedArray parseNpy(std::string_view bytes, const std::string& name) {
    ArrayAllowance allowance;
    return arrayOfNpy(bytes, name, allowance);
}

NamedArray arrayOfBytes(const std::string& name, std::string_view type, ArrayShape shape,
                        std::string_view bytes) {
    NpyHeader header = headerOfType(type, name);
    header.shape = std::move(shape);
    ArrayAllowance allowance;
    return arrayOfItems(bytes, header, name, allowance);
}

std::vector<NamedArray> parseNpz(std::string_view bytes) {
    std::vector<NamedArray> arrays;
    ArrayAllowance allowance;
    for (ZipEntry& entry : zipEntries(bytes)) {
        if (entry.name.ends_with(".pkl"))
            throw pickleRefusal(entry.name);
        if (entry.name == "[Content_Types].xml" || entry.name == "mimetype")
            throw Error("This is an office document. Save the table as CSV, or copy and paste its cells.");
        if (!entry.content.starts_with(npyMagic) && !entry.name.ends_with(".npy"))
            continue;
        const std::string content = std::move(entry.content);
        arrays.push_back(arrayOfNpy(content, entry.name.substr(0, entry.name.rfind(".npy")), allowance));
    }
    return arrays;
}

std::string toNpy(const NamedArray& array) {
    if (!array.texts.empty())
        return textsToNpy(array);
    std::string bytes = npyPreamble(array.whole ? "<i8" : "<f4", array.shape);
    bytes.reserve(bytes.size() + 4 * array.values.size());
    for (const float value : array.values) {
        if (array.whole)
            appendLittleEndian(bytes, static_cast<std::uint64_t>(std::llround(value)), 8);
        else
            appendLittleEndian(bytes, std::bit_cast<std::uint32_t>(value), 4);
    }
    return bytes;
}

std::string toNpz(const std::vector<NamedArray>& arrays) {
    std::vector<ZipEntry> entries;
    for (const NamedArray& array : arrays)
        entries.push_back({array.name + ".npy", toNpy(array)});
    return zipArchive(entries);
}

} // namespace attnlab
