#pragma once

#include "core/model/model.h"
#include "ui/scene/sources.h"

namespace attnlab {

/// Why a step can't show this model, as the end of a sentence: "has no decoder". Empty if it can.
QString misfitOf(const ModelInfo& model, CheckpointUse use);

} // namespace attnlab
