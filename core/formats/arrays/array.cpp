#include "core/formats/arrays/array.h"

#include "core/error.h"

#include <cmath>
#include <limits>

namespace attnlab {
namespace {

class HeldNumbers final : public NumberSource {
public:
    explicit HeldNumbers(std::vector<float> values) : values_(std::move(values)) {}

    void read(std::size_t first, std::size_t step, std::span<float> out) const override {
        for (std::size_t i = 0; i < out.size(); ++i)
            out[i] = values_[first + i * step];
    }

private:
    std::vector<float> values_;
};

} // namespace

NumbersPtr heldNumbers(std::vector<float> values) {
    return std::make_shared<HeldNumbers>(std::move(values));
}

std::size_t ArrayAllowance::take(const ArrayShape& shape, bool ofTexts) {
    const std::size_t count = valueCount(shape);
    (ofTexts ? texts_ : values_) += count;
    if (++arrays_ > maxArraysPerFile)
        throw Error("The file has more than the limit of %1 arrays.", maxArraysPerFile);
    if (texts_ > maxArrayTexts)
        throw Error("The file has more than the limit of %1 texts.", maxArrayTexts);
    if (values_ > maxArrayValues)
        throw Error("The file has more than the limit of %1 numbers. Save fewer layers or tokens.",
                    maxArrayValues);
    return count;
}

std::size_t valueCount(const ArrayShape& shape) {
    std::size_t count = 1;
    for (const std::size_t size : shape) {
        if (size > maxArrayValues || (size != 0 && count > maxArrayValues / size))
            throw Error("An array of %1 is too large: the limit is %2 numbers. Save fewer layers or tokens.",
                        shapeText(shape), maxArrayValues);
        count *= size;
    }
    return count;
}

std::string shapeText(const ArrayShape& shape) {
    std::string text;
    for (const std::size_t size : shape)
        text += (text.empty() ? "" : " × ") + std::to_string(size);
    return text.empty() ? "1" : text;
}

float narrowed(double value) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    if (std::abs(value) > std::numeric_limits<float>::max())
        return value < 0 ? -infinity : infinity;
    return static_cast<float>(value);
}

NamedArray textArray(std::string name, std::vector<std::string> texts) {
    const std::size_t count = texts.size();
    return {.name = std::move(name), .shape = {count}, .texts = std::move(texts)};
}

} // namespace attnlab
