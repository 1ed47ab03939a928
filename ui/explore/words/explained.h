#pragma once

#include "core/model/attribution/prediction.h"
#include "core/model/model_trace.h"
#include "ui/explore/subject.h"

namespace attnlab::explore {

/// The prediction that the Words view explains, and the tokens that it is shared among.
struct Explained {
    std::shared_ptr<const ModelTrace> trace;
    Cell cell;
    Inputs inputs;
    QString name;       ///< Of the predicted token or class.
    QStringList labels; ///< Of the inputs.
};

/// Adds the controls that choose it. Throws Unavailable if the run predicts nothing, or not what was typed.
Explained chosenPrediction(Page& page, const Subject& subject);

constexpr double candidateLineHeight = 40;
/// The likeliest tokens or classes, to choose from, and the chosen one's logit.
void drawCandidateLine(Page& page, QRectF line, const Explained& explained);
/// The scene's pin, if it is on one of that line's numbers.
std::optional<Pin> pinnedCandidate(const Page& page, const Explained& explained);

} // namespace attnlab::explore
