#pragma once

#include "ui/lessons/common/controls.h"

namespace attnlab::lessons::language_models::controls {

using namespace lessons::controls;

constexpr const char* chapter = "language-models";

/// The last token that the model reads.
inline const Integer cut{chapter, "sentence.cut", Scope::Sentence, I18N_NOOP("Read up to")};
inline const Integer blank{chapter, "sentence.blank", Scope::Sentence, I18N_NOOP("Hidden token")};
inline const Integer mergesMade{chapter, "sentence.merges", Scope::Sentence, I18N_NOOP("Merges")};
inline const Integer stretch{
    chapter, "sentence.stretch", Scope::Sentence, I18N_NOOP("Part of the text"), {.low = 1, .initial = 1}};
inline const Integer seed{
    chapter, "seed", Scope::Lesson, I18N_NOOP("Seed"), {.low = 1, .high = 200, .initial = 1}};
inline const Real temperature{chapter,
                              "temperature",
                              Scope::Lesson,
                              I18N_NOOP("Temperature"),
                              {.low = 0.1, .high = 3, .initial = 1, .step = 0.1}};
inline const Integer topK{
    chapter, "top-k", Scope::Lesson, I18N_NOOP("Top-k"), {.low = 1, .high = 50, .initial = 2}};
inline const Real topP{chapter,
                       "top-p",
                       Scope::Lesson,
                       I18N_NOOP("Top-p"),
                       {.low = 0.05, .high = 1, .initial = 0.5, .step = 0.05}};

inline const Sources blankRuns{"language-models/blank", {"main", "left side"}};
inline const Sources lensRuns{"language-models/lens",
                              {"main", "lens 0", "lens 1", "lens 2", "lens 3", "lens 4", "lens 5"}};

inline const ShowsCheckpoint continuerSteps{{chapter}, CheckpointUse::Continuer};
inline const ShowsCheckpoint tokenizerSteps{{"language-models/masks", "language-models/merges"}};
inline const ShowsCheckpoint fillerSteps{{"language-models/blank"}, CheckpointUse::Filler};
inline const ShowsCheckpoint chatterSteps{{"language-models/chat"}, CheckpointUse::Chatter};

} // namespace attnlab::lessons::language_models::controls
