#include "core/model/language/logit_lens.h"
#include "core/model/language/sampling.h"
#include "tests/ui/explore/explore_support.h"
#include "tests/ui/lessons/lesson_support.h"
#include "ui/course/sentence_use.h"
#include "ui/figures/faults.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/language_models/prompt.h"
#include "ui/library/models.h"

#include <QRegularExpression>

namespace attnlab::test::language_models {
namespace {

using lessons::decoder::shareText;
using lessons::language_models::quotedName;

constexpr Site nextTokens{Kind::Decoder, Stage::Probabilities};

Scene sceneOf(const QString& step, const QString& text = "She has a red car.",
              const QJsonObject& controls = {}) {
    Scene scene = sceneAt("language-models/" + step, text, "en-fr");
    scene.controls = controls;
    return scene;
}

void forEachSentence(const QString& step, const std::function<void(const Slide&)>& check) {
    for (const char* pair : {"en-fr", "zh-en"}) {
        for (const QString& text : seededSentences(pair, 12)) {
            const Slide slide = buildSlide(sceneOf(step, text));
            INFO(text.toStdString() << ": " << slide.caption.toStdString());
            check(slide);
        }
    }
}

int valueOf(const Slide& slide, const QString& name) {
    return controlNamed(slide, name).value.toInt();
}

Token tokenOf(const Slide& slide, int id) {
    return slide.traces[0]->model()->targetTokenizer().token(id);
}

int argMax(const Vector& values) {
    int index = 0;
    values.maxCoeff(&index);
    return index;
}

/// Each token's share at a temperature, with its id, the largest first.
std::vector<std::pair<double, int>> sortedShares(const Slide& slide, double temperature) {
    const Eigen::ArrayXd powers = slide.traces[0]
                                      ->row(nextTokens, valueOf(slide, "sentence.cut"))
                                      .cast<double>()
                                      .array()
                                      .pow(1 / temperature);
    const double sum = powers.sum();
    std::vector<std::pair<double, int>> shares;
    for (int id = 0; id < powers.size(); ++id)
        shares.emplace_back(powers(id) / sum, id);
    std::ranges::sort(shares, std::greater());
    return shares;
}

/// How many it takes for their sum to pass `limit`.
int neededFor(const std::vector<std::pair<double, int>>& shares, double limit) {
    int count = 0;
    for (double sum = 0; sum <= limit; ++count)
        sum += shares.at(count).first;
    return count;
}

} // namespace

TEST_CASE("The lesson on language models is laid out without faults", "[language-models][layout]") {
    checkLayoutOfLesson("language-models");
}

TEST_CASE("The merges step walks from the text's bytes to the model's tokens", "[language-models]") {
    for (const QString text : {"She has a red hat.", "我喜欢吃洋葱。"}) {
        const Slide end = buildSlide(sceneOf("merges", text));
        CHECK(says(end.figure, asText(text.toUtf8().size()) + " bytes"));
        CHECK(says(end.figure, asText(end.traces[0]->queries(Kind::Decoder).size() - 1) + " tokens"));
        int before = -1;
        for (int made = 1; made < end.walkedSlider()->high; ++made) {
            const QString caption = buildSlide(sceneOf("merges", text, {{"sentence.merges", made}})).caption;
            const int rank = caption.section("merge ", 1).section(' ', 0, 0).toInt();
            CHECK(rank >= before);
            before = rank;
        }
        CHECK(before > 0);
    }
    CHECK(textsOf(buildSlide(sceneOf("merges", "我", {{"sentence.merges", 0}})).figure)
              .join(' ')
              .contains("E6 88 91"));
}

TEST_CASE("The right side is said to help BERT only where it does", "[language-models]") {
    forEachSentence("blank", [](const Slide& slide) {
        const int place = valueOf(slide, "sentence.blank") + 1;
        const std::vector<Token> own =
            slide.traces[0]->model()->sourceTokenizer().encodeInput(slide.scene.text.toStdString(), {});
        for (int i = 1; i + 1 < std::ssize(own); ++i) {
            CHECK((slide.traces[0]->queries(Kind::Encoder)[i].text == "[MASK]") == (i == place));
            CHECK((slide.traces[1]->queries(Kind::Encoder)[i].text == "[MASK]") == (i >= place));
        }
        const auto chance = [&](int run) {
            return slide.traces[run]->row({Kind::Encoder, Stage::Probabilities}, place)(own[place].id);
        };
        CHECK(slide.caption.contains("rises") == (chance(0) > chance(1) + 0.01F));
        CHECK(slide.caption.contains(shareText(chance(0))));
    });
    CHECK(
        buildSlide(sceneOf("blank", "She [MASK] a red car.")).caption.startsWith("From the left side alone"));
}

TEST_CASE("GPT's guess is what it makes of the beginning alone", "[language-models]") {
    forEachSentence("next", [](const Slide& slide) {
        const std::vector<Token>& tokens = slide.traces[0]->queries(Kind::Decoder);
        const int row = valueOf(slide, "sentence.cut");
        std::vector<int> ids;
        for (int i = 0; i <= row; ++i)
            ids.push_back(tokens[i].id);
        const Vector alone = slide.traces[0]->model()->run({.sourceIds = ids})->row(nextTokens, row);
        CHECK(slide.numbers->values(0, 0) == Approx(alone.maxCoeff()).epsilon(1e-3));
        const bool right = row + 1 < std::ssize(tokens) && tokens[row + 1].id == argMax(alone);
        CHECK(slide.caption.contains("guess is the sentence’s own") == right);
        CHECK(slide.caption.contains(quotedName(right ? tokens[row + 1] : tokenOf(slide, argMax(alone)))));
    });
}

TEST_CASE("The tokens that are said to be drawn lie under the random number", "[language-models]") {
    forEachSentence("sampling", [](const Slide& slide) {
        const double number = RandomNumbers(valueOf(slide, "seed")).next();
        CHECK(says(slide.figure, "random number " + formatNumber(number, 2)));
        for (const int row : {0, 2}) {
            const auto shares = sortedShares(slide, slide.numbers->rowLabels[row].mid(4).toDouble());
            CHECK(slide.caption.contains(
                quotedName(tokenOf(slide, shares[neededFor(shares, number) - 1].second))));
        }
    });
}

TEST_CASE("Top-p keeps as many tokens as its caption says", "[language-models]") {
    forEachSentence("cut-offs", [](const Slide& slide) {
        CHECK(slide.caption.endsWith("here " + asText(neededFor(sortedShares(slide, 1), 0.5)) + '.'));
        CHECK(slide.numbers->values.row(0).head(2).sum() == Approx(1));
    });
}

TEST_CASE("Each kept token's percentage is its own share, rounded", "[language-models]") {
    const Slide slide = buildSlide(sceneOf("cut-offs"));
    const QStringList texts = textsOf(slide.figure).filter(QRegularExpression(R"(^\d+%$)")).last(4);
    const auto shares = sortedShares(slide, 1);
    const double kept = shares[0].first + shares[1].first + shares[2].first + shares[3].first;
    for (int i = 0; i < 4; ++i)
        CHECK(texts[i].chopped(1).toInt() == qRound(100 * shares[i].first / kept));
}

TEST_CASE("An encoder with a decoder is drawn as three attentions, and credits no model",
          "[language-models]") {
    const Slide slide = buildSlide(sceneOf("masks"));
    for (const char* words : {"cross-attention", "masked self-attention", "Il est ici"})
        CHECK(says(slide.figure, words));
    CHECK_FALSE(says(slide.figure, "Trained model"));
    CHECK_FALSE(says(buildSlide(sceneOf("masks", "We like tea.")).figure, "Il est ici"));
}

TEST_CASE("The answer leads from the layer that the lens names, and not before", "[language-models]") {
    forEachSentence("lens", [](const Slide& slide) {
        const auto bestAt = [&](int depth) {
            return argMax(lensAt(*slide.traces[0], depth)->row(nextTokens, valueOf(slide, "sentence.cut")));
        };
        int depth = 4;
        while (depth > 0 && bestAt(depth - 1) == bestAt(4))
            --depth;
        CHECK(slide.caption.contains(quotedName(tokenOf(slide, bestAt(4))) + " leads from " +
                                     (depth == 0 ? "the embeddings" : "layer " + asText(depth - 1))));
    });
}

TEST_CASE("The block that is drawn is the checkpoint's own", "[language-models]") {
    Scene scene = sceneOf("block");
    const Slide tiny = buildSlide(scene);
    scene.model = "tests/fixtures/families/gpt2";
    const Slide older = buildSlide(scene);
    for (const char* change : {"RMSNorm", "gated feed-forward", "RoPE"}) {
        CHECK(says(tiny.figure, change));
        CHECK_FALSE(says(older.figure, change));
    }
    CHECK((says(older.figure, "Pre-norm") && older.caption.contains("has 1 of")));
    scene.model = "tests/fixtures/families/gpt-neox";
    CHECK(says(buildSlide(scene).figure, "side by side"));
    CHECK_FALSE(says(older.figure, "side by side"));
}

TEST_CASE("tiny-gpt is asked the typed sentence if that is Chinese, and else an example",
          "[language-models]") {
    CHECK(ignoresSentence(sceneOf("chat")));
    CHECK(says(buildSlide(sceneOf("chat")).figure, "a fixed example"));
    const Slide slide = buildSlide(sceneOf("chat", "他是学生。"));
    CHECK_FALSE(ignoresSentence(slide.scene));
    CHECK((says(slide.figure, "他是学生。") && says(slide.figure, "<|user|>") &&
           says(slide.figure, "<|assistant|>")));
}

TEST_CASE("The lesson's own sentence replaces only the running example, and is said to",
          "[language-models]") {
    for (const QString step : {"problem", "masks", "merges", "blank", "next", "sampling", "lens", "chat"}) {
        INFO(step.toStdString());
        Scene scene = sceneAt("language-models/" + step, "我喜欢吃洋葱。", "zh-en");
        const Slide slide = buildSlide(scene);
        CHECK((says(slide.figure, "a fixed example") && ignoresSentence(scene)));
        CHECK_FALSE(says(slide.figure, "some bytes of a character"));
        scene.text = "他是学生。";
        CHECK_FALSE((says(buildSlide(scene).figure, "a fixed example") || ignoresSentence(scene)));
    }
}

TEST_CASE("The lens opens on a word that gains with every layer", "[language-models]") {
    for (const char* pair : {"en-fr", "zh-en"}) {
        const Slide slide = buildSlide(sceneAt("language-models/lens", exampleSentences(pair).first(), pair));
        CHECK(slide.numbers->columnLabels[0].back().isLetter());
        for (int depth = 1; depth < slide.numbers->rows(); ++depth)
            CHECK(slide.numbers->values(depth, 0) > slide.numbers->values(depth - 1, 0));
    }
}

TEST_CASE("The lesson's steps run on the checkpoints that suit them, and name what others lack",
          "[language-models]") {
    const auto on = [](const QString& step, const QString& family) {
        Scene scene = sceneOf(step, "a red car.");
        scene.model = "tests/fixtures/families/" + family;
        return scene;
    };
    const QString writing = "problem masks merges next sampling cut-offs lens block recap question";
    for (const auto& [family, steps] :
         {std::pair("gpt2", writing), {"gemma3", writing}, {"roberta", "masks merges blank"}}) {
        for (const QString& step : steps.split(' ')) {
            INFO(family << ' ' << step);
            const Slide slide = buildSlide(on(step, family));
            CHECK(slide.traces.at(0)->model() == openModel(slide.scene.model));
            CHECK(attnlab::layoutFaults(slide.figure).join('\n').toStdString() == "");
        }
    }
    CHECK_THROWS_WITH(buildSlide(on("chat", "gpt2")), Catch::Contains("no chat template"));
    CHECK_THROWS_WITH(buildSlide(on("blank", "gpt2")), Catch::Contains("fills in a blank"));
    CHECK_THROWS_WITH(buildSlide(on("next", "t5")), Catch::Contains("doesn’t continue"));
    Scene wordPieces = sceneOf("merges");
    wordPieces.model = "tiny-bert";
    CHECK(buildSlide(wordPieces).noticeText().contains("doesn’t use byte-pair encoding"));
}

} // namespace attnlab::test::language_models
