// What walks have found.

#include "tests/ui/support/scenes.h"
#include "ui/explore/controls.h"
#include "ui/library/choices.h"
#include "ui/library/imports.h"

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

} // namespace attnlab::test
