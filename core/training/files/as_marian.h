#pragma once

#include "core/training/trainer.h"

namespace attnlab {

/// A translator's weights under Marian's names. Marian's sinusoids have all the sines first, so the columns
/// of the residual stream are put in that order, which changes no score and no logit.
std::vector<Parameter> asMarian(const Trainer& trainer);

} // namespace attnlab
