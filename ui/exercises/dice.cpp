#include "ui/exercises/dice.h"

#include <numeric>
#include <vector>

namespace attnlab::exercises {
namespace {

bool isDull(const PreciseMatrix& values) {
    for (int i = 0; i < values.rows(); ++i)
        for (int j = 0; j < i; ++j)
            if (values.row(i) == values.row(j))
                return true;
    const auto zeros = values.array() == 0;
    return zeros.rowwise().all().any() || (values.rows() > 1 && zeros.colwise().all().any());
}

} // namespace

Dice::Dice(qint64 seed, std::string_view purpose) {
    std::vector<quint32> words{static_cast<quint32>(seed), static_cast<quint32>(seed >> 32)};
    words.insert(words.end(), purpose.begin(), purpose.end());
    std::seed_seq sequence(words.begin(), words.end());
    engine_.seed(sequence);
}

int Dice::between(int low, int high) {
    return low + static_cast<int>(engine_() % static_cast<quint64>(high - low + 1));
}

PreciseMatrix Dice::matrix(int rows, int columns, int low, int high) {
    PreciseMatrix values(rows, columns);
    do {
        for (Eigen::Index i = 0; i < values.size(); ++i)
            values(i) = between(low, high);
    } while (isDull(values));
    return values;
}

QList<int> Dice::order(int count) {
    QList<int> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    for (int i = count - 1; i > 0; --i)
        indices.swapItemsAt(i, between(0, i));
    return indices;
}

PreciseMatrix Dice::shares(int count, int units, int peak) {
    PreciseMatrix row(1, count);
    do {
        row.setOnes();
        for (int left = units - count; left > 0; --left) {
            const int face = between(0, count + 1); // The peak has three faces.
            ++row(face < count ? face : peak);
        }
    } while ((row.array() >= row(peak)).count() > 1);
    return row.unaryExpr([units](double share) { return share / units; });
}

} // namespace attnlab::exercises
