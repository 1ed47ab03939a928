#pragma once

#include "core/model/model.h"
#include "core/trace/pass.h"

namespace attnlab {

/// The layers from an encoder's last vectors to its labels.
struct ClassifierHead {
    bool withMean = false; ///< DINOv2's reads the mean of the patches beside the class token.
    std::optional<Linear> hidden;
    Nonlinearity activation = Nonlinearity::Tanh; ///< Of `hidden`.
    Linear output;

    /// Absent unless the site is one of its projections.
    Tensor weightOf(Site site) const;
};

/// Writes the stages from Pooled to ClassProbabilities, as far as the head has them.
void classify(Pass& pass, const ClassifierHead& head, const Classes& classes, Site last);

} // namespace attnlab
