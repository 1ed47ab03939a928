#pragma once

#include "app/arguments.h"
#include "ui/scene/scene.h"

#include <QStringList>

namespace attnlab {

/// `scene` is the deck's one figure, or gives a lesson its sentence and languages.
/// `inputs` are the files that the command has read.
void exportRequestedDeck(const Arguments& arguments, const Scene& scene, const QStringList& inputs);

} // namespace attnlab
