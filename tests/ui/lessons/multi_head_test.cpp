#include "tests/ui/lessons/lesson_support.h"
#include "ui/lessons/common/numbers.h"

namespace attnlab::test::multi_head {
namespace {

using lessons::largestAt;

int valueOf(const Slide& slide, const QString& name) {
    return std::ranges::find(slide.controls, name, &Control::name)->value.toInt();
}

Matrix stageOf(const Slide& slide, Stage stage, int head) {
    return slide.traces[0]->matrix({Kind::Encoder, stage, 1, head});
}

QString quotedToken(const Slide& slide, int token) {
    return inQuotes(labelOf(slide.traces[0]->keys(Kind::Encoder)[token]), 12);
}

} // namespace

TEST_CASE("The multi-head lesson is laid out without faults", "[multi-head][layout]") {
    checkLayoutOfLesson("multi-head");
}

TEST_CASE("The multi-head captions hold for any sentence", "[multi-head][claims]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    int habits = 0;
    for (const QString& text : seededSentences(pair, 100)) {
        CAPTURE(text);
        const auto slideAt = [&](const char* step) {
            return buildSlide(sceneAt(QString("multi-head/") + step, text, pair));
        };

        const Slide problem = slideAt("problem");
        const int asker = valueOf(problem, "sentence.token");
        const Vector budget = problem.numbers->values.row(asker);
        CHECK(budget.sum() == Approx(1));
        CHECK(problem.caption.contains(quotedToken(problem, asker) + " gives to " +
                                       quotedToken(problem, largestAt(budget))));

        const Slide query = slideAt("query");
        const auto favourite = [&](int head) {
            return quotedToken(
                query, largestAt(stageOf(query, Stage::Weights, head).row(valueOf(query, "sentence.token"))));
        };
        static const QRegularExpression reads(
            "Head (\\d) reads (“.*?”) most, while head (\\d) reads (“.*?”)");
        if (const auto match = reads.match(query.caption); match.hasMatch())
            for (const int group : {1, 3})
                CHECK(match.captured(group + 1) == favourite(match.captured(group).toInt()));
        else
            for (int head = 0; head < 4; ++head)
                CHECK(query.caption.contains("all weigh " + favourite(head)));

        const Slide scores = slideAt("scores");
        const int shown = valueOf(scores, "head");
        std::vector<Matrix> products;
        for (int head = 0; head < 4; ++head)
            products.emplace_back(stageOf(scores, Stage::Query, head) *
                                  stageOf(scores, Stage::Key, head).transpose() / std::sqrt(32.0F));
        CHECK(scores.numbers->values.isApprox(products[shown], 1e-4F));
        bool isTrue = false;
        for (int key = 0; key < products[0].cols(); ++key) {
            const auto lowest =
                std::ranges::min_element(products, {}, [&](const Matrix& one) { return one(asker, key); });
            isTrue =
                isTrue ||
                (scores.caption.contains(QString("query of %1 and the key of %2 score %3 in head %4")
                                             .arg(quotedToken(scores, asker), quotedToken(scores, key),
                                                  formatNumber(scores.numbers->values(asker, key), 1))
                                             .arg(shown)) &&
                 scores.caption.contains(QString("head %1 scores it lowest").arg(lowest - products.begin())));
        }
        CHECK(isTrue);

        const Slide patterns = slideAt("patterns");
        static const QRegularExpression habit("head (\\d) looks (ahead|back|in place|at (“.*?”))");
        for (const auto& match : habit.globalMatch(patterns.caption)) {
            ++habits;
            const Matrix weights = stageOf(patterns, Stage::Weights, match.captured(1).toInt());
            const Matrix ahead = weights.triangularView<Eigen::StrictlyUpper>(),
                         back = weights.triangularView<Eigen::StrictlyLower>();
            const Matrix itself = weights - ahead - back;
            const QString way = match.captured(2);
            if (way.startsWith("at "))
                CHECK(match.captured(3) == quotedToken(patterns, largestAt(weights.colwise().mean())));
            else
                CHECK((way == "ahead"  ? ahead
                       : way == "back" ? back
                                       : itself)
                          .middleRows(1, weights.rows() - 2)
                          .rowwise()
                          .sum()
                          .mean() > 0.5);
        }
    }
    CHECK(habits > 0);
}

TEST_CASE("One query's rows are the heads' weights and their mean", "[multi-head]") {
    const Slide slide = slideWith("multi-head/query", {{"layer", 1}, {"sentence.token", 2}});
    const Matrix& rows = slide.numbers->values;
    REQUIRE(rows.rows() == 5);
    for (int head = 0; head < 4; ++head)
        CHECK(rows.row(head).isApprox(stageOf(slide, Stage::Weights, head).row(2), 1e-5F));
    CHECK(rows.row(4).isApprox(rows.topRows(4).colwise().mean()));
}

TEST_CASE("The pocket's two heads read different words, and their outputs are joined", "[multi-head]") {
    const auto [pair, claim] =
        GENERATE(std::pair("en-fr", "“rouge”, head 0 reads “she” most and head 1 reads “red”"),
                 std::pair("zh-en", "“eats”, head 0 reads “她” most and head 1 reads “吃”"));
    const Slide slide = buildSlide(sceneAt("multi-head/pocket", "Go", pair));
    CHECK(slide.caption.contains(claim));
    for (const int head : {0, 1})
        CHECK(slide.numbers->values.middleCols(4 * head, 4) ==
              slide.traces[0]->matrix({Kind::Cross, Stage::HeadOutput, 0, head}));
}

TEST_CASE("A pinned score is the pair that all heads are compared on", "[multi-head]") {
    Scene scene = sceneAt("multi-head/scores");
    scene.pin = Pin{0, {{Kind::Encoder, Stage::Scores, 1, 2}, 0, 5}};
    const Slide slide = buildSlide(scene);
    CHECK(slide.caption.contains("query of “我” and the key of “葱”"));
    for (int head = 0; head < 4; ++head)
        CHECK(textsOf(slide.figure).contains(formatNumber(stageOf(slide, Stage::Scores, head)(0, 5), 1)));
}

TEST_CASE("Twice as many heads have the same parameters", "[multi-head]") {
    const Slide slide = slideWith("multi-head/question");
    const ModelPtr model = slideWith("multi-head/split").traces[0]->model();
    CHECK(slide.caption.contains("still " +
                                 asText(4 * model->parameter({Kind::Encoder, Stage::Query}).size())));
}

TEST_CASE("Muting starts with just enough heads to change the translation", "[multi-head]") {
    const Slide slide = slideWith("multi-head/mute");
    CHECK(slide.caption.contains("the translation changes"));
    const Slide fewer = slideWith("multi-head/mute", {{"muted", valueOf(slide, "muted") - 1}});
    CHECK_FALSE(fewer.caption.contains("the translation changes"));
}

TEST_CASE("A click mutes one head, and Reset brings it back", "[multi-head]") {
    const Slide none = slideWith("multi-head/mute", {{"muted", 0}});
    CHECK_FALSE(textsOf(none.figure).contains("changed, not retrained"));
    Scene scene = none.scene;
    none.figure.hotspots.front().click(scene);
    const Slide one = buildSlide(scene);
    CHECK(one.caption.startsWith("With 1 of"));
    CHECK(textsOf(one.figure).contains("changed, not retrained"));
    one.reset(scene);
    CHECK(scene.controls.isEmpty());
}

TEST_CASE("A long sentence's enlarged pattern keeps the pinned tokens", "[multi-head]") {
    Scene scene =
        sceneAt("multi-head/patterns", "今天下雨了。我把伞忘在学校了。我妈妈非常生气。你能帮我吗？");
    scene.controls["head"] = 2;
    scene.pin = Pin{0, {{Kind::Encoder, Stage::Weights, 1, 2}, 12, 17}};
    const QStringList texts = textsOf(buildSlide(scene).figure);
    CHECK(texts.contains("校"));
    CHECK(texts.contains("妈"));
    CHECK(texts.count("head 2") == 2);
}

} // namespace attnlab::test::multi_head
