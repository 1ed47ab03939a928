#include "tests/ui/lessons/lesson_support.h"

using namespace attnlab;
using namespace attnlab::test;

TEST_CASE("The self-attention lesson is laid out without faults", "[self-attention][layout]") {
    checkLayoutOfLesson("self-attention");
}

TEST_CASE("The worked example matches a calculation by hand", "[self-attention]") {
    CHECK(slideWith("self-attention/projections").numbers->values == Matrix{{1, 2}, {2, 0}, {-1, 2}});
    CHECK(slideWith("self-attention/products").numbers->values == Matrix{{-1, 4, 3}, {2, 0, 2}, {-3, 4, 1}});
    // The middle row's scores are √2, 0, √2, and the values (−2, −1), (0, 3), (3, −1).
    const float high = std::exp(std::sqrt(2.0F)) / (2 * std::exp(std::sqrt(2.0F)) + 1);
    const Slide weights = slideWith("self-attention/softmax");
    CHECK(weights.numbers->values.row(1).isApprox(Vector{{high, 1 - 2 * high, high}}));
    CHECK(textsOf(weights.figure).count("1.00") == 3);
    CHECK(textsOf(weights.figure).contains("1.65"));
    CHECK(slideWith("self-attention/blend")
              .numbers->values.row(1)
              .isApprox(Vector{{high, 3 - 8 * high}}, 1e-5F));
}

TEST_CASE("A number typed into X reaches the later steps", "[self-attention]") {
    Scene scene = sceneAt("self-attention/projections");
    const Slide slide = buildSlide(scene);
    const auto firstOfX =
        std::ranges::find_if(slide.figure.hotspots, [](const Hotspot& spot) { return bool(spot.type); });
    REQUIRE(firstOfX != slide.figure.hotspots.end());
    firstOfX->type(scene, "3");
    scene.setStep("self-attention/products");
    // q₀ = (3, 2), and the keys are (3, 1), (0, 2) and (1, 1).
    CHECK(buildSlide(scene).numbers->values.row(0) == Vector{{11, 4, 5}});
}

TEST_CASE("Changing what someone brings changes no weight, and changing their key does", "[self-attention]") {
    const Matrix usual = slideWith("self-attention/matchmaking").numbers->values;
    const QJsonObject edit{{"1,0", -5}};
    CHECK(slideWith("self-attention/matchmaking", {{"brings", edit}}).numbers->values == usual);
    CHECK(slideWith("self-attention/matchmaking", {{"shows", edit}}).numbers->values(0, 1) < 0.01);
}

TEST_CASE("The question's new V moves the output and no weight", "[self-attention]") {
    const Slide slide = slideWith("self-attention/question");
    REQUIRE(slide.traces.size() == 2);
    const auto both = [&](Stage stage) {
        return slide.traces[0]
            ->matrix({Kind::Encoder, stage})
            .isApprox(slide.traces[1]->matrix({Kind::Encoder, stage}));
    };
    CHECK(both(Stage::Weights));
    CHECK_FALSE(both(Stage::HeadOutput));
}

TEST_CASE("Unscaled scores saturate as a large simulation says they do", "[self-attention]") {
    const auto match = QRegularExpression(R"(averages (\S+) without scaling, and (\S+) with)")
                           .match(slideWith("self-attention/scale").caption);
    CHECK(match.captured(1).toDouble() == Approx(0.87).margin(0.03));
    CHECK(match.captured(2).toDouble() == Approx(0.32).margin(0.02));
    CHECK(slideWith("self-attention/scale", {{"scaled", false}}).numbers->values.maxCoeff() >
          slideWith("self-attention/scale").numbers->values.maxCoeff());
}

TEST_CASE("The trained step shows the chosen head's weights", "[self-attention]") {
    const Slide slide = slideWith("self-attention/trained", {{"layer", 1}, {"head", 2}});
    const QStringList texts = textsOf(slide.figure);
    const Matrix weights = slide.traces[0]->matrix({Kind::Encoder, Stage::Weights, 1, 2});
    for (const float weight : weights.reshaped())
        CHECK(texts.contains(formatNumber(weight, 2)));
}
