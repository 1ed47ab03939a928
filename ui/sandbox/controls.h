#pragma once

#include "ui/scene/controls.h"

namespace attnlab::sandbox::controls {

constexpr const char* chapter = "sandbox";

inline const Stored<QJsonObject> matrices{chapter, "matrices", Scope::Lesson,
                                          I18N_NOOP("The matrices, as “attnlab attend” reads them")};
inline const Integer head{chapter, "head", Scope::Lesson, I18N_NOOP("Head")};

} // namespace attnlab::sandbox::controls
