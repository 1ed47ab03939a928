#include "tests/ui/lessons/lesson_support.h"
#include "ui/figures/faults.h"
#include "ui/scene/models.h"

using namespace attnlab;
using namespace attnlab::test;

TEST_CASE("The Transformer lessons show an open checkpoint where it has that attention",
          "[lesson-checkpoints]") {
    const std::string family = GENERATE("gpt2", "bert", "llama", "t5");
    Scene scene = sceneAt({}, "a red car.", "en-fr");
    scene.model = "tests/fixtures/families/" + asText(family);
    const ModelPtr checkpoint = openModel(scene.model);
    for (const QString step :
         {"self-attention/trained", "multi-head/split", "multi-head/patterns", "multi-head/query",
          "multi-head/join", "decoder/unmasked", "decoder/mask", "decoder/wrong-masks"}) {
        INFO(family << ' ' << step);
        scene.step = step;
        const Slide slide = buildSlide(scene);
        const bool suits = !step.startsWith("decoder") || checkpoint->info().decoderLayers > 0;
        CHECK(slide.traces.at(0)->model() == (suits ? checkpoint : openModel("en-fr-transformer")));
        CHECK(layoutFaults(slide.figure).join('\n') == "");
    }
}

TEST_CASE("A lesson whose checkpoint has gone says so and shows the bundled model", "[lesson-checkpoints]") {
    Scene scene = sceneAt("self-attention/trained");
    scene.model = "no/such/folder";
    const Slide slide = buildSlide(scene);
    CHECK(slide.traces.at(0)->model() == openModel("zh-en-transformer"));
    CHECK(slide.noticeText().contains("no/such/folder"));
}
