#pragma once

#include "ui/lessons/common/controls.h"

namespace attnlab::lessons::cost::controls {

using namespace lessons::controls;

constexpr const char* chapter = "cost";

/// Counts the noughts: 6 is a million tokens.
inline const Integer textLength{
    chapter, "noughts", Scope::Step, I18N_NOOP("Tokens"), {.low = 3, .high = 6, .initial = 6}};
/// Counts the doublings: 12 is 4,096 tokens.
inline const Integer cachedLength{
    chapter, "doublings", Scope::Step, I18N_NOOP("Tokens"), {.high = 20, .initial = 12}};
inline const Integer window{
    chapter, "window", Scope::Lesson, I18N_NOOP("Window size"), {.low = 2, .high = 5, .initial = 3}};
inline const Integer layers{
    chapter, "layers", Scope::Step, I18N_NOOP("Layers"), {.low = 1, .high = 3, .initial = 3}};

inline const ShowsCheckpoint decoderSteps{{chapter}, CheckpointUse::Decoder};
inline const ShowsCheckpoint sharingSteps{{"cost/question"}, CheckpointUse::SharedKeys};
inline const ShowsCheckpoint stepsWithNoModel{{"cost/million", "cost/tiles", "cost/recap"},
                                              CheckpointUse::None};

} // namespace attnlab::lessons::cost::controls
