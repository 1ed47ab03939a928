#include "tests/ui/lessons/lesson_support.h"
#include "tests/ui/support/figure_faults.h"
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
        return {best + " matches best"};
    if (step == "softmax")
        return {best + " gets the largest, " + formatNumber(weights(word, order[0]), 2)};
    if (step == "context")
        return {"come from " + best + " and " + said(source[order[1]])};
    if (step == "word")
        return {said(written[word]) + " leads with"};
    if (step == "question") {
        const Token& now = slide.traces[1]->written()[word];
        return {now.id == written[word].id ? "still manages to write " + said(now)
                                           : "writes " + said(now) + " instead of " + said(written[word])};
    }
    if (!written.back().special)
        return {"looks most at " + best, " to " + best + " ("};
    const auto setup = [&](int t) { return lessons::largestAt(weights.row(t)); };
    QStringList truths;
    for (int t = 0; t < weights.rows(); ++t) {
        truths << said(written[t]) + ", the decoder reads " + said(source[setup(t)]);
        if (t > 0 && setup(t) < setup(t - 1))
            truths << said(written[t - 1]) + " reads " + said(source[setup(t - 1)]) + ", and then " +
                          said(written[t]) + " goes back to " + said(source[setup(t)]);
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
        CHECK(textsOf(slide.figure)
                  .contains(formatNumber(
                      slide.traces[0]->matrix({Kind::Cross, Stage::Weights}).row(3).maxCoeff(), 2)));
    }
}

TEST_CASE("The attention lesson's captions are true of any sentence", "[attention][claims]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    const QString step = GENERATE("scores", "softmax", "context", "word", "repeat", "question");
    // Six steps share the time that a lesson's claims may take.
    for (const QString& text : seededSentences(pair, 50)) {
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

TEST_CASE("The board opens on a blend, and a saved lecture on the word that it showed", "[attention]") {
    for (const char* step : {"query", "scores", "softmax", "context", "word"}) {
        CHECK(outputWordOf(redCar(step)) == 2);
        CHECK(outputWordOf(redCar(step, {{"first defaults", true}})) == 4);
    }
}

TEST_CASE("Softmax shows each exponential and their total", "[attention]") {
    const Slide slide = redCar("softmax");
    const QStringList texts = textsOf(slide.figure);
    const Vector scores = stageOf(slide, Stage::Scores).row(2);
    double total = 0;
    for (const double score : scores) {
        total += std::exp(score);
        CHECK(texts.contains(formatNumber(score, 2)));
        CHECK(texts.contains(formatNumber(std::exp(score), 1)));
    }
    CHECK(texts.contains(formatNumber(total, 1)));
    CHECK_FALSE(texts.contains("changed, not retrained"));
}

TEST_CASE("The terms of the weighted sum add up to the context", "[attention]") {
    const Slide slide = redCar("context");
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
    CHECK(redCar("repeat").caption.startsWith("“voiture” reads “car”, and then “rouge” goes back to “red”"));
    for (int word = 0; word < 6; ++word) {
        const QString caption = slideWith("attention/repeat", {{"sentence.written", word}}).caption;
        CHECK(caption.contains("goes back") == (word == 3));
        CHECK_FALSE(caption.contains("word order"));
    }
}

TEST_CASE("The fixed example is right with attention, and wrong as glossed without", "[attention]") {
    for (const QString& pair : languagePairs()) {
        const lessons::seq2seq::Sample sample = lessons::seq2seq::twoClauses(pair);
        CHECK(openModel(pair + "-seq2seq")->run({.text = sample.source})->output() == sample.glossed);
        CHECK(asText(openModel(pair + "-attention")->run({.text = sample.source})->output()) ==
              QString(sample.reference).toLower());
    }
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
