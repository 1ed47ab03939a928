#pragma once

#include "core/io/mapped_file.h"
#include "core/math/kernels/stored_matrix.h"
#include "core/math/matrix.h"

#include <memory>
#include <span>
#include <string>

namespace attnlab {

/// A learned matrix, or a vector as one row: a cheap, immutable handle on numbers that are mostly in a
/// mapped file. Safe to read from several threads. Reading throws an Error once that file has changed.
class Tensor {
public:
    /// An absent tensor, such as the bias of a layer that has none.
    Tensor() = default;
    Tensor(std::string name, Matrix values);
    /// `bytes` lie within `file` and hold rows × columns little-endian numbers. Without either, it is
    /// only a shape.
    Tensor(std::string name, std::shared_ptr<const MappedFile> file, std::string_view bytes, NumberType type,
           int rows, int columns);

    explicit operator bool() const { return owner_ != nullptr; }
    const std::string& name() const;
    int rows() const { return stored_.rows; }
    int columns() const { return stored_.columns; }

    Tensor transposed() const;
    Tensor middleColumns(int first, int count) const;

    /// Where the numbers lie. Products read them from there, so a model is never copied.
    /// Whoever does so calls requireUnchanged() afterwards.
    const StoredMatrix& stored() const { return stored_; }
    void requireUnchanged() const;
    float at(int row, int column) const;
    Matrix pickRows(std::span<const int> rows) const;
    /// A copy of it all, as floats.
    Matrix matrix() const;
    /// The same for one row; empty for an absent tensor.
    Vector vector() const;

private:
    struct Owner;

    std::shared_ptr<const Owner> owner_;
    StoredMatrix stored_;
};

} // namespace attnlab
