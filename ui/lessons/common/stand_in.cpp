#include "ui/lessons/common/stand_in.h"

#include "ui/library/models.h"
#include "ui/words/i18n.h"

namespace attnlab::lessons {
namespace {

QString keepStandInLabel() {
    return i18n("Keep the bundled model");
}

} // namespace

Notice standInNotice(const QString& checkpoint, const QString& misfit) {
    return {i18n("%1 %2, so this is the bundled model.", checkpoint, misfit), keepStandInLabel(),
            [](Scene& scene) { scene.setModel(BundledModel{scene.pair}.name()); }};
}

void keepStandIn(const Slide& slide, Scene& scene) {
    if (slide.scene.step != scene.step || slide.scene.model != scene.model)
        return;
    for (const Notice& notice : slide.notices)
        if (notice.action == keepStandInLabel())
            notice.remedy(scene);
}

} // namespace attnlab::lessons
