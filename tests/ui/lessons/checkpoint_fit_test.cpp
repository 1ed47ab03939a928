#include "tests/ui/lessons/lesson_support.h"
#include "tests/ui/support/window.h"
#include "ui/figures/faults.h"
#include "ui/library/models.h"
#include "ui/library/scene_files.h"
#include "ui/scene/picture_file.h"
#include "ui/window/models/model_chooser.h"

using namespace attnlab;
using namespace attnlab::test;

namespace {

Scene onFamily(const QString& step, const QString& family) {
    Scene scene = sceneAt(step, "a red car.", "en-fr");
    scene.model = "tests/fixtures/families/" + family;
    return scene;
}

} // namespace

TEST_CASE("A folder opens on a step that can show it", "[lesson-checkpoints][window]") {
    const auto [family, step] =
        GENERATE(table<QString, QString>({{"gpt2", "decoder/probabilities"}, {"bert", "explore/stages"}}));
    const QString folder = "tests/fixtures/families/" + family;
    Window ui(sceneAt("decoder/probabilities", "a red car.", "en-fr"));
    openPretrainedModel(ui.workspace, &ui.window, folder);
    REQUIRE(QTest::qWaitFor([&] { return ui.scene().model == folder; }, 120000));
    CHECK(ui.scene().step == step);
}

TEST_CASE("A step runs on each checkpoint that has what it shows", "[lesson-checkpoints]") {
    const auto [family, steps] = GENERATE(table<const char*, const char*>(
        {{"gpt2", "embeddings/problem embeddings/tokens embeddings/one-hot embeddings/lookup "
                  "embeddings/batch multi-head/recap multi-head/question positions/input "
                  "decoder/probabilities decoder/generate decoder/cache "
                  "decoder/question"},
         {"llama", "decoder/probabilities decoder/generate decoder/cache"},
         {"t5", "decoder/problem decoder/shift decoder/cross decoder/probabilities decoder/generate "
                "overview/translation multi-head/mute positions/order decoder/padding decoder/cache "
                "decoder/training decoder/recap encoder/problem encoder/layers"},
         {"bert", "embeddings/lookup embeddings/batch positions/order positions/input encoder/problem "
                  "encoder/diagram encoder/residual encoder/norm encoder/feed-forward "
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
         {"llama", "positions/input", "positions into its attention scores"},
         {"bert", "multi-head/mute", "has no decoder"},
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

TEST_CASE("The lesson's points hold on a trained checkpoint", "[lesson-checkpoints]") {
    const auto on = [](const QString& step) {
        Scene scene = sceneAt(step, "She has a red car.", "en-fr");
        scene.model = "tiny-bert";
        Slide slide = buildSlide(scene);
        CHECK(layoutFaults(slide.figure).join('\n') == "");
        return slide;
    };
    // Without positions, “loves” gets one output in “tom loves mary” and “mary loves tom”.
    const Slide swapped = on("positions/problem");
    const Site output{Kind::Encoder, Stage::FeedForwardNorm, 3};
    CHECK(swapped.traces.at(1)->queries(Kind::Encoder).at(1).text == "mary");
    CHECK(swapped.traces[0]->row(output, 2).isApprox(swapped.traces[1]->row(output, 2), 1e-4F));

    const Slide twins = on("self-attention/context");
    const Site input{Kind::Encoder, Stage::Input};
    CHECK(twins.traces.at(1)->queries(Kind::Encoder).at(3).text == "right");
    CHECK(twins.traces[0]->row(input, 3) == twins.traces[1]->row(input, 3));
    CHECK_FALSE(twins.traces[0]->row(output, 3).isApprox(twins.traces[1]->row(output, 3), 1e-2F));
}

TEST_CASE("A batch is padded with the checkpoint's own token", "[lesson-checkpoints]") {
    Scene scene = sceneAt("embeddings/batch", "Go.", "en-fr");
    scene.model = "tiny-gpt";
    const Matrix ids = buildSlide(scene).numbers->values;
    CHECK(ids(0, ids.cols() - 1) == 1); // Its end token; 0 is its <s>.
}

TEST_CASE("The tiny models open by name, and give the best logit that transformers gives",
          "[lesson-checkpoints]") {
    const auto check = [](const char* name, const Request& request, Site site, int row, int best,
                          double logit) {
        int found = 0;
        CHECK(openModel(name)->run(request)->row(site, row).maxCoeff(&found) == Approx(logit).margin(1e-3));
        CHECK(found == best);
    };
    check("tiny-gpt", {.text = "She has a red"}, {Kind::Decoder, Stage::Logits}, 4, 683, 7.90505);
    check("tiny-bert", {.text = "我喜[MASK]吃洋葱。"}, {Kind::Encoder, Stage::Logits}, 3, 1429, 16.30536);
    check("tiny-vit", {.picture = readPicture("resources/pictures/fashion/bag.png")},
          {Kind::Encoder, Stage::ClassLogits}, 0, 8, 5.57441);
}

TEST_CASE("A scene written by hand keeps a later language pack's model", "[lesson-checkpoints]") {
    const QJsonObject written{
        {"step", "decoder/generate"}, {"model", "en-zh-transformer"}, {"text", "I am here."}};
    CHECK(buildSlide(sceneFromJson(written)).traces.at(0)->model() == openModel("en-zh-transformer"));
}

TEST_CASE("A released slide that showed the bundled model beside an open checkpoint still does",
          "[lesson-checkpoints]") {
    const QJsonObject saved{{"version", 1},         {"step", "decoder/generate"},
                            {"pair", "en-fr"},      {"model", "no/such-model"},
                            {"text", "I am here."}, {"controls", QJsonObject()}};
    CHECK(buildSlide(sceneFromJson(saved)).traces.at(0)->model() == openModel("en-fr-transformer"));
}
