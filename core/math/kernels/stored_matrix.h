#pragma once

#include <cstddef>

namespace attnlab {

enum class NumberType { F32, F16, BF16 };

constexpr std::ptrdiff_t bytesOf(NumberType type) {
    return type == NumberType::F32 ? 4 : 2;
}

/// A matrix as a file holds it: little-endian numbers of any of these types, at any address.
struct StoredMatrix {
    const char* bytes = nullptr;
    NumberType type = NumberType::F32;
    int rows = 0;
    int columns = 0;
    bool byColumns = false;    ///< A line of neighbouring numbers is a column, not a row.
    std::ptrdiff_t stride = 0; ///< The numbers from the start of one line to that of the next.

    int lines() const { return byColumns ? columns : rows; }
    int lineLength() const { return byColumns ? rows : columns; }
    const char* line(int index) const { return bytes + index * stride * bytesOf(type); }
    const char* address(int row, int column) const {
        return line(byColumns ? column : row) + (byColumns ? row : column) * bytesOf(type);
    }

    StoredMatrix transposed() const { return {bytes, type, columns, rows, !byColumns, stride}; }
    StoredMatrix middleColumns(int first, int count) const {
        return {address(0, first), type, rows, count, byColumns, stride};
    }
    StoredMatrix middleRows(int first, int count) const {
        return transposed().middleColumns(first, count).transposed();
    }

    float at(int row, int column) const;
};

} // namespace attnlab
