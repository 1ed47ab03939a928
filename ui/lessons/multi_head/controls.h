#pragma once

#include "ui/lessons/common/controls.h"

namespace attnlab::lessons::multi_head::controls {

using namespace lessons::controls;

constexpr const char* chapter = "multi-head";

inline const Choice shown{chapter,
                          "shown",
                          Scope::Lesson,
                          I18N_NOOP("Show"),
                          {{"weights", I18N_NOOP("weights")}, {"scores", I18N_NOOP("scores")}}};
inline const Choice sentence{chapter,
                             "sentence.typed",
                             Scope::Sentence,
                             I18N_NOOP("Show"),
                             {{"example", I18N_NOOP("The example")}, {"own", I18N_NOOP("Your sentence")}}};
inline const Toggle everyHead{chapter, "everyHead", Scope::Lesson, I18N_NOOP("Every head")};
inline const Integer headsMuted{chapter, "muted", Scope::Lesson, I18N_NOOP("Heads muted")};
inline const Toggle leastFirst{chapter, "least first", Scope::Lesson, I18N_NOOP("Least useful first")};
inline const Toggle muted{chapter, "sentence.mute.{kind}.{layer}.{head}", Scope::Sentence,
                          I18N_NOOP("Whether this head is muted")};

inline const ShowsCheckpoint checkpointSteps{{"multi-head/split", "multi-head/scores", "multi-head/patterns",
                                              "multi-head/query", "multi-head/join", "multi-head/recap",
                                              "multi-head/question"}};
inline const ShowsCheckpoint translatorSteps{{"multi-head/mute"}, CheckpointUse::Translator};

} // namespace attnlab::lessons::multi_head::controls
