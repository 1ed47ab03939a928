#include "ui/window/train/pace.h"

#include "ui/library/training_runs.h"
#include "ui/train/controls.h"

namespace attnlab {

bool playsAsFilm(const Control& slider) {
    return slider.name == train::controls::trained.name && slider.step == 1;
}

int millisecondsPerMove(const Control& slider) {
    return playsAsFilm(slider) ? 250 : 1100;
}

double valueAfterMove(const Control& slider) {
    const double value = slider.value.toDouble();
    return playsAsFilm(slider) && value < slider.high ? nextMeasuredStep(qRound(value), qRound(slider.high))
                                                      : value + slider.step;
}

} // namespace attnlab
