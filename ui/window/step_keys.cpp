#include "ui/window/step_keys.h"

#include "ui/window/figure/figure_view.h"

#include <QKeyEvent>
#include <QLineEdit>

namespace attnlab {

QPoint arrowOf(int key) {
    static const QHash<int, QPoint> arrows{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    return arrows.value(key);
}

bool useStepKey(const QKeyEvent& event, const Workspace& workspace, FigureView& figure,
                const std::function<void(int direction)>& step) {
    const int key = event.key();
    const bool typing = qobject_cast<QLineEdit*>(figure.window()->focusWidget()) != nullptr;
    const bool pinning = !workspace.isStepping() || event.modifiers() & Qt::ShiftModifier;
    if (typing || (!arrowOf(key).isNull() && figure.movePin(arrowOf(key), pinning)))
        return true;
    if (key == Qt::Key_Space || key == Qt::Key_Right || key == Qt::Key_Down)
        step(1);
    else if (key == Qt::Key_Backspace || key == Qt::Key_Left || key == Qt::Key_Up)
        step(-1);
    else if (key == Qt::Key_Delete)
        figure.setPin(std::nullopt, {});
    else
        return false;
    return true;
}

void zoomFigure(Workspace& workspace, double notches) {
    const SlidePtr slide = workspace.slide();
    if (!slide)
        return;
    for (const Hotspot& hotspot : slide->figure.hotspots) {
        if (!hotspot.wheel)
            continue;
        QPointF at = hotspot.area.center();
        const CellGrid* grid = slide->figure.gridAt(at);
        const std::optional<QPoint> pin = grid ? grid->origin.find(slide->scene.pin) : std::nullopt;
        if (pin && grid->rows.contains(pin->y()) && grid->columns.contains(pin->x()))
            at = grid->cell(pin->y(), pin->x()).center();
        workspace.apply([&](Scene& scene) { hotspot.wheel(scene, at, notches); }, "wheel");
    }
}

} // namespace attnlab
