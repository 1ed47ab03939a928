#include "ui/slides/slide.h"

namespace attnlab {

const Control* Slide::walkedSlider() const {
    const auto found = std::ranges::find_if(controls, &Control::walked);
    return found == controls.end() ? nullptr : &*found;
}

bool Slide::canReset() const {
    Scene pristine = scene;
    reset(pristine);
    return pristine != scene;
}

void Slide::reset(Scene& target) const {
    for (const QString& name : resettable)
        target.controls.remove(name);
    target.whatIf = {};
    target.pin.reset();
}

} // namespace attnlab
