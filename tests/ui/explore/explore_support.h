#pragma once

#include "tests/ui/support/scenes.h"
#include "ui/explore/views.h"
#include "ui/library/imports.h"

namespace attnlab::test {

inline Scene viewAt(const QString& view, const QJsonObject& controls = {}) {
    Scene scene = sceneAt("explore/" + view);
    scene.controls = controls;
    return scene;
}

/// Those that a bundled model can show: it has no labels, and reads no pictures.
inline std::vector<Step> viewsOfText() {
    std::vector<Step> views = exploreViews().steps;
    std::erase_if(views, [](const Step& view) {
        return QStringList{"labels", "picture"}.contains(view.name);
    });
    return views;
}

inline Slide onScreen(const Scene& scene) {
    return buildSlide(scene, {.onScreen = true});
}

inline Scene edited(Scene scene, const Edit& edit) {
    edit(scene);
    return scene;
}

/// A view of one of the files in fixtures/.
inline Scene fixtureAt(const QString& view, const QString& file, const QJsonObject& controls = {}) {
    Scene scene = edited(viewAt(view), importAttention("tests/ui/explore/fixtures/" + file));
    scene.step = "explore/" + view;
    scene.controls = controls;
    return scene;
}

inline Edit menuEdit(const QList<MenuItem>& menu, const QString& start) {
    const auto item =
        std::ranges::find_if(menu, [&](const MenuItem& each) { return each.label.startsWith(start); });
    REQUIRE(item != menu.end());
    return item->choose;
}

inline const Hotspot& hotspotTipped(const Figure& figure, const QString& start) {
    const auto hotspot = std::ranges::find_if(
        figure.hotspots, [&](const Hotspot& each) { return each.tip.startsWith(start); });
    INFO(start.toStdString());
    REQUIRE(hotspot != figure.hotspots.end());
    return *hotspot;
}

inline const Control& controlNamed(const Slide& slide, const QString& name) {
    const auto control = std::ranges::find(slide.controls, name, &Control::name);
    REQUIRE(control != slide.controls.end());
    return *control;
}

inline bool says(const Figure& figure, const QString& text) {
    return textsOf(figure).join(' ').contains(text);
}

} // namespace attnlab::test
