#pragma once

// One prediction of the partly trained model: its loss, and one parameter's step downhill.

#include "ui/lessons/training/reversing.h"

namespace attnlab::lessons::training {

struct Prediction {
    TracePtr trace;
    int row = 0;
    Token right;

    double probability() const;
    double loss() const;
    /// The likeliest tokens, and the right one in `colour`.
    std::vector<RankedBar> bars(Page& page, int count, const QColor& colour) const;
};

/// Of the answer's digit at `place`, given the right ones before it.
Prediction predictionOf(const Page& page, const Reversing& reversing, int step, int place);
/// The place whose right digit the partly trained model gives about a quarter.
int unsurePlace(const Page& page, const Reversing& reversing);

/// The loss of that prediction against its steepest parameter, with all others held.
struct Descent {
    QString parameter; ///< As a checkpoint names it.
    double gradient = 0;
    QPointF before; ///< The parameter and the loss.
    QPointF after;
    QList<QPointF> slice;

    std::size_t bytes() const { return slice.size() * sizeof(QPointF); }
};

Descent descentOf(const Page& page, const Reversing& reversing, double rate);
/// The slope at the first dot, and the step to the second.
void drawDescent(Plane& plane, const Descent& descent);

inline QColor rightColour(const Theme& theme) {
    return accent(theme, 4);
}

} // namespace attnlab::lessons::training
