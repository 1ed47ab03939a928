#pragma once

class QWidget;

namespace attnlab {

/// Opens the installed docs in a window of their own, or raises that window. It needs no network.
/// Throws an Error if they aren't installed.
void showManual(QWidget& parent);

} // namespace attnlab
