#pragma once

#include "app/arguments.h"
#include "ui/scene/scene.h"

namespace attnlab {

/// Reads what --from names, as its options say, and shows it in the scene.
void importInto(Scene& scene, const Arguments& arguments);

} // namespace attnlab
