#pragma once

#include "tests/ui/support/window.h"

namespace attnlab::test {

/// The state in which a walk starts, and in which its memory is measured.
class Home {
public:
    explicit Home(Window& ui);

    static Scene scene();
    /// With no lecture, no history and no training. No dialog may be open.
    void enter();
    /// Those that have a budget. Returns the bytes that the Library gave back.
    static qint64 emptyCaches();

private:
    Window& ui_;
    std::vector<std::shared_ptr<const void>> kept_; ///< Too slow to make again after each measurement.
};

} // namespace attnlab::test
