#include "core/math/tensor.h"

#include "core/error.h"
#include "core/math/kernels/simd/routines.h"

namespace attnlab {

struct Tensor::Owner {
    std::string name;
    std::shared_ptr<const MappedFile> file;
    Matrix values; ///< In place of a file.
};

Tensor::Tensor(std::string name, Matrix values)
    : owner_(std::make_shared<Owner>(Owner{std::move(name), nullptr, std::move(values)})),
      stored_{.bytes = reinterpret_cast<const char*>(owner_->values.data()),
              .rows = static_cast<int>(owner_->values.rows()),
              .columns = static_cast<int>(owner_->values.cols()),
              .stride = owner_->values.cols()} {}

Tensor::Tensor(std::string name, std::shared_ptr<const MappedFile> file, std::string_view bytes,
               NumberType type, int rows, int columns)
    : owner_(std::make_shared<Owner>(Owner{std::move(name), std::move(file)})), stored_{.bytes = bytes.data(),
                                                                                        .type = type,
                                                                                        .rows = rows,
                                                                                        .columns = columns,
                                                                                        .stride = columns} {}

const std::string& Tensor::name() const {
    return owner_->name;
}

Tensor Tensor::transposed() const {
    Tensor result = *this;
    result.stored_ = stored_.transposed();
    return result;
}

Tensor Tensor::middleColumns(int first, int count) const {
    Tensor result = *this;
    result.stored_ = stored_.middleColumns(stored_.bytes == nullptr ? 0 : first, count);
    return result;
}

void Tensor::requireUnchanged() const {
    if (owner_ && owner_->file)
        owner_->file->requireUnchanged();
}

float Tensor::at(int row, int column) const {
    const float number = stored_.at(row, column);
    requireUnchanged();
    return number;
}

Matrix Tensor::pickRows(std::span<const int> rows) const {
    Matrix picked(std::ssize(rows), columns());
    for (int t = 0; t < picked.rows(); ++t) {
        if (rows[t] < 0 || rows[t] >= stored_.rows)
            throw Error("The table %1 has %2 rows, so it has no row %3.", name(), stored_.rows, rows[t]);
        kernels::routines().unpack(stored_.middleRows(rows[t], 1), picked.row(t).data());
    }
    requireUnchanged();
    return picked;
}

Matrix Tensor::matrix() const {
    Matrix lines(stored_.lines(), stored_.lineLength());
    kernels::routines().unpack(stored_, lines.data());
    requireUnchanged();
    if (stored_.byColumns)
        return lines.transpose();
    return lines;
}

Vector Tensor::vector() const {
    Vector numbers(static_cast<Eigen::Index>(rows()) * columns());
    kernels::routines().unpack(stored_, numbers.data());
    requireUnchanged();
    return numbers;
}

} // namespace attnlab
