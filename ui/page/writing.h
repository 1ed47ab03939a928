#pragma once

#include "ui/scene/scene.h"

namespace attnlab {

/// What a model has written for a slide that is still being made.
struct Writing {
    QString text;
    int tokens = 0;
    Edit stop; ///< Ends the output here.
};

} // namespace attnlab
