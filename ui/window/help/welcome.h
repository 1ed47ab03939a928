#pragma once

#include <functional>

class QWidget;

namespace attnlab {

/// A strip that tells a new user of the example lecture and of the manual.
QWidget* makeWelcome(const std::function<void()>& openExample, const std::function<void()>& openManual,
                     const std::function<void()>& dismiss);

} // namespace attnlab
