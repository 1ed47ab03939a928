#include "tests/ui/lessons/lesson_support.h"
#include "ui/figures/faults.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/seq2seq/samples.h"
#include "ui/library/models.h"

namespace attnlab::test::attention_lesson {
namespace {

Matrix stageOf(const Slide& slide, Stage stage) {
    return slide.traces.back()->matrix({Kind::Cross, stage});
}

int outputWordOf(const Slide& slide) {
    return slide.controls.at(0).value.toInt();
}

QString said(const Token& token) {
    return "“" + labelOf(token) + "”";
}

Slide redCar(const QString& step, const QJsonObject& controls = {}) {
    Scene scene = sceneAt("attention/" + step, "She has a red car.", "en-fr");
    scene.controls = controls;
    scene.answerRevealed = step == "question";
    return buildSlide(scene);
}

/// What a step's caption may say, worked out from the trace.
QStringList truthsFor(const QString& step, const Slide& slide) {
    const std::vector<Token>& source = slide.traces[0]->keys(Kind::Cross);
    const std::vector<Token>& written = slide.traces[0]->written();
    const Matrix weights = slide.traces[0]->matrix({Kind::Cross, Stage::Weights});
    const int word = outputWordOf(slide);
    const std::vector<int> order = lessons::ranked(weights.row(word));
    const QString best = said(source[order[0]]);
    if (step == "scores")
        return {best + " wins"};
    if (step == "softmax")
        return {best + " gets the largest, " + formatNumber(weights(word, order[0]), 2)};
    if (step == "context")
        return {weights(word, order[0]) >= 0.85 ? "mostly the value of " + best
                                                : "come from " + said(source[std::min(order[0], order[1])]) +
                                                      " and " + said(source[std::max(order[0], order[1])])};
    if (step == "word")
        return {said(written[word]) + " leads with"};
    if (step == "question") {
        const Token& now = slide.traces[1]->written()[word];
        return {now.id == written[word].id ? "still manages to write " + said(now)
                                           : "misses " + said(written[word])};
    }
    if (!written.back().special)
        return {"looks most at " + best, " to " + best + " ("};
    // What a row reads is its largest weight's token, alone or with the runner-up beside it.
    const auto readBy = [&](int t) {
        const std::vector<int> two = lessons::ranked(weights.row(t));
        const int left = std::min(two[0], two[1]);
        QStringList texts{said(source[two[0]])};
        if (std::abs(two[0] - two[1]) == 1)
            texts << "“" + labelOf(source[left]) + labelOf(source[left + 1]) + "”";
        return texts;
    };
    const auto keyOf = [&](int t) { return lessons::largestAt(weights.row(t)); };
    QStringList truths;
    for (int t = 0; t < weights.rows(); ++t) {
        for (const QString& first : readBy(t)) {
            truths << said(written[t]) + ", the decoder reads " + first + " most";
            for (int u = t + 1; u < weights.rows(); ++u)
                for (const QString& second : readBy(u))
                    truths << said(written[t]) + " the decoder reads " + first + ", and for " +
                                  said(written[u]) +
                                  (keyOf(u) < keyOf(t) ? " it goes back to " : " it reads ") + second;
        }
    }
    return truths;
}

} // namespace

TEST_CASE("The attention lesson is laid out without faults", "[attention][layout]") {
    checkLayoutOfLesson("attention");
}

TEST_CASE("The attention lesson's what-ifs are laid out without faults", "[attention][layout]") {
    const QString step = GENERATE("softmax", "context", "word");
    const double score = GENERATE(-50, 8, 50);
    for (const QString& text : {QString("She has a red car."), sixteenTokens("en-fr")}) {
        CAPTURE(step, score, text);
        Scene scene = sceneAt("attention/" + step, text, "en-fr");
        scene.controls = {{"sentence.word", 3}, {"sentence.score.3.0", score}};
        const Slide slide = buildSlide(scene);
        CHECK(layoutFaults(slide, {}).join('\n') == QString());
        const float former = slide.traces[0]->matrix({Kind::Cross, Stage::Weights}).row(3).maxCoeff();
        CHECK(textsOf(slide.figure).contains(step == "word" ? "original" : formatNumber(former, 2)));
    }
}

TEST_CASE("The attention lesson's captions are true of any sentence", "[attention][claims]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    const QString step = GENERATE("scores", "softmax", "context", "word", "repeat", "question");
    for (const QString& text : seededSentences(pair, 150)) {
        CAPTURE(step, text);
        Scene scene = sceneAt("attention/" + step, text, pair);
        scene.answerRevealed = step == "question";
        const Slide slide = buildSlide(scene);
        CAPTURE(slide.caption);
        const QStringList truths = truthsFor(step, slide);
        CHECK(
            std::ranges::any_of(truths, [&](const QString& truth) { return slide.caption.contains(truth); }));
    }
}

TEST_CASE("The lesson follows one output word, and says what is written before it", "[attention]") {
    for (const char* step : {"query", "scores", "softmax", "context", "word", "question"}) {
        CHECK(outputWordOf(redCar(step)) == 4);
        const QStringList texts = textsOf(redCar(step).figure);
        CHECK(texts.join(' ').contains("elle she a has une a voiture car"));
    }
}

TEST_CASE("A score is worked out from the dot product", "[attention]") {
    const Slide slide = redCar("scores");
    const QStringList texts = textsOf(slide.figure);
    const Vector query = stageOf(slide, Stage::Query).row(4), key = stageOf(slide, Stage::Value).row(3);
    CHECK(texts.contains(formatNumber(query.dot(key), 2)));
    CHECK(texts.count(formatNumber(query.dot(key) / 16, 2)) == 2);
}

TEST_CASE("Softmax's working can be checked on a calculator, and ends at the model's weight", "[attention]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    Scene scene = sceneAt("attention/softmax", sixteenTokens(pair), pair);
    if (pair == "en-fr" && GENERATE(false, true))
        scene.text = "She has a red car.";
    const int word = GENERATE(range(0, 5));
    const QString control = buildSlide(scene).controls.at(0).name;
    scene.controls[control] = word;
    const Slide slide = buildSlide(scene);
    const QStringList texts = textsOf(slide.figure);
    const auto sums =
        QRegularExpression(R"(exp\((\S+\.(\d+))\) ≈ (\S+) \3 ÷ (\S+) ≈ (\S+))").match(texts.join(' '));
    REQUIRE(sums.hasMatch());
    const auto number = [&](int part) { return parseNumber(sums.captured(part)); };
    const double scale = std::pow(10, sums.capturedLength(2));
    const auto decimals = static_cast<int>(sums.captured(4).section('.', 1).size());
    double total = 0;
    bool showsZero = false;
    for (const double score : Vector(stageOf(slide, Stage::Scores).row(word))) {
        const QString power = formatNumber(std::exp(std::round(scale * score) / scale), decimals);
        CHECK(texts.contains(power));
        total += parseNumber(power);
        showsZero = showsZero || parseNumber(power) == 0;
    }
    CHECK(texts.join(' ').contains("no exponential is really 0") == showsZero);
    CHECK(sums.captured(3) == formatNumber(std::exp(number(1)), decimals));
    CHECK(sums.captured(4) == formatNumber(total, decimals));
    CHECK(sums.captured(5) == formatNumber(number(3) / number(4), 2));
    CHECK(sums.captured(5) == formatNumber(stageOf(slide, Stage::Weights).row(word).maxCoeff(), 2));
    CHECK_FALSE(texts.contains("changed, not retrained"));
}

TEST_CASE("The reordered example is translated rightly, and read backwards", "[attention]") {
    const auto [pair, translation, early, late, claim] =
        GENERATE(table<QString, std::string, int, int, QString>(
            {{"en-fr", "je le vois souvent.", 1, 3, "“him” early and “often” late"},
             {"zh-en", "i'll call you tomorrow.", 1, 3, "“打电话” early and “明天” late"}}));
    const Slide slide = buildSlide(sceneAt("attention/order", sixteenTokens(pair), pair));
    const Matrix weights = stageOf(slide, Stage::Weights);
    CHECK(slide.traces[0]->output() == translation);
    CHECK(lessons::largestAt(weights.row(early)) > lessons::largestAt(weights.row(late)));
    CHECK(slide.caption.contains(claim));
}

TEST_CASE("The terms of the weighted sum add up to the context", "[attention]") {
    const Slide slide = redCar("context", {{"sentence.word", 2}});
    const Matrix values = stageOf(slide, Stage::Value);
    const Vector weights = stageOf(slide, Stage::Weights).row(2);
    for (int column = 0; column < 4; ++column) {
        double others = 0;
        for (const int j : {0, 1, 3, 5, 6})
            others += weights[j] * values(j, column);
        const double a = values(2, column);
        const double car = values(4, column);
        for (const double shown : {a, car, others, weights[2] * a + weights[4] * car + others})
            CHECK(textsOf(slide.figure).contains(formatNumber(shown, 2)));
    }
}

TEST_CASE("The finished alignment names the crossing, and no look back is blamed on word order",
          "[attention]") {
    CHECK(redCar("repeat").caption.startsWith(
        "For “voiture” the decoder reads “car”, and for “rouge” it goes back to “red”"));
    CHECK(buildSlide(sceneAt("attention/repeat", "我喜欢吃洋葱。", "zh-en"))
              .caption.startsWith("For “like” the decoder reads “喜欢”, and for “onions” it reads “洋葱”"));
    for (int word = 0; word < 6; ++word) {
        const QString caption = slideWith("attention/repeat", {{"sentence.written", word}}).caption;
        CHECK(caption.contains("goes back") == (word == 3));
        CHECK_FALSE(caption.contains("word order"));
    }
}

TEST_CASE("The fixed example is right with attention, and wrong as glossed without", "[attention]") {
    for (const QString& pair : languagePairs()) {
        const lessons::seq2seq::Sample sample = lessons::seq2seq::twoClauses(languagePack(pair));
        CHECK(openModel(pair + "-seq2seq")->run({.text = sample.source.toStdString()})->output() ==
              sample.glossed.toStdString());
        CHECK(asText(openModel(pair + "-attention")->run({.text = sample.source.toStdString()})->output()) ==
              sample.reference.toLower());
    }
}

TEST_CASE("The comparison's bold words are lost without attention, and read for their translations",
          "[attention]") {
    const auto [pair, bold] =
        GENERATE(table<QString, QString>({{"en-fr", "noir frère chat blanc black brother white cat"},
                                          {"zh-en", "father likes drink coffee 爸 爸 喜 欢 喝 咖 啡"}}));
    QStringList found;
    for (const Mark& mark : buildSlide(sceneAt("attention/compare", "a", pair)).figure.marks)
        if (const auto* text = std::get_if<TextMark>(&mark.shape);
            text && text->style.bold && text->style.colour == lightTheme().weight &&
            !text->text.startsWith("With") && text->text != "attention")
            found << text->text;
    CHECK(found.join(' ').toStdString() == bold.toStdString());
}

TEST_CASE("With equal scores the context is the mean of the states", "[attention]") {
    Scene scene = sceneAt("attention/question");
    scene.controls["sentence.word"] = 2;
    scene.answerRevealed = true;
    const Slide slide = buildSlide(scene);
    const Vector mean = stageOf(slide, Stage::Value).colwise().mean();
    CHECK(stageOf(slide, Stage::HeadOutput).row(2).isApprox(mean, 1e-4F));
    CHECK(textsOf(slide.figure).contains("changed, not retrained"));
}

TEST_CASE("Clicking another candidate writes it", "[attention]") {
    Scene scene = sceneAt("attention/word");
    scene.controls["sentence.word"] = 1;
    const Slide before = buildSlide(scene);
    const Token second = before.traces[0]->candidates(1, 2)[1].token;
    for (const Hotspot& hotspot : before.figure.hotspots) {
        Scene clicked = scene;
        if (hotspot.click)
            hotspot.click(clicked);
        if (clicked.controls["sentence.forced.1"] == second.id)
            scene = clicked;
    }
    CHECK(buildSlide(scene).traces.back()->written()[1].id == second.id);
}

} // namespace attnlab::test::attention_lesson
