#include "core/formats/arrays/items.h"

#include "core/io/unicode.h"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <bit>

namespace attnlab {
namespace {

float numberFromItem(std::string_view item, const ItemLayout& layout) {
    const std::uint64_t bits = unsignedFrom(item, layout.bigEndian);
    if (layout.kind == 'i') {
        const auto unused = 64 - 8 * item.size();
        return static_cast<float>(static_cast<std::int64_t>(bits << unused) >> unused);
    }
    if (layout.kind == 'B') // The top half of a float32.
        return std::bit_cast<float>(static_cast<std::uint32_t>(bits << 16));
    if (layout.kind != 'f')
        return static_cast<float>(bits);
    if (item.size() == 2)
        return static_cast<float>(Eigen::numext::bit_cast<Eigen::half>(static_cast<std::uint16_t>(bits)));
    if (item.size() == 4)
        return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    return narrowed(std::bit_cast<double>(bits));
}

std::string textFromItem(std::string_view item, const ItemLayout& layout) {
    std::string text;
    if (layout.kind == 'S')
        text = validUtf8(item);
    else
        for (std::size_t at = 0; at < item.size(); at += 4)
            appendCharacter(text, static_cast<char32_t>(unsignedFrom(item.substr(at, 4), layout.bigEndian)));
    text.erase(text.find_last_not_of('\0') + 1);
    return text;
}

/// The item that is `index`-th in C order.
std::string_view storedItem(std::string_view bytes, std::size_t index, const ItemLayout& layout) {
    std::size_t stored = layout.fortranOrder ? 0 : index;
    for (auto size = layout.shape.rbegin(); layout.fortranOrder && size != layout.shape.rend(); ++size) {
        stored = stored * *size + index % *size;
        index /= *size;
    }
    return bytes.substr(layout.offset + stored * layout.itemBytes, layout.itemBytes);
}

/// Looking an item of one or two bytes up is several times faster than converting it.
std::vector<float> everyNumberOf(const ItemLayout& layout) {
    std::vector<float> numbers(std::size_t{1} << 8 * layout.itemBytes);
    for (std::size_t bits = 0; bits < numbers.size(); ++bits) {
        const std::array item{static_cast<char>(bits), static_cast<char>(bits >> 8)};
        numbers[bits] = numberFromItem({item.data(), layout.itemBytes}, layout);
    }
    return numbers;
}

class StoredNumbers final : public NumberSource {
public:
    StoredNumbers(BytesPtr bytes, ItemLayout layout) : bytes_(std::move(bytes)), layout_(std::move(layout)) {}

    void read(std::size_t first, std::size_t step, std::span<float> out) const override {
        if (step == 1 && !layout_.fortranOrder)
            return readRun(layout_.offset + first * layout_.itemBytes, out);
        // Scattered numbers would cost a pass over the file for every head.
        const std::string_view all = bytes_->whole();
        for (std::size_t i = 0; i < out.size(); ++i)
            out[i] = numberFromItem(storedItem(all, first + i * step, layout_), layout_);
    }

private:
    void readRun(std::size_t offset, std::span<float> out) const {
        const std::size_t size = layout_.itemBytes;
        const bool native = layout_.bigEndian == (std::endian::native == std::endian::big);
        if (layout_.kind == 'f' && size == sizeof(float) && native)
            return bytes_->read(offset, {reinterpret_cast<char*>(out.data()), out.size_bytes()});
        constexpr std::size_t numbersAtOnce = 1 << 18;
        const bool looksUp = size <= 2 && out.size() >= numbersAtOnce;
        const std::vector<float> table = looksUp ? everyNumberOf(layout_) : std::vector<float>();
        std::string block;
        for (std::size_t done = 0; done < out.size(); done += numbersAtOnce) {
            const std::size_t count = std::min(numbersAtOnce, out.size() - done);
            block.resize(count * size);
            bytes_->read(offset + done * size, block);
            const auto* item = reinterpret_cast<const unsigned char*>(block.data());
            for (std::size_t i = 0; i < count; ++i, item += size)
                out[done + i] = looksUp ? table[size == 1 ? item[0] : item[0] | item[1] << 8]
                                        : numberFromItem({block.data() + i * size, size}, layout_);
        }
    }

    BytesPtr bytes_;
    ItemLayout layout_;
};

} // namespace

std::uint64_t unsignedFrom(std::string_view bytes, bool bigEndian) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i)
        value = value << 8 | static_cast<unsigned char>(bytes[bigEndian ? i : bytes.size() - 1 - i]);
    return value;
}

NamedArray arrayIn(const BytesPtr& bytes, const ItemLayout& layout, const std::string& name,
                   ArrayAllowance& allowance) {
    const bool isText = layout.kind == 'U' || layout.kind == 'S';
    const std::size_t count = allowance.take(layout.shape, isText);
    const std::size_t there = bytes->size() - layout.offset;
    if (count > there / layout.itemBytes)
        throw Error("%1 is cut off: an array of %2 needs %3 bytes, but only %4 are there.", name,
                    shapeText(layout.shape), count * layout.itemBytes, there);
    NamedArray array{.name = name,
                     .shape = layout.shape,
                     .whole = layout.kind == 'i' || layout.kind == 'u' || layout.kind == 'b'};
    if (!isText && count > 0)
        array.source = std::make_shared<StoredNumbers>(bytes, layout);
    const std::string_view all = isText ? bytes->whole() : "";
    for (std::size_t i = 0; isText && i < count; ++i)
        array.texts.push_back(textFromItem(storedItem(all, i, layout), layout));
    return array;
}

} // namespace attnlab
