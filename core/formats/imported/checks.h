#pragma once

#include "core/formats/imported/run.h"

namespace attnlab {

/// Sets `causal` and `mayBeScores` from the numbers: all of a small stack, and the first rows of a large one.
void recognise(ImportedStack& stack);

/// Whether the weights above the diagonal are all 0 or missing.
bool isLowerTriangle(const Matrix& weights);

/// The highest of the finite scores, such as −10⁹, that are so far below the rest that they must be a mask.
std::optional<float> finiteMaskIn(const Matrix& scores);

/// What is odd about some heads' weights.
struct WeightsTally {
    long rows = 0;
    long rowsOff = 0; ///< Those that don't sum to 1.
    long columnsOff = 0;
    long missing = 0;
    long negative = 0;
    double furthestSum = 1;

    void add(const Matrix& weights);
    bool keysSeemFirst() const { return rowsOff > 0 && columnsOff == 0 && negative == 0; }
};

} // namespace attnlab
