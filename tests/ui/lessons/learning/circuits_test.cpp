#include "tests/ui/lessons/lesson_support.h"
#include "ui/figures/faults.h"
#include "ui/lessons/circuits/copying.h"
#include "ui/library/languages.h"
#include "ui/library/models.h"

namespace attnlab::test::circuits_lesson {
namespace {

Matrix headIn(const Trace& trace, int layer, int head = 0) {
    return trace.matrix({Kind::Decoder, Stage::Weights, layer, head});
}

/// In six letters and the same again: the weight of the second round on the letter after each one's copy.
float onStripe(const Matrix& weights) {
    return weights.block(6, 1, 5, 5).diagonal().mean();
}

float onPrevious(const Matrix& weights) {
    return weights.diagonal(-1).mean();
}

} // namespace

TEST_CASE("The lesson on circuits is laid out without faults", "[circuits-lesson][layout]") {
    checkLayoutOfLesson("circuits");
}

TEST_CASE("A habit is claimed only for a head that has it", "[circuits-lesson][claims]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    for (const QString& text : seededSentences(pair, 12)) {
        INFO(text.toStdString());
        const Slide back = buildSlide(sceneAt("circuits/previous", text, pair));
        const float share = onPrevious(back.numbers->values);
        CHECK(back.caption.contains("has a habit") == (share > 0.5));
        for (int head = 0; head < 16; ++head)
            CHECK(onPrevious(headIn(*back.traces.at(0), head / 4, head % 4)) <= share + 1e-5);

        const Slide sink = buildSlide(sceneAt("circuits/sink", text, pair));
        const Matrix& weights = sink.numbers->values;
        CHECK(sink.caption.contains("most of its weight") ==
              (weights.col(0).tail(weights.rows() - 1).mean() > 0.5));

        const Slide muted = buildSlide(sceneAt("circuits/explanation", text, pair));
        const Matrix& heads = muted.numbers->values;
        CHECK(heads(0, 0) >= heads(1, 0));
        if (muted.caption.contains("far more"))
            CHECK(std::abs(heads(1, 2) - heads(1, 1)) > 2 * std::abs(heads(0, 2) - heads(0, 1)));
    }
}

TEST_CASE("The opening sentence shows both habits, and that weights don't explain", "[circuits-lesson]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    const QString running = exampleSentences(pair).first();
    CHECK(buildSlide(sceneAt("circuits/previous", running, pair)).numbers->values.diagonal(-1).minCoeff() >
          0.7);
    CHECK(buildSlide(sceneAt("circuits/sink", running, pair)).caption.contains("most of its weight"));
    CHECK(buildSlide(sceneAt("circuits/explanation", running, pair)).caption.contains("far more"));
}

TEST_CASE("Two heads copy together, and muting either stops that", "[circuits-lesson]") {
    const Slide slide = slideWith("circuits/induction");
    const Trace& trace = *slide.traces.at(0);
    CHECK(onPrevious(headIn(trace, 0).topLeftCorner(6, 6)) > 0.6);
    CHECK(onStripe(headIn(trace, 1)) > 0.8);
    CHECK(slide.caption.contains("the model predicts it again"));
    CHECK(slideWith("circuits/two-heads").caption.contains("matches the note"));
    CHECK(slideWith("circuits/question").answer.contains("just after it"));

    const Slide muted = slideWith("circuits/mute");
    CHECK(muted.numbers->values(0, 0) > 0.85);
    CHECK(muted.numbers->values.bottomRows(2).maxCoeff() < 0.45); // Each lucky guess adds up to 0.2.
    CHECK(muted.caption.contains("Mute either head"));
    CHECK(muted.traces.at(1)->intervention().mutedHeads == std::set<Head>{{Kind::Decoder, 0, 0}});
    CHECK(muted.traces.at(2)->intervention().mutedHeads == std::set<Head>{{Kind::Decoder, 1, 0}});
}

TEST_CASE("The induction head forms late and fast, and not with one layer", "[circuits-lesson]") {
    const Slide sudden = slideWith("circuits/sudden");
    // From the second R on the first L.
    CHECK(headIn(*sudden.traces.at(0), 1)(8, 3) <= 0.15);
    CHECK(headIn(*sudden.traces.at(1), 1)(8, 3) >= 0.85);
    // It takes longer to reach a quarter than to get from there to three quarters.
    const Eigen::ArrayXf weight = sudden.numbers->values.col(0);
    CHECK((weight < 0.25).count() > (weight >= 0.25 && weight < 0.75).count());
    const Slide layers = slideWith("circuits/one-layer");
    CHECK(layers.numbers->values.bottomRows(1)(0) < 0.2);
    CHECK(layers.numbers->values.bottomRows(1)(1) > 1.3);
    CHECK(onStripe(headIn(*layers.traces.at(1), 0)) < 0.35);
}

// Training amplifies rounding, which differs between machines, so the lesson's run must not be a lucky one.
TEST_CASE("The circuit forms from other seeds too", "[circuits-lesson]") {
    const TrainingRunPtr shown = lessons::circuits::copyingRun(2);
    TrainingSettings settings = shown->settings();
    settings.seed += GENERATE(1, 2, 3);
    const TracePtr trace =
        trainingRun(toyData("induction"), settings)->modelAt(settings.steps)->run({.text = "KDRLWMKDRLWM"});
    CHECK(onStripe(headIn(*trace, 1)) > 0.8);
    CHECK(onPrevious(headIn(*trace, 0).topLeftCorner(6, 6)) > 0.6);
}

TEST_CASE("The steps on circuits run on a checkpoint, and claim no circuit in random weights",
          "[circuits-lesson][lesson-checkpoints]") {
    Scene scene = sceneAt({}, "a red car.", "en-fr");
    scene.model = "tests/fixtures/families/" + QString(GENERATE("gpt2", "llama"));
    for (const QString step : {"problem", "previous", "sink", "explanation", "induction", "two-heads", "mute",
                               "recap", "question"}) {
        INFO(scene.model << ' ' << step);
        scene.step = "circuits/" + step;
        const Slide slide = buildSlide(scene);
        CHECK(slide.traces.at(0)->model() == openModel(scene.model));
        CHECK(attnlab::layoutFaults(slide.figure).join('\n') == "");
        CHECK_FALSE(
            slide.caption.contains(QRegularExpression("predicts it again|Mute either|copying is gone")));
    }
    scene.model = "tests/fixtures/families/bert";
    CHECK_THROWS_WITH(buildSlide(scene), Catch::Contains("has no decoder"));
}

} // namespace attnlab::test::circuits_lesson
