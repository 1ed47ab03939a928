#include "ui/window/state/playback.h"

#include "ui/window/train/pace.h"

namespace attnlab {

Playback::Playback(Hooks hooks) : hooks_(std::move(hooks)) {
    timer_.callOnTimeout([this] { advance(); });
}

void Playback::setPlaying(bool playing) {
    const Control* slider = hooks_.slider();
    if (playing == isPlaying() || (playing && !slider))
        return;
    if (playing)
        timer_.setInterval(millisecondsPerMove(*slider));
    if (playing && slider->value.toDouble() >= slider->high)
        hooks_.moveTo(*slider, slider->low);
    playing ? timer_.start() : timer_.stop();
    hooks_.changed(playing);
}

void Playback::advance() {
    const Control* slider = hooks_.slider();
    // A film that starts again may still show its end.
    if (slider && playsAsFilm(*slider) && slider->value.toDouble() >= slider->high)
        return;
    const double next = slider ? valueAfterMove(*slider) : 0;
    if (!slider || next >= slider->high)
        setPlaying(false);
    if (slider && next <= slider->high)
        hooks_.moveTo(*slider, next);
}

} // namespace attnlab
