#pragma once

#include "ui/scene/controls.h"

namespace attnlab::sandbox::controls {

constexpr const char* chapter = "sandbox";

inline const Integer head{chapter, "head", Scope::Lesson, I18N_NOOP("Head")};

} // namespace attnlab::sandbox::controls
