#include "tests/ui/lessons/lesson_support.h"
#include "ui/lessons/common/numbers.h"
#include "ui/library/languages.h"
#include "ui/library/models.h"

#include <QFile>

using namespace attnlab;
using namespace attnlab::test;

TEST_CASE("The overview is laid out without faults", "[overview][layout]") {
    checkLayoutOfLesson("overview");
}

TEST_CASE("The overview's answer is the token that the named word weighs most", "[overview][claims]") {
    static const QRegularExpression quoted("“(.*?)”");
    const QString pair = GENERATE("en-fr", "zh-en");
    for (const QString& text : seededSentences(pair, 100)) {
        CAPTURE(text);
        Scene scene = sceneAt("overview/question", text, pair);
        const QString word = quoted.match(buildSlide(scene).caption).captured(1);
        scene.answerRevealed = true;
        const Slide slide = buildSlide(scene);
        const Trace& trace = *slide.traces.at(0);
        const Matrix weights = trace.matrix(slide.numbers->origin->site);
        QStringList trueAnswers;
        for (int row = 0; row < weights.rows(); ++row) {
            const int key = lessons::largestAt(weights.row(row));
            if (labelOf(trace.written()[row]) == word)
                trueAnswers << "“" + labelOf(trace.keys(Kind::Cross)[key]) + "”, with a weight of " +
                                   formatNumber(weights(row, key), 2);
        }
        CHECK(std::ranges::any_of(trueAnswers,
                                  [&](const QString& answer) { return slide.caption.startsWith(answer); }));
    }
}

TEST_CASE("The layout check's long sentences have sixteen tokens", "[layout]") {
    for (const QString& pair : languagePairs())
        CHECK(openModel(pair + "-transformer")
                  ->sourceTokenizer()
                  .encode(sixteenTokens(pair).toStdString())
                  .size() == 16);
}

TEST_CASE("The examples that a model was trained on are known as such", "[claims]") {
    for (const QString pair : {"zh-en", "en-fr"}) {
        QFile file("training/extra/" + pair + ".tsv");
        REQUIRE(file.open(QIODevice::ReadOnly));
        const QString rows = '\n' + QString::fromUtf8(file.readAll());
        for (const QString& example : exampleSentences(pair))
            CHECK(trainingDataNote(pair + "-attention", example).isEmpty() !=
                  rows.contains('\n' + example + '\t'));
    }
    CHECK_FALSE(trainingDataNote("en-fr-transformer", "she has a red car").isEmpty());
    CHECK(trainingDataNote("gpt2", "She has a red car.").isEmpty());
}
