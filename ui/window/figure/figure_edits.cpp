#include "ui/window/figure/figure_edits.h"

#include "ui/scene/import.h"

namespace attnlab {

void applyOffered(Workspace& workspace, const Scene& shown, const Edit& edit, const QString& gesture) {
    const Scene& scene = workspace.scene();
    if (shown.text == scene.text && shown.model == scene.model && shown.chapter() == scene.chapter() &&
        importName(shown) == importName(scene))
        workspace.apply(edit, gesture);
}

} // namespace attnlab
