#pragma once

#include "core/families/config.h"

namespace attnlab {

/// The section of a config that describes its rotary positions, under its older name or its newer.
ModelConfig rotationIn(const ModelConfig& config);

/// The speeds for `width` columns. `base` holds unless `rope`, such a section, gives its own.
std::vector<double> readRotarySpeeds(const ModelConfig& config, const ModelConfig& rope, int width,
                                     double base);

/// The same for a family that turns every column of a head.
std::vector<double> readHeadSpeeds(const ModelConfig& config, const ModelConfig& rope, int headWidth,
                                   double base);

} // namespace attnlab
