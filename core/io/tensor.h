#pragma once

#include "core/io/mapped_file.h"
#include "core/math/matrix.h"

#include <memory>
#include <span>
#include <string>

namespace attnlab {

enum class NumberType { F32, F16, BF16 };

/// A learned matrix, or a vector as one row: a cheap, immutable handle on numbers that are mostly in a
/// mapped file. Safe to read from several threads.
class Tensor {
public:
    /// An absent tensor, such as the bias of a layer that has none.
    Tensor() = default;
    Tensor(std::string name, Matrix values);
    /// `bytes` lie within `file` and hold rows × columns little-endian numbers.
    Tensor(std::string name, std::shared_ptr<const MappedFile> file, std::string_view bytes, NumberType type,
           int rows, int columns);

    explicit operator bool() const { return storage_ != nullptr; }
    const std::string& name() const;
    int rows() const { return rows_; }
    int columns() const { return columns_; }

    Tensor transposed() const;
    Tensor middleColumns(int first, int count) const;

    /// These read the file directly, so a few rows of a large table cost little.
    float at(int row, int column) const;
    Matrix pickRows(std::span<const int> rows) const;

    /// All of it as floats: in place where the file allows, or else converted once and kept.
    WeightView view() const;
    /// The first row; empty for an absent tensor.
    Vector vector() const;

private:
    struct Storage;

    std::shared_ptr<Storage> storage_;
    int rows_ = 0;
    int columns_ = 0;
    Eigen::Index offset_ = 0;
    Eigen::Index rowStride_ = 0;
    Eigen::Index columnStride_ = 1;
};

} // namespace attnlab
