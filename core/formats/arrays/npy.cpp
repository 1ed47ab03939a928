#include "core/formats/arrays/npy.h"

#include "core/formats/arrays/items.h"
#include "core/formats/arrays/zip.h"
#include "core/io/unicode.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <utility>

namespace attnlab {
namespace {

/// A sound array of something other than numbers or texts.
struct UnreadableType : Error {
    explicit UnreadableType(const Error& reason) : Error(reason.message()) {}
};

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

ItemLayout headerOfType(std::string_view type, const std::string& name) {
    if (type.size() >= 2 && type[1] == 'O')
        throw UnreadableType(pickleRefusal(name));
    std::uint32_t size = 0;
    if (type.size() > 2)
        std::from_chars(&type[2], type.data() + type.size(), size);
    if (size == 0 || !isReadableType(type[1], size))
        throw UnreadableType(typeRefusal(name, type));
    return {.kind = type[1],
            .itemBytes = type[1] == 'U' ? std::size_t{4} * size : size,
            .bigEndian = type[0] == '>'};
}

ItemLayout parseNpyHeader(std::string_view text, const std::string& name) {
    const std::string_view type = headerField(text, "descr", name);
    ItemLayout header =
        headerOfType(type.starts_with('[') ? "record" : type.substr(0, type.find_first_of("'\"")), name);
    header.fortranOrder = headerField(text, "fortran_order", name).starts_with("True");
    header.shape = shapeFromTuple(headerField(text, "shape", name), name);
    return header;
}

NamedArray arrayOfNpy(const BytesPtr& bytes, const std::string& name, ArrayAllowance& allowance) {
    constexpr std::size_t lengthAt = npyMagic.size() + 2;
    const std::string start = bytes->start(lengthAt + 4);
    if (!start.starts_with(npyMagic) || start.size() < lengthAt + 4)
        throw damagedNpy(name);
    const std::size_t lengthBytes = start[npyMagic.size()] == 1 ? 2 : 4;
    const std::size_t headerAt = lengthAt + lengthBytes;
    const std::size_t dataAt = headerAt + unsignedFrom(start.substr(lengthAt, lengthBytes), false);
    if (dataAt > bytes->size())
        throw damagedNpy(name);
    ItemLayout layout = parseNpyHeader(bytes->start(dataAt).substr(headerAt), name);
    layout.offset = dataAt;
    return arrayIn(bytes, layout, name, allowance);
}

NamedArray withValues(NamedArray array) {
    if (const NumbersPtr source = std::exchange(array.source, nullptr)) {
        array.values.resize(valueCount(array.shape));
        source->read(0, 1, array.values);
    }
    return array;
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

Error typeRefusal(const std::string& name, std::string_view type) {
    return Error("%1 holds values of type %2. Save it with array.astype(\"float32\").", name,
                 excerptOf(type));
}

Error officeRefusal() {
    return Error("This is an office document. Save the table as CSV, or copy and paste its cells.");
}

NamedArray npyArray(const BytesPtr& bytes, const std::string& name) {
    ArrayAllowance allowance;
    return arrayOfNpy(bytes, name, allowance);
}

FileArrays npzArrays(const BytesPtr& bytes) {
    FileArrays file;
    ArrayAllowance allowance;
    for (const ZipMember& member : zipMembers(bytes)) {
        if (member.name == "[Content_Types].xml" || member.name == "mimetype")
            throw officeRefusal();
        const std::string name = member.name.substr(0, member.name.rfind(".npy"));
        try {
            if (member.name.ends_with(".pkl"))
                throw UnreadableType(pickleRefusal(member.name));
            if (member.name.ends_with(".npy") || member.bytes->start(npyMagic.size()) == npyMagic)
                file.arrays.push_back(arrayOfNpy(member.bytes, name, allowance));
        } catch (const UnreadableType& refusal) {
            file.unreadable.push_back({name, refusal.message()});
        }
    }
    return file;
}

NamedArray parseNpy(std::string_view bytes, const std::string& name) {
    return withValues(npyArray(heldBytes(std::string(bytes)), name));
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
