#pragma once

#include "core/trace/analysis.h"

namespace attnlab {

/// HeadStatistics before the division, so that those of some rows can be added to those of others.
class HeadSums {
public:
    /// `weights` are a head's rows from `firstRow` on, with every key that has any weight.
    void add(const View& weights, int firstRow = 0);
    HeadSums& operator+=(const HeadSums& other);
    HeadStatistics statistics() const;

private:
    struct Mean {
        double sum = 0;
        int count = 0;

        /// Leaves out a missing number.
        void add(double value);
        double value() const;
    };

    int rows_ = 0;
    Mean nats_, previousToken_, self_, firstToken_;
};

} // namespace attnlab
