#pragma once

#include "ui/scene/controls.h"
#include "ui/scene/scene.h"

namespace attnlab {

constexpr const char* tinyPictureModel = "tiny-vit";

/// One picture of each of tiny-vit's labels, none of which it was trained on: its file's name, and that
/// label.
QList<Option> samplePictures();
Picture samplePicture(int index = 0);
/// A footnote for a figure that shows one.
QString sampleCredit();

/// A step of the course that shows a picture stays; from any other it goes to the view that does. Unless
/// there is an import to lay over it, or the scene's model reads pictures, it then also chooses a model that
/// does: a downloaded one, or else tiny-vit. Call it off the GUI thread.
Edit showPicture(const Picture& picture, const QString& path = {});

/// What a model that reads pictures sees of one.
Picture preparedFor(const QString& model, const Picture& picture);
/// No larger than a figure shows it.
Picture reducedForShowing(const Picture& picture);

/// As much of its picture as the scene shows, and empty if it shows none.
QJsonObject shownPictureJson(const Scene& scene);

} // namespace attnlab
