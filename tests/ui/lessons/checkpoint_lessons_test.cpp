#include "tests/ui/lessons/lesson_support.h"
#include "ui/course/lecture.h"
#include "ui/figures/faults.h"
#include "ui/library/models.h"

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
        const bool suits = !step.startsWith("decoder") || checkpoint->info().decoderLayers > 0;
        const Slide slide = buildSlide(scene, {.onScreen = !suits});
        if (!suits) {
            CHECK_THROWS_WITH(buildSlide(scene), Catch::Contains("families/bert, which has no decoder"));
            REQUIRE(slide.noticeText().contains("has no decoder, so this is the bundled model"));
            Scene remedied = scene;
            slide.notices.first().remedy(remedied);
            CHECK(buildSlide(remedied).notices.isEmpty());
        }
        CHECK(slide.traces.at(0)->model() == (suits ? checkpoint : openModel("en-fr-transformer")));
        CHECK(layoutFaults(slide.figure).join('\n') == "");
    }
}

TEST_CASE("A step whose checkpoint has gone, or is no Transformer, names it", "[lesson-checkpoints]") {
    Scene scene = sceneAt(GENERATE("self-attention/trained", "decoder/mask", "positions/schemes"));
    scene.model = "no/such/folder";
    CHECK_THROWS_WITH(buildSlide(scene), Catch::Contains("no/such/folder"));
    scene.step = "attention/query";
    CHECK_NOTHROW(buildSlide(scene));
    scene.step = "multi-head/query";
    scene.model = "resources/models/zh-en-attention";
    CHECK_THROWS_WITH(buildSlide(scene),
                      Catch::Contains("models/zh-en-attention, which is not a Transformer"));
}

TEST_CASE("A lecture made of the course gives an encoder only to the steps that can show one",
          "[lesson-checkpoints]") {
    Scene example = sceneAt({}, "a red car.", "en-fr");
    example.model = "tests/fixtures/families/bert";
    for (const LectureSlide& slide : lectureFromCourse("decoder", example).slides)
        CHECK(slide.scene().model == "en-fr-transformer");
    QStringList shown;
    for (const LectureSlide& slide : lectureFromCourse("multi-head", example).slides)
        if (slide.scene().model.endsWith("/bert"))
            shown << slide.scene().step;
    CHECK(shown.contains("multi-head/scores"));
    CHECK_FALSE(shown.contains("multi-head/problem"));
}
