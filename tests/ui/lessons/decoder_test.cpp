#include "tests/ui/lessons/lesson_support.h"

using namespace attnlab;
using namespace attnlab::test;

namespace {

/// 0 is the right mask, 1 zeroes the scores and 2 the weights.
Matrix maskedWeights(const QString& target, int masking) {
    return slideWith(masking == 0 ? "decoder/mask" : "decoder/wrong-masks",
                     {{"sentence.target", target}, {"zeroed", masking - 1}})
        .numbers->values;
}

} // namespace

TEST_CASE("The decoder lesson is laid out without faults", "[decoder][layout]") {
    checkLayoutOfLesson("decoder");
}

TEST_CASE("Each row is asked for the next token of the typed target", "[decoder]") {
    const Slide slide = slideWith("decoder/shift", {{"sentence.target", "i like cats"}, {"sentence.row", 1}});
    CHECK(slide.numbers->columnLabels.first() == "i");
    CHECK(slide.numbers->columnLabels.last() == "⟨/s⟩");
    CHECK(slide.caption.contains("row of “i” has to predict “like”"));
}

TEST_CASE("Under the right mask alone, a later word changes no earlier row", "[decoder]") {
    for (const int masking : {0, 1, 2}) {
        const Matrix a = maskedWeights("i like to eat", masking),
                     b = maskedWeights("i like to sleep", masking);
        REQUIRE(a.rows() == b.rows());
        // A zero score is the same for any word, so that mask leaks through the values instead.
        if (masking != 1)
            CHECK(a.topRows(4).isApprox(b.topRows(4), 1e-5F) == (masking == 0));
        CHECK(a.rowwise().sum().isOnes(1e-4F) == (masking != 2));
        CHECK(a.row(0).tail(a.cols() - 1).isZero() == (masking != 1));
    }
}

TEST_CASE("Masked padding changes nothing, and unmasked padding takes weight", "[decoder]") {
    const Matrix alone = slideWith("decoder/padding", {{"pads", 0}}).numbers->values;
    const Matrix hidden = slideWith("decoder/padding", {{"pads", 5}}).numbers->values;
    REQUIRE(hidden.rows() == alone.rows());
    CHECK(hidden.leftCols(alone.cols()).isApprox(alone, 1e-4F));
    CHECK(hidden.rightCols(5).isZero());
    CHECK(slideWith("decoder/padding", {{"pads", 5}, {"hide", false}}).numbers->values.rightCols(5).sum() >
          0);
}

TEST_CASE("Forcing a word keeps the source's keys and the earlier rows", "[decoder]") {
    const Slide before = slideWith("decoder/generate", {{"sentence.reached", 1}});
    const Token second = before.traces[0]->candidates(1, 2)[1].token;
    const auto hotspot =
        std::ranges::find(before.figure.hotspots, "Write “" + labelOf(second) + "” instead", &Hotspot::tip);
    REQUIRE(hotspot != before.figure.hotspots.end());
    Scene scene = before.scene;
    hotspot->click(scene);
    const TracePtr was = before.traces[0], now = buildSlide(scene).traces[0];
    CHECK(now->written()[1].id == second.id);
    CHECK(now->matrix({Kind::Cross, Stage::Key, 1}) == was->matrix({Kind::Cross, Stage::Key, 1}));
    const Site ownKeys{Kind::Decoder, Stage::Key, 1};
    CHECK(now->row(ownKeys, 1).isApprox(was->row(ownKeys, 1), 1e-4F));
    CHECK_FALSE(now->row(ownKeys, 2).isApprox(was->row(ownKeys, 2), 1e-4F));
}

TEST_CASE("Doubling the temperature takes the square root of the odds", "[decoder]") {
    const Table cool = *slideWith("decoder/probabilities").numbers;
    const Table warm = *slideWith("decoder/probabilities", {{"temperature", 2}}).numbers;
    CHECK(warm.rowLabels == cool.rowLabels);
    CHECK(warm.values(0, 0) / warm.values(1, 0) ==
          Approx(std::sqrt(cool.values(0, 0) / cool.values(1, 0))).epsilon(1e-3));
}

TEST_CASE("The first masked row is 1, 0, 0, 0 whatever the scores", "[decoder]") {
    const QJsonObject edits{{"first row", QJsonObject{{"0,0", -900}, {"0,3", 900}}}};
    CHECK_FALSE(textsOf(slideWith("decoder/question", edits, false).figure).contains("1.00"));
    const QStringList texts = textsOf(slideWith("decoder/question", edits).figure);
    CHECK(texts.mid(texts.indexOf("1.00"), 4) == QStringList{"1.00", "0", "0", "0"});
}
