#pragma once

// How a walked slider plays. One that counts training steps runs like a film, and any other a notch at a
// time.

#include "ui/page/slide.h"

namespace attnlab {

bool playsAsFilm(const Control& slider);
int millisecondsPerMove(const Control& slider);
double valueAfterMove(const Control& slider);

} // namespace attnlab
