#include "tests/ui/lessons/lesson_support.h"

using namespace attnlab;
using namespace attnlab::test;

namespace {

Matrix attentionStage(const Slide& slide, Stage stage) {
    return slide.traces.back()->matrix({Kind::Cross, stage});
}

} // namespace

TEST_CASE("The attention lesson is laid out without faults", "[attention][layout]") {
    checkLayoutOfLesson("attention");
}

TEST_CASE("The context step shows the model's own scores and weights", "[attention]") {
    Scene scene = sceneAt("attention/context");
    scene.controls["sentence.word"] = 1;
    const Slide slide = buildSlide(scene);
    const QStringList texts = textsOf(slide.figure);
    const Matrix weights = attentionStage(slide, Stage::Weights);
    for (int key = 0; key < weights.cols(); ++key) {
        CHECK(texts.contains(formatNumber(weights(1, key), 2)));
        CHECK(texts.contains(formatNumber(attentionStage(slide, Stage::Scores)(1, key), 1)));
    }
    CHECK_FALSE(texts.contains("changed, not retrained"));
}

TEST_CASE("With equal scores the context is the mean of the states", "[attention]") {
    Scene scene = sceneAt("attention/question");
    scene.controls["sentence.word"] = 2;
    scene.answerRevealed = true;
    const Slide slide = buildSlide(scene);
    const Vector mean = attentionStage(slide, Stage::Value).colwise().mean();
    CHECK(attentionStage(slide, Stage::HeadOutput).row(2).isApprox(mean, 1e-4F));
    CHECK(textsOf(slide.figure).contains("changed, not retrained"));
}

TEST_CASE("Clicking another candidate writes it", "[attention]") {
    Scene scene = sceneAt("attention/word");
    scene.controls["sentence.word"] = 1;
    const Slide before = buildSlide(scene);
    const Token second = before.traces[0]->candidates(1, 2)[1].token;
    const auto hotspot =
        std::ranges::find(before.figure.hotspots, "Write “" + labelOf(second) + "” instead", &Hotspot::tip);
    REQUIRE(hotspot != before.figure.hotspots.end());
    hotspot->click(scene);
    CHECK(buildSlide(scene).traces.back()->written()[1].id == second.id);
}
