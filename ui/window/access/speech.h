#pragma once

#include "ui/window/workspace.h"

#include <QAccessible>

class QWidget;

namespace attnlab {

/// What a screen reader calls a widget of a class that it doesn't know. Set it before the widget's name.
void setAccessibleRole(QWidget& widget, QAccessible::Role role);
void tellScreenReader(QWidget& widget, QAccessible::Event event);

/// Gives `view` the slide's title as its name, and the pin and caption as its description, and tells of
/// changes to them.
void speakForFigure(QWidget& view, Workspace& workspace);

} // namespace attnlab
