#pragma once

#include <functional>

class QWidget;

namespace attnlab {

/// A strip that tells a new user of the example lecture and of the manual.
QWidget* makeWelcome(const std::function<void()>& openExample, const std::function<void()>& openManual,
                     const std::function<void()>& dismiss);

/// A strip that offers to take up a presentation that was cut short.
QWidget* makeResumeOffer(const std::function<void()>& present, const std::function<void()>& dismiss);

} // namespace attnlab
