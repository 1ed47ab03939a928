#pragma once

#include "ui/lessons/common/controls.h"

namespace attnlab::lessons::circuits::controls {

using namespace lessons::controls;

constexpr const char* chapter = "circuits";

inline const Integer rank{chapter, "rank", Scope::Step, I18N_NOOP("Head")};
inline const Integer repeated{chapter, "repeated", Scope::Step, I18N_NOOP("Token")};
inline const Integer moment{chapter, "moment", Scope::Step, I18N_NOOP("Training step")};

inline const Sources runs{chapter, {"main", "second", "third"}};

inline const ShowsCheckpoint writerSteps{{"circuits/problem", "circuits/previous", "circuits/sink",
                                          "circuits/explanation", "circuits/induction", "circuits/two-heads",
                                          "circuits/mute", "circuits/recap", "circuits/question"},
                                         CheckpointUse::Continuer};

} // namespace attnlab::lessons::circuits::controls
