#pragma once

#include "ui/widgets/workspace.h"

class QKeyEvent;

namespace attnlab {

class FigureView;

/// For keys that no field or control has used: the arrows move a pin if there is one, and otherwise they,
/// Space and Backspace call `step` with +1 or −1. False if the key is none of these.
bool useStepKey(const QKeyEvent& event, const Workspace& workspace, FigureView& figure,
                const std::function<void(int direction)>& step);

} // namespace attnlab
