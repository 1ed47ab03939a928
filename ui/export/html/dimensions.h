#pragma once

#include "ui/page/slide.h"

namespace attnlab::html {

/// Draws a slide's step for another Scene, laid out for a wide screen or a narrow one.
using StateMaker = std::function<Slide(const Scene& scene, bool narrow)>;

/// Something that a reader can change on a slide, and the values that it can take in the file.
struct Dimension {
    enum class Widget { Slider, Toggle, Choice, Answer, Tap };

    Widget widget = Widget::Slider;
    QString name;
    QString label;
    QList<QJsonValue> stops;
    int prepared = 0; ///< The stop that the slide stands at.
    QStringList choices;
    std::function<Edit(const QJsonValue& stop)> set;
    bool main = false; ///< The reader is to have it, if need be without the arithmetic.
};

/// The most wanted first.
QList<Dimension> dimensionsOf(const Slide& slide, const StateMaker& make);

/// The dimension and the stop that a click on the hotspot chooses, if that is all it does.
std::optional<std::pair<int, int>> stopChosenBy(const Hotspot& hotspot, const Scene& scene,
                                                const QList<Dimension>& dimensions);

} // namespace attnlab::html
