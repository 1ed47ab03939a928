#include "ui/exercises/exercise.h"

namespace attnlab::exercises {

void Exercise::addSlip(const QString& hint, const QList<PreciseMatrix>& lastSteps) {
    qsizetype step = parts.size() - lastSteps.size();
    for (const PreciseMatrix& values : lastSteps)
        parts[step++].slips.append({values, hint});
}

bool areFarApart(const PreciseMatrix& a, const PreciseMatrix& b) {
    // No round number, which a difference might hit exactly, and pass on one platform alone.
    return (a - b).cwiseAbs().maxCoeff() > 3.21 * tolerance;
}

} // namespace attnlab::exercises
