#include "ui/page/slide.h"

namespace attnlab {

Edit Control::set(const QJsonValue& newValue) const {
    if (!store)
        return setControl(name, newValue);
    return [store = store, newValue](Scene& scene) { store(scene, newValue.toDouble()); };
}

const Control* Slide::walkedSlider() const {
    const auto found = std::ranges::find_if(controls, &Control::walked);
    return found == controls.end() ? nullptr : &*found;
}

QString Slide::noticeText() const {
    QStringList texts;
    for (const Notice& notice : notices)
        texts << notice.text;
    return texts.join(' ');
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
