#include "ui/window/figure/figure_edits.h"

#include "ui/scene/import.h"

namespace attnlab {

namespace {

bool showsSameModel(const Scene& shown, const Scene& scene) {
    return shown.model == scene.model && shown.chapter() == scene.chapter() &&
           importName(shown) == importName(scene);
}

} // namespace

void applyOffered(Workspace& workspace, const Scene& shown, const Edit& edit, const QString& gesture) {
    if (shown.text == workspace.scene().text && showsSameModel(shown, workspace.scene()))
        workspace.apply(edit, gesture);
}

void applyControl(Workspace& workspace, const Edit& edit, const QString& gesture) {
    if (showsSameModel(workspace.slide()->scene, workspace.scene()))
        workspace.apply(edit, gesture);
}

} // namespace attnlab
