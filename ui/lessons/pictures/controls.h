#pragma once

#include "ui/lessons/common/controls.h"
#include "ui/library/pictures.h"

namespace attnlab::lessons::pictures::controls {

using namespace lessons::controls;

constexpr const char* chapter = "pictures";

inline const Choice sample{chapter, "sample", Scope::Lesson, I18N_NOOP("Picture"), samplePictures()};
/// Counts row by row, from 0.
inline const Integer patch{chapter, "patch", Scope::Model, I18N_NOOP("Patch")};

inline const Sources shufflings{"pictures/question", {"main", "shuffled", "placed", "placed-shuffled"}};
inline const Sources uses{"pictures/course", {"main", "translation", "text"}};

inline const ShowsCheckpoint pictureSteps{{chapter}, CheckpointUse::Pictures};

} // namespace attnlab::lessons::pictures::controls
