#pragma once

#include "core/math/matrix.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace attnlab::kernels {

/// ATTNLAB_THREADS if it is set, or else the processor's, up to 8.
int threadCount();
/// How many of them are worth waking for so many multiply-adds; 1 within a task of inParallel.
int threadsFor(double work);

/// Calls task(0) to task(count − 1), and returns when all have ended. The caller works too, and waits for no
/// thread that hasn't begun, so a busy machine delays little. A task's exception ends it early and is
/// rethrown.
void inParallel(int count, const std::function<void(int)>& task, double work = INFINITY);

/// Calls work(first, count) for bands of rows that together cover them all: in parallel if that pays.
template <class Work>
void inBands(Eigen::Index rows, Eigen::Index columns, const Work& work) {
    constexpr Eigen::Index numbersPerBand = 1 << 15;
    const Eigen::Index height =
        std::max<Eigen::Index>(1, numbersPerBand / std::max<Eigen::Index>(1, columns));
    if (rows <= height)
        return work(Eigen::Index{0}, rows);
    inParallel(static_cast<int>((rows + height - 1) / height),
               [&](int band) { work(band * height, std::min(height, rows - band * height)); });
}

/// The matrix whose rows f(row of x, row to write) makes.
template <class Function>
Matrix mapRows(const View& x, const Function& f) {
    Matrix y(x.rows(), x.cols());
    inBands(x.rows(), x.cols(), [&](Eigen::Index first, Eigen::Index count) {
        for (Eigen::Index row = first; row < first + count; ++row)
            f(x.row(row), y.row(row));
    });
    return y;
}

} // namespace attnlab::kernels
