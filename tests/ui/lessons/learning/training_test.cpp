#include "tests/ui/lessons/lesson_support.h"
#include "ui/figures/faults.h"
#include "ui/library/models.h"

#include <cmath>

namespace attnlab::test::training_lesson {
namespace {

Slide fromSeed(const char* step, int seed, QJsonObject controls = {}) {
    controls["seed"] = seed;
    return slideWith(QString("training/") + step, controls);
}

/// Training amplifies rounding, which differs between machines, so each claim must hold for several runs.
const std::vector seeds{0, 1, 3};

float mirrored(const Matrix& weights) {
    return weights.leftCols(8).rowwise().reverse().diagonal().mean();
}

} // namespace

TEST_CASE("The lesson on training is laid out without faults", "[training-lesson][layout]") {
    checkLayoutOfLesson("training");
}

TEST_CASE("Attention starts even, and ends on the mirrored digit", "[training-lesson]") {
    const int seed = GENERATE(from_range(seeds));
    const Slide random = fromSeed("random", seed), trained = fromSeed("problem", seed);
    CHECK(random.numbers->values.maxCoeff() < 0.25);
    CHECK(random.numbers->values.minCoeff() > 0.02);
    CHECK(random.numbers->rowLabels.join("") != "62951413");
    CHECK(trained.numbers->rowLabels.join("") == "62951413");
    CHECK(mirrored(trained.numbers->values) > 0.9);
    CHECK(trained.caption.contains("just the input that it needs"));

    const Slide first = fromSeed("learning", seed, {{"moment", 0}}), last = fromSeed("learning", seed);
    CHECK(first.numbers->values == random.numbers->values);
    CHECK(last.numbers->values == trained.numbers->values);
    CHECK(last.caption.contains("mirrored"));
    const float between = mirrored(fromSeed("learning", seed, {{"moment", 2}}).numbers->values);
    CHECK((between > 0.15 && between < 0.9));
}

TEST_CASE("A prediction's loss is minus the log of the right token's probability", "[training-lesson]") {
    Scene scene = sceneAt("training/loss", "a red car.", "en-fr");
    scene.controls["sentence.predicted"] = 1;
    const bool onCheckpoint = GENERATE(false, true);
    if (onCheckpoint)
        scene.model = "tests/fixtures/families/gpt2";
    const Slide slide = buildSlide(scene);
    const Trace& trace = *slide.traces.at(0);
    CHECK((trace.model() == openModel(scene.model)) == onCheckpoint);
    const int row = onCheckpoint ? 1 : 9, right = trace.queries(Kind::Decoder).at(row + 1).id;
    const Eigen::ArrayXf powers = trace.row({Kind::Decoder, Stage::Logits}, row).array().exp();
    CHECK(slide.numbers->values(0, 0) == Approx(powers(right) / powers.sum()).epsilon(1e-4));
    CHECK(slide.numbers->values(0, 1) == Approx(std::log(powers.sum() / powers(right))).epsilon(1e-4));
    CHECK(slide.caption.contains(formatNumber(slide.numbers->values(0, 1), 2)));
    CHECK(attnlab::layoutFaults(slide.figure).join('\n') == "");
}

TEST_CASE("The gradient is the slope of the last page's loss, and a step against it lowers that",
          "[training-lesson]") {
    const int seed = GENERATE(from_range(seeds));
    const Vector step = fromSeed("gradient", seed, {{"rate", 0.05}}).numbers->values;
    const float before = step(0), gradient = step(1), after = step(2), loss = step(3), newLoss = step(4);
    CHECK(loss == Approx(fromSeed("loss", seed).numbers->values(0, 1)).epsilon(1e-3));
    CHECK(after == Approx(before - 0.05 * gradient).margin(1e-5));
    CHECK((newLoss - loss) / (after - before) == Approx(gradient).epsilon(0.2));
    const Slide usual = fromSeed("gradient", seed);
    CHECK(usual.numbers->values(0, 4) < loss - 0.05);
    CHECK(usual.caption.contains("lowers"));
}

TEST_CASE("A run fails with the wrong rate, or with no positions", "[training-lesson]") {
    const int seed = GENERATE(from_range(seeds));
    const Vector rates = fromSeed("rate", seed).numbers->values.bottomRows(1);
    CHECK(rates(0) > 0.5);
    CHECK(rates(1) < 0.2);
    CHECK(rates(2) > 1.5);

    const Slide slide = fromSeed("no-positions", seed);
    CHECK(slide.numbers->rowLabels.join("") != "62951413");
    CHECK(slide.caption.contains(QRegularExpression("[4-8] of the digits")));
    const Matrix weights = slide.traces.at(1)->matrix({Kind::Decoder, Stage::Weights}).bottomLeftCorner(8, 8);
    CHECK(mirrored(weights) < 0.25);
    CHECK(weights.col(1).isApprox(weights.col(3), 1e-4F)); // The digit 1, twice.
}

TEST_CASE("With no mask the model copies the next token, and then writes wrong digits", "[training-lesson]") {
    const Slide slide = fromSeed("no-mask", GENERATE(from_range(seeds)));
    CHECK(slide.numbers->values.rightCols(8).diagonal().mean() > 0.8);
    const Trace& reading = *slide.traces.at(0);
    for (int row = 8; row < 16; ++row)
        CHECK(reading.candidates(row, 1).at(0).token.id == reading.queries(Kind::Decoder)[row + 1].id);
    CHECK(slide.caption.contains(QRegularExpression("[3-8] of the digits")));
}

TEST_CASE("Four examples are learned by heart, and a thousand teach the rule", "[training-lesson]") {
    const int seed = GENERATE(from_range(seeds));
    const Matrix losses = fromSeed("unseen", seed).numbers->values;
    CHECK(losses.bottomRows(1)(0) < 0.3);
    CHECK(losses.bottomRows(1)(1) > losses(0, 1));
    CHECK(losses.bottomRightCorner(1, 2).maxCoeff() < 0.3);
}

TEST_CASE("The first loss is that of guessing", "[training-lesson]") {
    const Slide slide = fromSeed("question", GENERATE(from_range(seeds)));
    CHECK(slide.answer.contains("2.56"));
    CHECK(slide.numbers->values(0, 0) == Approx(std::log(13)).margin(0.2));
}

} // namespace attnlab::test::training_lesson
