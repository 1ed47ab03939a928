#pragma once

#include "core/math/matrix.h"

#include <QList>

#include <random>
#include <string_view>

namespace attnlab::exercises {

/// The same throws on every platform: the standard fixes the engine and seed_seq, but no distribution.
/// It doesn't fix the order of a call's arguments either, so throw once in a statement.
class Dice {
public:
    Dice(qint64 seed, std::string_view purpose);

    /// Both ends included.
    int between(int low, int high);
    template <class Value>
    Value oneOf(std::initializer_list<Value> values) {
        return values.begin()[between(0, static_cast<int>(values.size()) - 1)];
    }
    /// Whole numbers, with no row or column of zeros and no two rows alike.
    PreciseMatrix matrix(int rows, int columns, int low, int high);
    /// 0 … count − 1, shuffled.
    QList<int> order(int count);
    /// A row that sums to 1, in steps of 1/units. The one at `peak` is the largest, with no tie.
    PreciseMatrix shares(int count, int units, int peak);

private:
    std::mt19937_64 engine_;
};

} // namespace attnlab::exercises
