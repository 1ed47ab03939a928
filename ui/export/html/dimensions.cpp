#include "ui/export/html/dimensions.h"

#include "ui/explore/controls.h"
#include "ui/explore/subject.h"
#include "ui/export/html/svg_elements.h"
#include "ui/lessons/common/controls.h"

#include <algorithm>
#include <functional>
#include <set>

namespace attnlab::html {
namespace {

constexpr int mostWholeStops = 48;
constexpr int mostOtherStops = 13;

/// Evenly spread where there are too many, and always with the slider's own value.
QList<QJsonValue> stopsOfSlider(const Control& slider) {
    const int notches = qRound((slider.high - slider.low) / slider.step);
    const int strides =
        slider.step == 1 && notches < mostWholeStops ? notches : std::min(notches, mostOtherStops - 1);
    const double own = slider.value.toDouble();
    std::set<double> values{own};
    for (qint64 stride = 0; stride <= strides && strides > 0; ++stride) {
        const qint64 notch = stride * notches / strides;
        const double value = slider.low + static_cast<double>(notch) * slider.step;
        if (std::abs(value - own) > slider.step / 2)
            values.insert(value);
    }
    return {values.begin(), values.end()};
}

Dimension dimensionFor(const Control& control) {
    Dimension dimension{.name = control.name,
                        .label = control.label,
                        .choices = control.choices,
                        .set = [control](const QJsonValue& stop) { return control.set(stop); }};
    if (control.type == Control::Type::Slider) {
        dimension.stops = stopsOfSlider(control);
    } else if (control.type == Control::Type::Toggle) {
        dimension.widget = Dimension::Widget::Toggle;
        dimension.stops = {false, true};
    } else if (control.type == Control::Type::Choice) {
        dimension.widget = Dimension::Widget::Choice;
        for (int index = 0; index < control.choices.size(); ++index)
            dimension.stops << index;
    }
    dimension.prepared = static_cast<int>(std::max<qsizetype>(0, dimension.stops.indexOf(control.value)));
    return dimension;
}

Dimension answerDimension(const Slide& slide) {
    return {.widget = Dimension::Widget::Answer,
            .stops = {false, true},
            .prepared = slide.scene.answerRevealed ? 1 : 0,
            .set = [](const QJsonValue& stop) -> Edit {
                return [stop](Scene& scene) { scene.answerRevealed = stop.toBool(); };
            }};
}

bool changesPicture(const Dimension& dimension, const Slide& slide, const StateMaker& make) {
    Scene other = slide.scene;
    dimension.set(dimension.stops[dimension.prepared == 0 ? 1 : 0])(other);
    try {
        return svgElements(make(other, false).figure) != svgElements(make(slide.scene, false).figure);
    } catch (const Error&) {
        return true;
    }
}

/// In the window, Explore's head and layer are chosen among thumbnails, and are no Controls.
QList<Dimension> headAndLayer(const Slide& slide, const StateMaker& make) {
    if (slide.traces.empty())
        return {};
    const Trace& trace = *slide.traces.front();
    const Kind kind = kindNamed(explore::controls::kind.in(slide.scene).value_or("").toStdString())
                          .value_or(explore::usualKind(trace));
    QList<Dimension> dimensions;
    const auto offer = [&](const Integer& index, int count, int Site::*field, bool (*has)(Stage)) {
        if (count < 2 || std::ranges::count(slide.controls, index.name, &Control::name) > 0)
            return;
        const auto store = [index, field, has](Scene& scene, double value) {
            index.set(qRound(value))(scene);
            // The same cell stays pinned, so that heads can be compared on it.
            if (scene.pin && scene.pin->source == 0 && has(scene.pin->cell.site.stage))
                scene.pin->cell.site.*field = qRound(value);
        };
        const Dimension dimension = dimensionFor({.name = index.name,
                                                  .label = i18n(index.label),
                                                  .value = index.in(slide.scene).value_or(0),
                                                  .high = count - 1.0,
                                                  .store = store});
        if (changesPicture(dimension, slide, make))
            dimensions << dimension;
    };
    offer(explore::controls::head, trace.heads(kind), &Site::head, hasHead);
    offer(explore::controls::layer, trace.layers(kind), &Site::layer, hasLayer);
    return dimensions;
}

/// The one control that a click changes, and its new value.
std::optional<std::pair<QString, QJsonValue>> controlSetBy(const Hotspot& hotspot, const Scene& scene) {
    if (!hotspot.click || hotspot.working)
        return std::nullopt;
    Scene clicked = scene;
    hotspot.click(clicked);
    for (const QString& name : clicked.controls.keys()) {
        const QJsonValue value = clicked.controls.value(name);
        if (value == scene.controls.value(name))
            continue;
        Scene expected = scene;
        expected.controls[name] = value;
        expected.pin = clicked.pin;
        const bool movesPin = clicked.pin && clicked.pin != scene.pin;
        return expected == clicked && !movesPin ? std::optional(std::pair(name, value)) : std::nullopt;
    }
    return std::nullopt;
}

/// What a step lets a click choose, with no widget.
QList<Dimension> tapDimensions(const Slide& slide) {
    QList<Dimension> dimensions;
    for (const Hotspot& hotspot : slide.figure.hotspots) {
        const auto change = controlSetBy(hotspot, slide.scene);
        if (!change || !change->second.isDouble() ||
            std::ranges::count(slide.controls, change->first, &Control::name) > 0)
            continue;
        const QString name = change->first;
        if (std::ranges::count(dimensions, name, &Dimension::name) == 0)
            dimensions.append({.widget = Dimension::Widget::Tap,
                               .name = name,
                               .stops = {slide.scene.controls.value(name)},
                               .set = [name](const QJsonValue& stop) { return setControl(name, stop); }});
        QList<QJsonValue>& stops = std::ranges::find(dimensions, name, &Dimension::name)->stops;
        if (!stops.contains(change->second))
            stops << change->second;
    }
    return dimensions;
}

} // namespace

QList<Dimension> dimensionsOf(const Slide& slide, const StateMaker& make) {
    const bool isView = slide.scene.chapter() == explore::controls::chapter;
    const QStringList layerOrHead{lessons::controls::layer.name, lessons::controls::head.name};
    QList<Dimension> dimensions;
    QList<Dimension> buildUps;
    for (const Control& control : slide.controls) {
        // A view's other controls choose what is run or read, not where to look.
        if (isView && !control.walked && !layerOrHead.contains(control.name) && control.name != "query")
            continue;
        (control.name == lessons::controls::revealed.name ? buildUps : dimensions) << dimensionFor(control);
    }
    dimensions += isView ? headAndLayer(slide, make) : tapDimensions(slide);
    dimensions += buildUps;
    dimensions.removeIf([](const Dimension& dimension) { return dimension.stops.size() < 2; });
    for (Dimension& dimension : dimensions)
        dimension.main = dimension.widget != Dimension::Widget::Tap &&
                         (&dimension == &dimensions.first() || layerOrHead.contains(dimension.name));
    std::stable_partition(dimensions.begin(), dimensions.end(), std::mem_fn(&Dimension::main));
    if (!slide.answer.isEmpty())
        dimensions.prepend(answerDimension(slide));
    return dimensions;
}

std::optional<std::pair<int, int>> stopChosenBy(const Hotspot& hotspot, const Scene& scene,
                                                const QList<Dimension>& dimensions) {
    const auto change = dimensions.isEmpty() ? std::nullopt : controlSetBy(hotspot, scene);
    for (int index = 0; change && index < dimensions.size(); ++index)
        if (const qsizetype stop = dimensions[index].stops.indexOf(change->second);
            dimensions[index].name == change->first && stop >= 0)
            return std::pair(index, static_cast<int>(stop));
    return std::nullopt;
}

} // namespace attnlab::html
