#include "tests/ui/lessons/lesson_support.h"
#include "ui/figures/faults.h"
#include "ui/library/models.h"
#include "ui/library/scene_files.h"

using namespace attnlab;
using namespace attnlab::test;

namespace {

Scene onFamily(const QString& step, const QString& family) {
    Scene scene = sceneAt(step, "a red car.", "en-fr");
    scene.model = "tests/fixtures/families/" + family;
    return scene;
}

} // namespace

TEST_CASE("A step runs on each checkpoint that has what it shows", "[lesson-checkpoints]") {
    const auto [family, steps] = GENERATE(table<const char*, const char*>(
        {{"gpt2", "embeddings/tokens embeddings/one-hot decoder/probabilities decoder/generate decoder/cache "
                  "decoder/question"},
         {"llama", "decoder/probabilities decoder/generate decoder/cache"},
         {"t5", "decoder/problem decoder/shift decoder/cross decoder/probabilities decoder/generate "
                "decoder/cache decoder/training decoder/recap encoder/problem encoder/layers"},
         {"bert", "encoder/problem encoder/diagram encoder/residual encoder/norm encoder/feed-forward "
                  "encoder/question"}}));
    for (const QString& step : QString(steps).split(' ')) {
        INFO(family << ' ' << step);
        const Scene scene = onFamily(step, family);
        const Slide slide = buildSlide(scene);
        CHECK_FALSE(slide.traces.empty());
        CHECK(std::ranges::all_of(
            slide.traces, [&](const TracePtr& trace) { return trace->model() == openModel(scene.model); }));
        CHECK(layoutFaults(slide.figure).join('\n') == "");
    }
}

TEST_CASE("A step that doesn't fit a checkpoint names what that lacks", "[lesson-checkpoints]") {
    const auto [family, step, lack] = GENERATE(table<const char*, const char*, const char*>(
        {{"gpt2", "decoder/cross", "cross-attention"},
         {"gpt2", "encoder/layers", "has no encoder"},
         {"bert", "decoder/cache", "has no decoder"},
         {"llama-headless", "decoder/generate", "no output layer"},
         {"t5", "encoder/norm", "no norm after the residual"}}));
    CHECK_THROWS_WITH(buildSlide(onFamily(step, family)), Catch::Contains(lack));
    CHECK(buildSlide(onFamily(step, family), {.onScreen = true}).noticeText().contains(lack));
}

TEST_CASE("A checkpoint that can't spell a step's example says so", "[lesson-checkpoints]") {
    Scene scene = onFamily("encoder/layers", "t5");
    scene.pair = "zh-en";
    CHECK_THROWS_WITH(buildSlide(scene), Catch::Contains("has no tokens for"));
}

TEST_CASE("A model with no encoder generates from the end of the typed text", "[lesson-checkpoints]") {
    Scene scene = onFamily("decoder/generate", "gpt2");
    scene.controls["sentence.forced"] = QJsonObject{{"0", 20}};
    scene.controls["sentence.reached"] = 0;
    const Slide slide = buildSlide(scene);
    const Trace& trace = *slide.traces.at(0);
    REQUIRE(trace.promptLength() > 1);
    CHECK(trace.written().at(trace.promptLength() - 1).id == 20);
    CHECK(slide.caption.contains("was forced here"));
}

TEST_CASE("A released slide that showed the bundled model beside an open checkpoint still does",
          "[lesson-checkpoints]") {
    const QJsonObject saved{{"version", 1},         {"step", "decoder/generate"},
                            {"pair", "en-fr"},      {"model", "no/such-model"},
                            {"text", "I am here."}, {"controls", QJsonObject()}};
    CHECK(buildSlide(sceneFromJson(saved)).traces.at(0)->model() == openModel("en-fr-transformer"));
}
