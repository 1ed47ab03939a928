#include "tests/ui/support/program.h"
#include "ui/library/scene_files.h"

using namespace attnlab;
using namespace attnlab::test;

TEST_CASE("A scene survives JSON whole", "[scene]") {
    const Head head{Kind::Cross, 1, 2};
    Scene scene = sceneAt("explore/stages");
    scene.controls = {{"layer", 1}, {"second", "猫 \"dog\""}, {"sort", 2}, {"range", "largest"}};
    scene.pin = Pin{1, {siteOf(head, Stage::Scores), 3, 4}};
    scene.answerRevealed = true;
    scene.whatIf = {{head},
                    {{head, 1, 2, 0.1F}},
                    {{head, 1, std::nullopt}, {head, std::nullopt, 0}},
                    {{2, 99}},
                    {{Kind::Encoder, Stage::AttentionResidual, 1}},
                    Masking::ZeroScore,
                    true,
                    true,
                    true,
                    true,
                    0.7F};
    CHECK(sceneFromJson(toJson(scene)) == scene);
}

TEST_CASE("A damaged scene names the field", "[scene]") {
    const test::Scratch folder;
    const auto read = [&](const char* text) {
        return sceneFromJson(readJsonFile(folder.write("scene.json", text)));
    };
    CHECK_THROWS_WITH(read("{}"), Catch::Contains("step"));
    CHECK_THROWS_WITH(read(R"({"step": "a/b", "text": 5})"), Catch::Contains("text"));
    CHECK_THROWS_WITH(read(R"({"step": "a/b", "pin": {"kind": "cross", "stage": "weights", "row": -1}})"),
                      Catch::Contains("row"));
    CHECK_THROWS_WITH(read(R"({"step": "a/b", "version": 3})"), Catch::Contains("newer"));
    CHECK_THROWS_WITH(read("{\n\"step\""), Catch::Contains("line 2"));
}

TEST_CASE("A new sentence or pair drops only what it makes meaningless", "[scene]") {
    Scene scene = sceneAt("attention/context");
    scene.controls = {{"sentence.word", 3}, {"equal", true}};
    choosePair(scene, "en-fr");
    CHECK(scene.text == "She has a red car.");
    CHECK(scene.controls == QJsonObject{{"equal", true}});
    scene.setText("My own words");
    choosePair(scene, "zh-en");
    CHECK(scene.text == "My own words");
    CHECK(scene.model == "zh-en-transformer");
}

TEST_CASE("A scene's patch is saved, shown, and does what muting does", "[scene]") {
    const Head head{Kind::Cross, 1, 2};
    Scene muted = test::sceneAt("explore/decoding");
    Scene patched = muted;
    muted.whatIf.mutedHeads = {head};
    patched.whatIf.patches = {{.site = siteOf(head, Stage::HeadOutput), .scale = 0}};
    const Site logits{Kind::Decoder, Stage::Logits};
    const Slide slide = buildSlide(sceneFromJson(toJson(patched)));
    CHECK(slide.traces[0]->matrix(logits) == buildSlide(muted).traces[0]->matrix(logits));
    CHECK(test::textsOf(slide.figure).join(' ').contains("patched"));

    patched.whatIf.patches.push_back({siteOf(head, Stage::Weights), 1, {0.25F, 0.75F}});
    CHECK(sceneFromJson(toJson(patched)) == patched);
    patched.setText("好");
    CHECK(patched.whatIf.patches.size() == 1);
}
