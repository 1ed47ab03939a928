#include "ui/window/figure/inspector_panel.h"

#include "ui/window/figure/figure_view.h"
#include "ui/window/layouts.h"

namespace attnlab {

QWidget* makeInspectorPanel(Workspace& workspace) {
    auto* panel = new FigureView(workspace, &Slide::inspector);
    panel->setObjectName("inspector");
    panel->setAccessibleName(i18n("The pinned number’s arithmetic"));
    keepProportions(*panel);
    const auto follow = [panel, &workspace] {
        panel->setHidden(!workspace.slide() || workspace.slide()->inspector.frame.isEmpty());
    };
    QObject::connect(&workspace, &Workspace::slideChanged, panel, follow);
    if (!workspace.slide() || workspace.slide()->inspector.frame.isEmpty())
        panel->hide();
    return panel;
}

} // namespace attnlab
