#pragma once

#include "ui/scene/controls.h"
#include "ui/scene/sources.h"

namespace attnlab::lessons::controls {

constexpr const char* chapter = everyChapter;

inline const Integer layer{chapter, "layer", Scope::Model, I18N_NOOP("Layer"), {.strict = true}};
inline const Integer head{chapter, "head", Scope::Model, I18N_NOOP("Head"), {.strict = true}};
inline const Integer token{chapter, "sentence.token", Scope::Sentence, I18N_NOOP("Token")};
inline const Toggle startsWalk{chapter, enteredByNext, Scope::Step,
                               I18N_NOOP("Start a word-by-word slider at its beginning")};
inline const Integer revealed{chapter, "revealed", Scope::Step, I18N_NOOP("Show")};
inline const TextField pocketWord{chapter, "pocket.{place}", Scope::Lesson,
                                  I18N_NOOP("A word of the pocket model’s sentence")};
inline const TextField secondText{chapter, "second text", Scope::Lesson, I18N_NOOP("Second text")};
inline const Toggle firstDefaults{
    chapter, "first defaults", Scope::Step,
    I18N_NOOP("Open on the layer, head and token that format 1 took for granted")};

} // namespace attnlab::lessons::controls
