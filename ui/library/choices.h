#pragma once

// Changes to a Scene that need to know the language packs.

#include "ui/scene/scene.h"

namespace attnlab {

/// The running example of the pair that reads the interface's language, with no step chosen.
Scene defaultScene();

/// As Scene::setModel, and the pair follows a bundled model. An example makes way for its counterpart. The
/// user's own sentence stays, unless the model is a pocket one that can't read it.
void chooseModel(Scene& scene, const QString& name);
/// Chooses the other pair's model of the same architecture.
void choosePair(Scene& scene, const QString& pair);
/// For a checkpoint. Most read only English, so an example makes way for its English counterpart.
void preferEnglishExample(Scene& scene);

/// The sentences to offer for what the scene shows.
QStringList examplesFor(const Scene& scene);

} // namespace attnlab
