#include "core/math/pooling.h"

#include "core/math/kernels/simd/routines.h"
#include "core/math/kernels/threads.h"

#include <cmath>
#include <vector>

namespace attnlab {

Matrix maxPooled(const View& values, Eigen::Index rows, Eigen::Index columns) {
    Matrix pooled(std::min(rows, values.rows()), std::min(columns, values.cols()));
    if (pooled.size() == values.size())
        return values;
    std::vector<Eigen::Index> starts;
    for (Eigen::Index x = 0; x <= pooled.cols(); ++x)
        starts.push_back(blockStart(x, pooled.cols(), values.cols()));

    const auto poolRow = [&](Eigen::Index y, Vector& largest) {
        const Eigen::Index top = blockStart(y, pooled.rows(), values.rows());
        largest.setConstant(NAN);
        for (Eigen::Index row = top; row < blockStart(y + 1, pooled.rows(), values.rows()); ++row)
            kernels::routines().keepLarger(largest.data(), values.row(row).data(), largest.size());
        for (Eigen::Index x = 0; x < pooled.cols(); ++x) {
            float high = -INFINITY;
            float low = INFINITY;
            for (Eigen::Index column = starts[x]; column < starts[x + 1]; ++column) {
                high = std::max(high, largest(column)); // These pass over NaN.
                low = std::min(low, largest(column));
            }
            pooled(y, x) = high < low ? values(top, starts[x]) : high >= -low ? high : low;
        }
    };
    kernels::inBands(pooled.rows(), values.size() / pooled.rows(),
                     [&](Eigen::Index first, Eigen::Index count) {
                         Vector largest(values.cols());
                         for (Eigen::Index y = first; y < first + count; ++y)
                             poolRow(y, largest);
                     });
    return pooled;
}

} // namespace attnlab
