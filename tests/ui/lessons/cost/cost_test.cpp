#include "tests/ui/lessons/lesson_support.h"
#include "tests/ui/support/window.h"
#include "ui/figures/faults.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/cost/parts.h"
#include "ui/lessons/cost/published.h"
#include "ui/library/models.h"

#include <QPushButton>
#include <QRegularExpression>

#include <numeric>

using namespace attnlab;
using namespace attnlab::test;

namespace cost_test {
namespace {

Scene costOn(const QString& step, const QString& family) {
    Scene scene = sceneAt("cost/" + step, "a red car.", "en-fr");
    scene.model = "tests/fixtures/families/" + family;
    scene.answerRevealed = step == "question";
    return scene;
}

/// The head whose numbers a figure shows first.
Head headIn(const Slide& slide) {
    return headOf(slide.figure.grids.at(0).origin.site);
}

} // namespace

TEST_CASE("The cost lesson is laid out without faults", "[cost][layout]") {
    checkLayoutOfLesson("cost");
}

TEST_CASE("The scores grow as the square, up to a million tokens", "[cost]") {
    CHECK(slideWith("cost/problem").numbers->values == Matrix{{2, 4}, {4, 16}, {8, 64}});
    CHECK(slideWith("cost/million").caption.contains("2 TB"));
    CHECK(slideWith("cost/million", {{"noughts", 4}}).caption.contains("200 MB"));
    CHECK_FALSE(textsOf(slideWith("cost/million", {{"noughts", 4}}).figure).contains("20 GB"));
    CHECK(lessons::cost::bytesText(999'600) == "1.0 MB");
}

TEST_CASE("The published caches have their well-known sizes", "[cost]") {
    // 512 KiB and 128 KiB for each token of the Llamas.
    CHECK(slideWith("cost/models", {{"doublings", 0}}).numbers->values == Matrix{{524288}, {131072}, {8192}});
    CHECK(slideWith("cost/cache").numbers->values(3, 0) == 2147483648.0F);
    const lessons::cost::ModelShape older = lessons::cost::llama2(), newer = lessons::cost::llama3();
    CHECK((older.heads == newer.heads && older.cache.layers == newer.cache.layers));
    CHECK(newer.heads == 4 * newer.cache.keyHeads);
}

TEST_CASE("A checkpoint's cache is as large as the different keys and values of its run", "[cost]") {
    Scene scene = costOn("models", GENERATE("gpt2", "llama"));
    scene.controls["doublings"] = 0;
    const Slide slide = buildSlide(scene);
    const Trace& trace = *slide.traces.at(0);
    Eigen::Index numbers = 0;
    for (int layer = 0; layer < trace.layers(Kind::Decoder); ++layer) {
        for (const Stage stage : {Stage::Key, Stage::Value}) {
            QList<Vector> different;
            for (int head = 0; head < trace.heads(Kind::Decoder); ++head)
                if (const Vector row = trace.row({Kind::Decoder, stage, layer, head}, 1);
                    !different.contains(row))
                    different << row;
            numbers += different.size() * different[0].size();
        }
    }
    REQUIRE(slide.numbers->rows() == 4);
    CHECK(slide.numbers->values(3, 0) == 2 * numbers);
}

TEST_CASE("Sharing is shown with the model's own heads", "[cost]") {
    const Slide slide = slideWith("cost/sharing");
    CHECK(slide.numbers->values == Matrix{{4}, {2}, {1}});
    CHECK(slide.caption.contains("tiny-gpt shares them among its heads, which cuts its cache to 50%"));
    CHECK(buildSlide(costOn("sharing", "gpt2")).caption.contains("shares none"));
}

TEST_CASE("A window bounds the keys, and layers widen it", "[cost]") {
    CHECK(slideWith("cost/window", {{"window", 4}}).numbers->values.rowwise().sum().transpose() ==
          Matrix{{1, 2, 3, 4, 4, 4, 4, 4}});
    CHECK(slideWith("cost/reach")
              .caption.contains("“他说” can reach “学校” by a relay, and the output draws on 7"));
    CHECK(slideWith("cost/reach", {{"window", 5}}).caption.contains("draws on 8"));
    CHECK(slideWith("cost/reach", {{"layers", 1}}).caption.contains("goes back to “想”"));
}

TEST_CASE("The tiles' and the shared keys' claims hold for any sentence", "[cost]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    for (const QString& text : seededSentences(pair, 25)) {
        INFO(text);
        const Slide running = buildSlide(sceneAt("cost/running", text, pair));
        const Trace& trace = *running.traces.at(0);
        const Vector scores = trace.row(siteOf(headIn(running), Stage::Scores), 7);
        CHECK(running.numbers->values(1, 1) == Approx((scores.array() - scores.maxCoeff()).exp().sum()));
        if (running.caption.contains("new maximum"))
            CHECK(running.caption.contains(
                formatNumber(std::exp(scores.head(4).maxCoeff() - scores.maxCoeff()), 2)));
        else
            CHECK(scores.maxCoeff() - scores.head(4).maxCoeff() < 0.01);

        const Slide exact = buildSlide(sceneAt("cost/exact", text, pair));
        const Vector plain = trace.row(siteOf(headIn(exact), Stage::HeadOutput), 7);
        CHECK((exact.numbers->values - plain).cwiseAbs().maxCoeff() < 1e-5);

        const Slide question = buildSlide(sceneAt("cost/question", text, pair));
        const Head first = headIn(question), second = headOf(question.numbers->origin->site);
        REQUIRE(first != second);
        CHECK(trace.matrix(siteOf(first, Stage::Key)) == trace.matrix(siteOf(second, Stage::Key)));
        const auto topOf = [&](Head head) {
            return lessons::largestAt(trace.row(siteOf(head, Stage::Weights), 7));
        };
        CHECK(question.answer.contains("looks most") == (topOf(first) != topOf(second)));
    }
}

TEST_CASE("The fixed examples' tiles can be checked by hand, as rounded", "[cost]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    const auto writtenOn = [&](const QString& step) {
        const QString text = pair == "en-fr" ? "She has a red car." : "我喜欢吃洋葱。";
        std::vector<double> numbers;
        for (QString number : textsOf(buildSlide(sceneAt(step, text, pair)).figure)
                                  .filter(QRegularExpression(R"(^−?\d+\.\d\d$)")))
            numbers.push_back(number.replace("−", "-").toDouble());
        return numbers;
    };
    const auto same = [](double byHand, double written) {
        return std::abs(byHand - written) <= 0.005 + 1e-9;
    };
    // Eight scores and two maxima, then the powers, then the line of sums.
    const std::vector<double> running = writtenOn("cost/running");
    REQUIRE(running.size() == 23);
    CHECK(same(running[10] + running[11] + running[12] + running[13], running[18]));
    CHECK(same(running[14] + running[15] + running[16] + running[17], running[21]));
    CHECK((running[19] > 0.1 && running[19] < 0.9));
    CHECK(same(running[18] * running[19], running[20]));
    CHECK(same(running[20] + running[21], running[22]));
    // Each tile's powers and values, then the line of blends, then the two answers.
    const std::vector<double> exact = writtenOn("cost/exact");
    REQUIRE(exact.size() == 23);
    CHECK(same(std::inner_product(exact.data(), &exact[4], &exact[4], 0.0), exact[16]));
    CHECK(same(std::inner_product(&exact[8], &exact[12], &exact[12], 0.0), exact[19]));
    CHECK(same(exact[16] * exact[17], exact[18]));
    CHECK(same(exact[18] + exact[19], exact[20]));
    CHECK(same(exact[20] / running[22], exact[21]));
    CHECK(exact[21] == exact[22]);
}

TEST_CASE("The cost lesson runs on any decoder, and its question on one that shares keys", "[cost]") {
    const QString family = GENERATE("gpt2", "llama", "t5");
    for (const QString step :
         {"problem", "cache", "sharing", "models", "window", "reach", "running", "exact"}) {
        INFO(family << ' ' << step);
        const Slide slide = buildSlide(costOn(step, family));
        CHECK(slide.traces.at(0)->model() == openModel(slide.scene.model));
        CHECK(slide.traces.at(0)->queries(Kind::Decoder).size() == 8);
        CHECK(layoutFaults(slide.figure).join('\n') == "");
    }
    if (family == "llama")
        CHECK_NOTHROW(buildSlide(costOn("question", family)));
    else
        CHECK_THROWS_WITH(buildSlide(costOn("question", family)), Catch::Contains("no heads that share"));
}

TEST_CASE("The top bar names tiny-gpt where the cost lesson shows it", "[cost][window]") {
    const Window ui(sceneAt("cost/window"));
    CHECK(ui.find<QPushButton>("model")->text().startsWith("tiny-gpt"));
}

} // namespace cost_test
