#include "ui/window/state/playback.h"

namespace attnlab {

Playback::Playback(Hooks hooks) : hooks_(std::move(hooks)) {
    constexpr int millisecondsPerNotch = 1100;
    timer_.setInterval(millisecondsPerNotch);
    timer_.callOnTimeout([this] { advance(); });
}

void Playback::setPlaying(bool playing) {
    const Control* slider = hooks_.slider();
    if (playing == isPlaying() || (playing && !slider))
        return;
    if (playing && slider->value.toDouble() >= slider->high)
        hooks_.moveTo(*slider, slider->low);
    playing ? timer_.start() : timer_.stop();
    hooks_.changed(playing);
}

void Playback::advance() {
    const Control* slider = hooks_.slider();
    const double next = slider ? slider->value.toDouble() + slider->step : 0;
    if (!slider || next >= slider->high)
        setPlaying(false);
    if (slider && next <= slider->high)
        hooks_.moveTo(*slider, next);
}

} // namespace attnlab
