#include "tests/ui/lessons/lesson_support.h"
#include "ui/lessons/common/numbers.h"
#include "ui/library/languages.h"
#include "ui/library/runs.h"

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
    for (const QString& text : seededSentences(pair, 150)) {
        CAPTURE(text);
        const auto slideAt = [&](const char* step) {
            return buildSlide(sceneAt(QString("multi-head/") + step, text, pair));
        };

        const Slide query = slideAt("query");
        const auto favourite = [&](int head) {
            return quotedToken(
                query, largestAt(stageOf(query, Stage::Weights, head).row(valueOf(query, "sentence.token"))));
        };
        static const QRegularExpression reads(
            "Head (\\d) weighs (“.*?”) most, while head (\\d) prefers (“.*?”)");
        if (const auto match = reads.match(query.caption); match.hasMatch())
            for (const int group : {1, 3})
                CHECK(match.captured(group + 1) == favourite(match.captured(group).toInt()));
        else
            for (int head = 0; head < 4; ++head)
                CHECK(query.caption.contains("all weigh " + favourite(head)));

        const Slide scores = slideAt("scores");
        const int asker = valueOf(scores, "sentence.token");
        QStringList picks;
        for (int head = 0; head < 4; ++head) {
            const Matrix products = stageOf(scores, Stage::Query, head) *
                                    stageOf(scores, Stage::Key, head).transpose() / std::sqrt(32.0F);
            CHECK(scores.numbers->values.middleRows(head * products.rows(), products.rows())
                      .isApprox(products, 1e-4F));
            picks << quotedToken(scores, largestAt(products.row(asker)));
        }
        static const QRegularExpression prefers(
            "head (\\d)(?: scores|, with its own Q and K, prefers) (“.*?”)");
        for (const auto& match : prefers.globalMatch(scores.caption))
            CHECK(match.captured(2) == picks[match.captured(1).toInt()]);
        CHECK(scores.caption.contains(picks.count(picks[0]) == 4 ? "every head here scores " + picks[0]
                                                                 : QString("prefers")));

        const Slide patterns = slideAt("patterns");
        static const QRegularExpression habit("head (\\d) looks (ahead|back|nearby|in place|at (“.*?”))");
        for (const auto& match : habit.globalMatch(patterns.caption)) {
            ++habits;
            const Matrix weights = stageOf(patterns, Stage::Weights, match.captured(1).toInt());
            const QString way = match.captured(2);
            int rows = 0;
            for (int row = 0; row < weights.rows(); ++row) {
                const int key = largestAt(weights.row(row));
                rows += way == "ahead"      ? key > row
                        : way == "back"     ? key < row
                        : way == "nearby"   ? std::abs(key - row) <= 1
                        : way == "in place" ? key == row
                                            : match.captured(3) == quotedToken(patterns, key);
            }
            CHECK(2 * rows > weights.rows());
        }
    }
    CHECK(habits > 0);
}

TEST_CASE("The ablation's caption holds for any sentence", "[multi-head][claims]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    for (const QString& text : seededSentences(pair, 150)) {
        CAPTURE(text);
        const Slide slide = buildSlide(sceneAt("multi-head/mute", text, pair));
        const auto changesWithout = [&](const QStringList& names) {
            Request request{.text = text.toStdString()};
            for (const auto& [kind, name] : {std::pair(Kind::Encoder, "Encoder self-attention"),
                                             {Kind::Decoder, "Decoder self-attention"},
                                             {Kind::Cross, "Encoder–decoder attention"}})
                for (int i = 0; i < 8; ++i)
                    if (names.contains(QString("%1 · layer %2, head %3").arg(name).arg(i / 4).arg(i % 4)))
                        request.intervention.mutedHeads.insert({kind, i / 4, i % 4});
            REQUIRE(std::ssize(request.intervention.mutedHeads) == names.size());
            return rememberedRun(slide.traces[0]->model(), request)->output() != slide.traces[0]->output();
        };
        const int count = valueOf(slide, "muted");
        const bool changes = changesWithout(slide.numbers->rowLabels.first(count));
        CHECK(slide.caption.contains("the translation changes") == changes);
        CHECK(slide.caption.contains("as many of the least useful") ==
              (changes && !changesWithout(slide.numbers->rowLabels.last(count))));
    }
}

TEST_CASE("In the example, one head of the verb reads its subject and another its object", "[multi-head]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    const QStringList example = languagePack(pair).exampleRow("multi-head/query", 4);
    const Slide slide = buildSlide(sceneAt("multi-head/query", exampleSentences(pair).first(), pair));
    for (const QString& word : example.mid(1, 3))
        CHECK(slide.caption.contains(inQuotes(word)));
}

TEST_CASE("Sixteen tokens label both edges of the score matrix", "[multi-head]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    const Slide slide = buildSlide(sceneAt("multi-head/scores", sixteenTokens(pair), pair));
    for (const Token& token : slide.traces[0]->keys(Kind::Encoder))
        CHECK(textsOf(slide.figure).count(labelOf(token)) >= 2);
}

TEST_CASE("One head's output is the mean of two values, of which two heads keep a half each",
          "[multi-head]") {
    const QStringList numbers =
        textsOf(slideWith("multi-head/problem").figure).filter(QRegularExpression(R"(^\d$)"));
    // Each side has its output and then its values.
    CHECK(numbers.join(' ') == "4 4 4 4 8 2 6 0 0 6 2 8 8 2 2 8 8 2 6 0 0 6 2 8");
}

TEST_CASE("One query's rows are the heads' weights and their mean", "[multi-head]") {
    const Slide slide = slideWith("multi-head/query", {{"layer", 1}, {"sentence.token", 2}});
    const Matrix& rows = slide.numbers->values;
    REQUIRE(rows.rows() == 5);
    for (int head = 0; head < 4; ++head)
        CHECK(rows.row(head).isApprox(stageOf(slide, Stage::Weights, head).row(2), 1e-5F));
    CHECK(rows.row(4).isApprox(rows.topRows(4).colwise().mean()));
}

TEST_CASE("The pocket's two heads read different tokens, and their outputs are joined", "[multi-head]") {
    const Slide slide = buildSlide(sceneAt("multi-head/pocket", "Go", GENERATE("en-fr", "zh-en")));
    const QStringList tokens = labelsOf(slide.traces[0]->keys(Kind::Encoder));
    const auto query = tokens.indexOf(QRegularExpression("For “(.*?)”").match(slide.caption).captured(1));
    REQUIRE(query >= 0);
    for (const int head : {0, 1}) {
        const auto rowOf = [&](Stage stage, qsizetype token) {
            return slide.traces[0]->row({Kind::Encoder, stage, 0, head}, static_cast<int>(token));
        };
        const int read = largestAt(rowOf(Stage::Weights, query));
        CHECK(slide.caption.contains(
            "head " + asText(head) +
            (read + 1 == tokens.size() ? " mostly rests" : " reads " + inQuotes(tokens[read]))));
        for (const float weight : rowOf(Stage::Weights, query))
            CHECK(textsOf(slide.figure).contains(formatNumber(weight, 2)));
    }
    for (const int head : {0, 1})
        CHECK(slide.numbers->values.middleCols(4 * head, 4) ==
              slide.traces[0]->matrix({Kind::Encoder, Stage::HeadOutput, 0, head}));
}

TEST_CASE("A pinned score's row has its highest score written out for both heads", "[multi-head]") {
    Scene scene = sceneAt("multi-head/scores");
    scene.pin = Pin{0, {{Kind::Encoder, Stage::Scores, 1, 2}, 0, 5}};
    const Slide slide = buildSlide(scene);
    CHECK(slide.caption.contains("“我”"));
    int shown = 0;
    for (int head = 0; head < 4; ++head)
        if (textsOf(slide.figure).contains("head " + asText(head))) {
            ++shown;
            CHECK(textsOf(slide.figure)
                      .contains(formatNumber(stageOf(slide, Stage::Scores, head).row(0).maxCoeff(), 1)));
        }
    CHECK(shown == 2);
}

TEST_CASE("Twice as many heads have the same parameters", "[multi-head]") {
    const Slide slide = slideWith("multi-head/question");
    const ModelPtr model = slideWith("multi-head/split").traces[0]->model();
    CHECK(slide.caption.contains("A, with " +
                                 asText(4 * model->parameter({Kind::Encoder, Stage::Query}).size())));
}

TEST_CASE("Muting starts with just enough heads to change the translation", "[multi-head]") {
    const Slide slide = slideWith("multi-head/mute");
    CHECK(slide.caption.contains("the translation changes"));
    CHECK(slide.numbers->rowLabels.contains("Encoder–decoder attention · layer 1, head 1"));
    const Slide fewer = slideWith("multi-head/mute", {{"muted", valueOf(slide, "muted") - 1}});
    CHECK_FALSE(fewer.caption.contains("the translation changes"));
}

TEST_CASE("A click mutes one head, and Reset brings it back", "[multi-head]") {
    const Slide none = slideWith("multi-head/mute", {{"muted", 0}});
    CHECK_FALSE(textsOf(none.figure).contains("changed, not retrained"));
    Scene scene = none.scene;
    std::ranges::find_if(none.figure.hotspots, [](const Hotspot& spot) {
        return spot.tip.contains(" · layer ");
    })->click(scene);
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
