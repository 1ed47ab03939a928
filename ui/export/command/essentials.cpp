#include "ui/export/command/essentials.h"

#include "ui/course/catalogue.h"
#include "ui/explore/controls.h"
#include "ui/export/picture.h"
#include "ui/library/choices.h"
#include "ui/library/models.h"

namespace attnlab {

QByteArray appearanceOf(const Slide& slide, bool numbers) {
    if (!numbers)
        return toSvg(slide.figure, {}, {.outlineText = false});
    const Table table = slide.numbers.value_or(Table{});
    return (table.rowLabels + table.columnLabels).join('\n').toUtf8() +
           QByteArray(reinterpret_cast<const char*>(table.values.data()),
                      table.values.size() * static_cast<qsizetype>(sizeof(float)));
}

Scene essentialScene(const Slide& slide, const PageSetup& setup, bool numbers, const QStringList& cheap) {
    namespace controls = explore::controls;
    const QByteArray wanted = appearanceOf(slide, numbers);
    Scene scene = slide.scene;
    const auto attempt = [&](const Edit& edit) {
        Scene simpler = scene;
        edit(simpler);
        try {
            if (simpler != scene && appearanceOf(buildSlide(simpler, setup), numbers) != wanted)
                return false;
        } catch (const Error&) {
            return false; // The figure needs it, then.
        }
        scene = simpler;
        return true;
    };
    attempt([](Scene& edited) { edited.pin.reset(); });
    attempt([](Scene& edited) { edited.answerRevealed = false; });
    if (scene.chapter() != controls::chapter)
        attempt([](Scene& edited) { edited.model = BundledModel{edited.pair}.name(); });
    else if (scene.import() || !bundledModel(scene.model))
        attempt([](Scene& edited) { edited.pair = defaultScene().pair; });
    for (const QString& name : scene.controls.keys()) {
        if (slide.followed.contains(name) && !cheap.contains(name))
            continue;
        const Edit drop = setControl(name, QJsonValue::Undefined);
        // In a view of many heads, the chosen one only carries the pin.
        if (!attempt(drop) && scene.pin && (name == controls::layer.name || name == controls::head.name))
            attempt([&](Scene& edited) {
                drop(edited);
                Site& site = edited.pin->cell.site;
                (name == controls::layer.name ? site.layer : site.head) = 0;
            });
    }
    return scene;
}

std::optional<Site> countedSite(const Slide& slide) {
    if (slide.numbers && slide.numbers->origin)
        return slide.numbers->origin->site;
    return slide.head ? std::optional(siteOf(*slide.head, Stage::Weights)) : std::nullopt;
}

} // namespace attnlab
