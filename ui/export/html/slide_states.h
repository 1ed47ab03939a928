#pragma once

#include "ui/export/html/dimensions.h"

#include <QByteArray>

namespace attnlab::html {

/// Every state that a reader can bring a slide into. web/types.d.ts describes the data.
struct SlideStates {
    QList<Dimension> dimensions;
    int offered = 0;      ///< How many of the dimensions fit. The others stay as prepared.
    QByteArray data;      ///< Deflated, in base64.
    QJsonObject prepared; ///< The State that the slide opens in.
    bool lacksArithmetic = false;
};

/// Adds one dimension after another, in all combinations, while the data stays within `mostBytes`.
/// The prepared state and the answer are there whatever they take.
SlideStates statesOf(const Slide& slide, const StateMaker& make, qsizetype mostBytes);

} // namespace attnlab::html
