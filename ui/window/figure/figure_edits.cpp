#include "ui/window/figure/figure_edits.h"

#include "ui/scene/import.h"

namespace attnlab {

namespace {

/// Then both have the same layers and heads.
bool showsSameModel(const Scene& shown, const Scene& scene) {
    const auto layoutOf = [](const Scene& one) {
        // Not by name: a file that is opened again may hold other arrays.
        const Import import = one.import() ? *one.import() : Import();
        return std::tuple(import.file, import.data, import.choice.array, import.choice.axes);
    };
    return shown.model == scene.model && shown.chapter() == scene.chapter() &&
           layoutOf(shown) == layoutOf(scene);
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
