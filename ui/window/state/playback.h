#pragma once

#include "ui/page/slide.h"

#include <QTimer>

namespace attnlab {

/// Runs a slide's walked slider to its end, a notch at a time.
class Playback {
public:
    struct Hooks {
        std::function<const Control*()> slider; ///< That of the slide on screen; null if it has none.
        std::function<void(const Control&, double value)> moveTo;
        std::function<void(bool playing)> changed;
    };

    explicit Playback(Hooks hooks);

    /// A slider that is at its end starts again.
    void setPlaying(bool playing);
    bool isPlaying() const { return timer_.isActive(); }

private:
    void advance();

    Hooks hooks_;
    QTimer timer_;
};

} // namespace attnlab
