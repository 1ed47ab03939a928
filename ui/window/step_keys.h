#pragma once

#include "ui/window/workspace.h"

class QKeyEvent;

namespace attnlab {

class FigureView;

/// Null unless `key` is an arrow.
QPoint arrowOf(int key);

/// For keys that no field or control has used: the arrows move a pin if there is one, and otherwise they,
/// Space and Backspace call `step` with +1 or −1. Delete removes the pin. False if the key is none of these.
bool useStepKey(const QKeyEvent& event, const Workspace& workspace, FigureView& figure,
                const std::function<void(int direction)>& step);

/// As the wheel does, around the pin if it is in view. Only large maps zoom.
void zoomFigure(Workspace& workspace, double notches);

} // namespace attnlab
