#include "core/io/tensor.h"

#include "core/error.h"

#include <bit>
#include <cstdint>
#include <cstring>
#include <mutex>

namespace attnlab {
namespace {

static_assert(std::endian::native == std::endian::little, "Safetensors are little-endian");

/// Without branches on the data, so that the compiler can convert several at a time.
float fromHalf(std::uint32_t half) {
    const std::uint32_t shifted = (half & 0x7FFF) << 13;
    const auto rebiased = std::bit_cast<std::uint32_t>(std::bit_cast<float>(shifted) * 0x1p112F);
    const std::uint32_t notFinite = (half & 0x7C00) == 0x7C00 ? 0x7F800000 : 0;
    return std::bit_cast<float>(rebiased | notFinite | (half & 0x8000) << 16);
}

std::uint32_t sixteenBitsAt(const char* bytes, Eigen::Index index) {
    std::uint16_t bits = 0;
    std::memcpy(&bits, bytes + 2 * index, 2);
    return bits;
}

void convertToFloats(const char* bytes, NumberType type, Eigen::Index first, Eigen::Index count, float* out) {
    if (type == NumberType::F32) {
        std::memcpy(out, bytes + 4 * first, 4 * count);
    } else if (type == NumberType::F16) {
        for (Eigen::Index i = 0; i < count; ++i)
            out[i] = fromHalf(sixteenBitsAt(bytes, first + i));
    } else {
        for (Eigen::Index i = 0; i < count; ++i)
            out[i] = std::bit_cast<float>(sixteenBitsAt(bytes, first + i) << 16);
    }
}

} // namespace

struct Tensor::Storage {
    std::string name;
    std::shared_ptr<const MappedFile> file;
    std::string_view bytes;
    NumberType type = NumberType::F32;
    Matrix converted;
    std::mutex converting;

    const float* floats() {
        if (type == NumberType::F32 && reinterpret_cast<std::uintptr_t>(bytes.data()) % alignof(float) == 0)
            return reinterpret_cast<const float*>(bytes.data());
        const std::scoped_lock lock(converting);
        if (converted.size() == 0) {
            converted.resize(1, std::ssize(bytes) / (type == NumberType::F32 ? 4 : 2));
            convertToFloats(bytes.data(), type, 0, converted.size(), converted.data());
            file->release(bytes);
        }
        return converted.data();
    }
};

Tensor::Tensor(std::string name, Matrix values)
    : Tensor(std::move(name), nullptr, {}, NumberType::F32, static_cast<int>(values.rows()),
             static_cast<int>(values.cols())) {
    const Matrix& kept = storage_->converted = std::move(values);
    storage_->bytes = {reinterpret_cast<const char*>(kept.data()), kept.size() * sizeof(float)};
}

Tensor::Tensor(std::string name, std::shared_ptr<const MappedFile> file, std::string_view bytes,
               NumberType type, int rows, int columns)
    : storage_(std::make_shared<Storage>()), rows_(rows), columns_(columns), rowStride_(columns) {
    storage_->name = std::move(name);
    storage_->file = std::move(file);
    storage_->bytes = bytes;
    storage_->type = type;
}

const std::string& Tensor::name() const {
    return storage_->name;
}

Tensor Tensor::transposed() const {
    Tensor result = *this;
    std::swap(result.rows_, result.columns_);
    std::swap(result.rowStride_, result.columnStride_);
    return result;
}

Tensor Tensor::middleColumns(int first, int count) const {
    Tensor result = *this;
    result.offset_ += first * columnStride_;
    result.columns_ = count;
    return result;
}

float Tensor::at(int row, int column) const {
    float value = 0;
    convertToFloats(storage_->bytes.data(), storage_->type,
                    offset_ + row * rowStride_ + column * columnStride_, 1, &value);
    return value;
}

Matrix Tensor::pickRows(std::span<const int> rows) const {
    Matrix picked(std::ssize(rows), columns_);
    for (int t = 0; t < picked.rows(); ++t) {
        if (rows[t] < 0 || rows[t] >= rows_)
            throw Error("The table %1 has %2 rows, so it has no row %3.", name(), rows_, rows[t]);
        for (int c = 0; c < columns_; ++c)
            picked(t, c) = at(rows[t], c);
    }
    return picked;
}

WeightView Tensor::view() const {
    using Stride = Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>;
    return Eigen::Map<const Matrix, Eigen::Unaligned, Stride>(storage_->floats() + offset_, rows_, columns_,
                                                              Stride(rowStride_, columnStride_));
}

Vector Tensor::vector() const {
    return storage_ ? Vector(view().row(0)) : Vector();
}

} // namespace attnlab
