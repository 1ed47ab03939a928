#pragma once

#include "ui/scene/scene.h"

namespace attnlab {

/// Goes to the view that shows it. Unless there is an import to lay over it, or the scene's model reads
/// pictures, it also chooses a downloaded model that does. Call it off the GUI thread.
Edit showPicture(const Picture& picture, const QString& path = {});

/// What a model that reads pictures sees of one.
Picture preparedFor(const QString& model, const Picture& picture);
/// No larger than a figure shows it.
Picture reducedForShowing(const Picture& picture);

/// As much of its picture as the scene shows, and empty if it shows none.
QJsonObject shownPictureJson(const Scene& scene);

} // namespace attnlab
