#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace attnlab {

using ArrayShape = std::vector<std::size_t>;

/// Numbers or texts in C order: the last axis runs fastest.
struct NamedArray {
    std::string name;
    ArrayShape shape;
    std::vector<float> values;
    std::vector<std::string> texts; ///< In place of values.
    bool whole = false;             ///< Stored as integers, as token ids and masks are.
};

/// The most numbers in one file: 1 GiB as floats. GPT-2's 144 heads at 1,024 tokens are 151 million.
constexpr std::size_t maxArrayValues = std::size_t{1} << 28;
constexpr std::size_t maxArrayFileBytes = std::size_t{2} << 30;
constexpr std::size_t maxArrayTextBytes = std::size_t{256} << 20;
constexpr std::size_t maxArraysPerFile = 4096;
constexpr std::size_t maxArrayTexts = std::size_t{1} << 20;

/// The product of the sizes. Throws an Error past maxArrayValues.
std::size_t valueCount(const ArrayShape& shape);
/// "12 × 5 × 5".
std::string shapeText(const ArrayShape& shape);
/// The nearest float; ±∞ past its range, where a plain cast is undefined.
float narrowed(double value);

NamedArray textArray(std::string name, std::vector<std::string> texts);

} // namespace attnlab
