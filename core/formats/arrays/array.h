#pragma once

#include "core/error.h"

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace attnlab {

using ArrayShape = std::vector<std::size_t>;

/// An array's numbers, wherever they lie. Safe to read from several threads.
class NumberSource {
public:
    virtual ~NumberSource() = default;
    /// Every `step`-th number from `first`, counting in C order. Throws an Error if they can't be read.
    virtual void read(std::size_t first, std::size_t step, std::span<float> out) const = 0;
};

using NumbersPtr = std::shared_ptr<const NumberSource>;

NumbersPtr heldNumbers(std::vector<float> values);

/// Numbers or texts in C order: the last axis runs fastest.
struct NamedArray {
    std::string name;
    ArrayShape shape;
    std::vector<float> values;
    std::vector<std::string> texts; ///< In place of values.
    bool whole = false;             ///< Stored as integers, as token ids and masks are.
    NumbersPtr source;              ///< In place of values, for numbers that are read on demand.
};

/// An entry of a file that holds neither numbers nor texts.
struct UnreadableArray {
    std::string name;
    Message reason;
};

/// A file's arrays, and the account of how it was read.
struct FileArrays {
    std::vector<NamedArray> arrays;
    std::vector<Message> account;  ///< What was taken for labels, which lines were left out, and so on.
    std::vector<Message> warnings; ///< What a reader of the figure must know too.
    std::vector<UnreadableArray> unreadable;
};

// In one file. GPT-2's weights and scores at 1,024 tokens are 302 million numbers.
constexpr std::size_t maxArrayValues = std::size_t{1} << 29;
constexpr std::size_t maxArraysPerFile = 4096;
constexpr std::size_t maxArrayTexts = std::size_t{1} << 20;

constexpr int maxImportedTokens = 16384;
constexpr int maxImportedHeads = 16384; ///< Over all layers.

/// What is left of a file's limits while it is read.
class ArrayAllowance {
public:
    /// To be called before the array is made. Returns how many items it has, or throws an Error.
    std::size_t take(const ArrayShape& shape, bool ofTexts = false);

private:
    std::size_t arrays_ = 0;
    std::size_t values_ = 0;
    std::size_t texts_ = 0;
};

/// The product of the sizes. Throws an Error past maxArrayValues.
std::size_t valueCount(const ArrayShape& shape);
/// "12 × 5 × 5".
std::string shapeText(const ArrayShape& shape);
/// The nearest float; ±∞ past its range, where a plain cast is undefined.
float narrowed(double value);

NamedArray textArray(std::string name, std::vector<std::string> texts);

} // namespace attnlab
