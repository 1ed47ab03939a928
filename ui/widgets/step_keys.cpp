#include "ui/widgets/step_keys.h"

#include "ui/widgets/figure_view.h"

#include <QKeyEvent>
#include <QLineEdit>

namespace attnlab {

bool useStepKey(const QKeyEvent& event, const Workspace& workspace, FigureView& figure,
                const std::function<void(int direction)>& step) {
    static const QHash<int, QPoint> arrows{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const int key = event.key();
    const bool typing = qobject_cast<QLineEdit*>(figure.window()->focusWidget()) != nullptr;
    const bool pinning = !workspace.isStepping() || event.modifiers() & Qt::ShiftModifier;
    if (typing || (arrows.contains(key) && figure.movePin(arrows[key], pinning)))
        return true;
    if (key == Qt::Key_Space || key == Qt::Key_Right || key == Qt::Key_Down)
        step(1);
    else if (key == Qt::Key_Backspace || key == Qt::Key_Left || key == Qt::Key_Up)
        step(-1);
    else
        return false;
    return true;
}

} // namespace attnlab
