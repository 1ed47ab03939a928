#pragma once

#include "ui/lessons/common/controls.h"

namespace attnlab::lessons::attention::controls {

using namespace lessons::controls;

constexpr const char* chapter = "attention";

inline const Integer outputWord{chapter, "sentence.word", Scope::Sentence, I18N_NOOP("Output word")};
inline const Integer wordsWritten{chapter, "sentence.written", Scope::Sentence, I18N_NOOP("Output word")};
inline const Integer key{chapter, "sentence.key", Scope::Sentence, I18N_NOOP("The key that is shown")};
inline const Toggle equalWeights{chapter, "equal", Scope::Lesson, I18N_NOOP("Equal weights")};
inline const Real draggedScore{chapter,
                               "sentence.score.{word}.{key}",
                               Scope::Sentence,
                               I18N_NOOP("A dragged score"),
                               {.low = -unbounded}};
inline const Integer forcedWord{chapter, "sentence.forced.{word}", Scope::Sentence,
                                I18N_NOOP("The id of a forced word")};

inline const Sources sources{chapter, {"original", "changed"}};

} // namespace attnlab::lessons::attention::controls
