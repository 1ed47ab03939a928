// What walks have found.

#include "tests/ui/support/window.h"
#include "ui/explore/controls.h"
#include "ui/library/choices.h"
#include "ui/library/imports.h"

#include <QAction>
#include <QSettings>

namespace attnlab::test {

TEST_CASE("Going back from an import to the model leaves the import's layer behind", "[explore]") {
    Scene scene = sceneAt("explore/heatmap");
    scene.model = "zh-en-transformer";
    importAttention("tests/fixtures/arrays/layers.npz")(scene);
    explore::controls::layer.set(2)(scene);
    chooseModel(scene, "zh-en-transformer");
    CHECK_FALSE(explore::controls::layer.in(scene));
    CHECK(buildSlide(scene).numbers);
}

TEST_CASE("The menu's switch for the deeper steps is remembered", "[window]") {
    const Window ui(sceneAt("attention/query"));
    const QList<QAction*> actions = ui.window.findChildren<QAction*>();
    const auto skip = std::ranges::find(actions, QString("Skip the deeper steps"), &QAction::text);
    REQUIRE(skip != actions.end());
    (*skip)->trigger();
    CHECK(QSettings().value("course/skipsDeeper").toBool());
    (*skip)->trigger();
    CHECK_FALSE(ui.workspace.skipsDeeper());
}

} // namespace attnlab::test
