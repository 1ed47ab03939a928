#pragma once

#include "ui/scene/controls.h"
#include "ui/scene/sources.h"

namespace attnlab::explore::lens::controls {

constexpr const char* chapter = "explore";

inline const TextField token{chapter, "lensToken", Scope::Lesson, I18N_NOOP("Follow a token")};
inline const Integer position{chapter, "sentence.lensPosition", Scope::Sentence, I18N_NOOP("Position")};
/// A click sets it, so that the columns stay under the pointer.
inline const Integer firstInView{chapter, "sentence.lensFirst", Scope::Sentence,
                                 I18N_NOOP("The first position in view")};
/// Counts layers, so 0 is the embeddings.
inline const Integer depth{chapter, "lensDepth", Scope::Model, I18N_NOOP("Read after")};

/// A pin on "lens" is on the run as it is read at that depth.
inline const Sources sources{"explore/lens", {"main", "lens"}};

} // namespace attnlab::explore::lens::controls
