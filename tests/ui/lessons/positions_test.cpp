#include "core/math/positions.h"
#include "tests/ui/lessons/lesson_support.h"

using namespace attnlab;
using namespace attnlab::test;

namespace {

Slide positionsSlide(const QString& step, const QJsonObject& controls = {},
                     const QString& text = "我喜欢吃洋葱。") {
    Scene scene = sceneAt("positions/" + step, text);
    scene.controls = controls;
    return buildSlide(scene);
}

} // namespace

TEST_CASE("The positions lesson is laid out without faults", "[positions][layout]") {
    checkLayoutOfLesson("positions");
}

TEST_CASE("Without positions, shuffling the input shuffles the encoder's rows", "[positions]") {
    const int round = GENERATE(0, 1, 2, 3);
    const bool withPositions = GENERATE(false, true);
    const Slide slide = positionsSlide("order", {{"sentence.shuffle", round}, {"positions", withPositions}},
                                       "他每天在公园里跑步。");
    REQUIRE(slide.traces.size() == 2);
    const std::vector<Token>& tokens = slide.traces[0]->queries(Kind::Encoder);
    const std::vector<Token>& shuffled = slide.traces[1]->queries(Kind::Encoder);
    REQUIRE(tokens != shuffled);
    REQUIRE(std::ranges::is_permutation(tokens, shuffled));
    const Site last{Kind::Encoder, Stage::FeedForwardNorm, slide.traces[0]->layers(Kind::Encoder) - 1};
    float gap = 0;
    for (int row = 0; row < std::ssize(shuffled); ++row) {
        const auto from = static_cast<int>(std::ranges::find(tokens, shuffled[row]) - tokens.begin());
        gap = std::max(
            gap, (slide.traces[0]->row(last, from) - slide.traces[1]->row(last, row)).cwiseAbs().maxCoeff());
    }
    CHECK((gap < 1e-4) == !withPositions);
    CHECK(slide.caption.contains(formatNumber(gap, withPositions ? 2 : 3)));
    if (!withPositions)
        CHECK(slide.traces[0]->output() == slide.traces[1]->output());
}

TEST_CASE("The running examples are spread in steps of 0.2 and 0.125", "[positions]") {
    CHECK(
        positionsSlide("fractions").caption.contains("0.200 in the first sentence and 0.125 in the second"));
    CHECK(positionsSlide("fractions", {}, "我真的不喜欢吃洋葱。")
              .caption.contains("0.125 in the first sentence and 0.200"));
}

TEST_CASE("Late in a text, counted positions make all tokens point one way", "[positions]") {
    const Matrix rows = positionsSlide("counting", {{"start", 30}}).numbers->values.rowwise().normalized();
    CHECK((rows * rows.transpose()).minCoeff() > 0.99);
}

TEST_CASE("The clocks show the sine and cosine of each hand", "[positions]") {
    const QStringList texts = textsOf(positionsSlide("clocks", {{"position", 7}}).figure);
    for (const double angle : {7.0, 0.7, 0.07}) {
        CHECK(texts.contains(formatNumber(std::sin(angle), 2)));
        CHECK(texts.contains(formatNumber(std::cos(angle), 2)));
    }
}

TEST_CASE("The distance between positions depends only on their offset", "[positions]") {
    const Slide slide = positionsSlide("distances", {{"offset", 1}, {"position", 41}});
    for (int offset = 1; offset < slide.numbers->rows(); ++offset) {
        const Eigen::VectorXf diagonal = slide.numbers->values.diagonal(offset);
        CHECK(diagonal.maxCoeff() - diagonal.minCoeff() < 1e-5);
    }
    CHECK(slide.caption.contains("distance 1.015"));
    CHECK(slide.caption.contains("offset 3 gives 2.217, but offset 6 gives 1.764"));
    CHECK(positionsSlide("question").answer.contains("1.0147 and 1.0147"));
}

TEST_CASE("The sum of cosines is the dot product, wherever the pair stands", "[positions]") {
    const PreciseMatrix table = sinusoidalPositions(5, 16);
    const QString product = formatNumber(table.row(0).dot(table.row(4)), 3);
    const Slide slide = positionsSlide("proof", {{"offset", 4}, {"position", GENERATE(0, 17, 49)}});
    CHECK(textsOf(slide.figure).contains("= " + product));
    CHECK(slide.caption.contains(product));
}

TEST_CASE("With the column for i, neighbours' distances wander", "[positions]") {
    CHECK(positionsSlide("slip").caption.contains("between 0.111 and 1.012"));
}

TEST_CASE("A repeated token differs by just the distance of its positions", "[positions]") {
    const Slide slide = positionsSlide("input", {}, "我看你，你看我。");
    const PreciseMatrix table = sinusoidalPositions(3, slide.numbers->columns());
    const QStringList texts = textsOf(slide.figure);
    CHECK(texts.contains("0.00 apart"));
    CHECK(texts.count(formatNumber((table.row(0) - table.row(2)).norm(), 2) + " apart") == 2);
}

TEST_CASE("A rotary score depends on the offset and not on the position", "[positions]") {
    const double expected = std::cos(std::atan2(0.8, 0.6) + 2 * angularSpeed(1, 16) - std::atan2(0.6, 0.8));
    const Slide slide = positionsSlide("schemes", {{"offset", 2}, {"position", GENERATE(0, 9, 23)}});
    CHECK(slide.caption.contains("score is " + formatNumber(expected, 3)));
    CHECK(textsOf(slide.figure).contains("a schematic, with no numbers"));
}

TEST_CASE("Explore's model lends its learned rows to the comparison", "[positions]") {
    Scene scene = sceneAt("positions/schemes");
    scene.model = GENERATE("tests/fixtures/families/gpt2", "tests/fixtures/families/bert");
    const Slide slide = buildSlide(scene);
    CHECK_FALSE(textsOf(slide.figure).contains("a schematic, with no numbers"));
    REQUIRE(slide.figure.grids.size() == 1);
    const Site site = slide.figure.grids[0].origin.site;
    const Matrix shown = slide.traces.at(0)->matrix(site);
    CHECK(shown == slide.traces[0]->model()->parameter(site).topRows(shown.rows()));
}

TEST_CASE("One sentence's step is several of a longer one's", "[positions]") {
    const QStringList texts = textsOf(positionsSlide("fractions").figure);
    CHECK(texts.contains("0.200 = 1.6 × step"));
    CHECK(texts.contains("0.200 = 4.0 × step"));
}

TEST_CASE("The wishes are judged on the tables that are shown", "[positions]") {
    const QStringList texts = textsOf(positionsSlide("wish", {{"probe", GENERATE(8, 35)}}).figure);
    CHECK(texts.contains("up to 39"));
    CHECK(texts.contains("16.00 and 16.00")); // √(16 × 4²)
    CHECK(texts.contains("2.21 and 2.21"));   // √(16 − 2 Σ cos 4ω)
}
