#include "core/math/kernels/blas.h"

#include <algorithm>
#include <cstdint>

#ifdef _WIN32
#define NOMINMAX
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace attnlab::kernels {
namespace {

using Gemm = void (*)(int, int, int, int, int, int, float, const float*, int, const float*, int, float,
                      float*, int);

void* blasFunction(const char* name) {
#ifdef _WIN32
    for (const char* file : {"libopenblas.dll", "openblas.dll"})
        if (const HMODULE library = LoadLibraryA(file))
            return reinterpret_cast<void*>(GetProcAddress(library, name));
#else
    for (const char* file : {"libopenblas.so.0", "libopenblas.0.dylib",
                             "/System/Library/Frameworks/Accelerate.framework/Accelerate"})
        if (void* library = dlopen(file, RTLD_LAZY | RTLD_LOCAL))
            return dlsym(library, name);
#endif
    return nullptr;
}

Gemm blasGemm() {
    static const Gemm gemm = [] {
        // Its own threads would spin between products, on the cores that ours need.
        if (void* setThreads = blasFunction("openblas_set_num_threads"))
            reinterpret_cast<void (*)(int)>(setThreads)(1);
        return reinterpret_cast<Gemm>(blasFunction("cblas_sgemm"));
    }();
    return gemm;
}

} // namespace

bool hasBlas() {
    return blasGemm() != nullptr;
}

void addProductByBlas(RowsOf<const float> A, const StoredMatrix& B, RowsOf<float> C) {
    enum : int { rowMajor = 101, asIs = 111, transposed = 112 };
    const auto multiply = [&](int row, int column, const StoredMatrix& part, const void* numbers,
                              std::ptrdiff_t stride) {
        blasGemm()(rowMajor, asIs, B.byColumns ? transposed : asIs, A.count, part.columns, part.rows, 1,
                   A.first + row, static_cast<int>(A.stride), static_cast<const float*>(numbers),
                   static_cast<int>(stride), 1, C.first + column, static_cast<int>(C.stride));
    };
    if (B.type == NumberType::F32 && reinterpret_cast<std::uintptr_t>(B.bytes) % alignof(float) == 0)
        return multiply(0, 0, B, B.bytes, B.stride);

    // Converting a block at a time, in the cache, costs less than keeping a copy of the whole model.
    constexpr int height = 256;
    constexpr int width = 768;
    thread_local std::vector<float> block(static_cast<std::size_t>(height) * width);
    for (int row = 0; row < B.rows; row += height) {
        const StoredMatrix band = B.middleRows(row, std::min(height, B.rows - row));
        for (int column = 0; column < B.columns; column += width) {
            const StoredMatrix part = band.middleColumns(column, std::min(width, B.columns - column));
            routines().unpack(part, block.data());
            multiply(row, column, part, block.data(), part.lineLength());
        }
    }
}

} // namespace attnlab::kernels
