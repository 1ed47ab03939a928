#pragma once

#include "ui/lessons/common/controls.h"

namespace attnlab::lessons::training::controls {

using namespace lessons::controls;

constexpr const char* chapter = "training";

inline const Integer seed{chapter, "seed", Scope::Lesson, I18N_NOOP("Seed"), {.high = 9}};
inline const Integer moment{chapter, "moment", Scope::Step, I18N_NOOP("Training step")};
inline const Integer predicted{chapter, "sentence.predicted", Scope::Sentence, I18N_NOOP("Token")};
inline const Real rate{chapter,
                       "rate",
                       Scope::Lesson,
                       I18N_NOOP("Learning rate"),
                       {.low = 0.05, .high = 0.8, .initial = 0.2, .step = 0.05}};

inline const Sources runs{chapter, {"main", "second", "third"}};

inline const ShowsCheckpoint writerSteps{{"training/loss"}, CheckpointUse::Continuer};

} // namespace attnlab::lessons::training::controls
