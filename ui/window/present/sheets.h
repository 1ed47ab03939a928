#pragma once

#include "ui/window/present/slideshow.h"

class QAction;
class QWidget;

namespace attnlab {

/// Every slide of the programme as a thumbnail. Choosing one goes there, and calls `done`.
QWidget* makeOverview(Slideshow& slideshow, const std::function<void()>& done);

/// The window's places, the way back to the lecture, and the course's steps. Choosing one calls `done` too.
QWidget* makeDetours(Slideshow& slideshow, const std::function<void()>& done);

/// The actions with their keys, and the keys that are no action's.
QWidget* makeKeySheet(const QList<QAction*>& actions);

} // namespace attnlab
