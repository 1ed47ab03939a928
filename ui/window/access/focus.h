#pragma once

class QWidget;

namespace attnlab {

/// From now on, whatever is reached with Tab wears a ring. A click leaves none.
void showKeyboardFocus();

/// Makes Tab follow the window's layouts, whatever order their widgets were made in.
void orderTabsByLayout(QWidget& window);

} // namespace attnlab
