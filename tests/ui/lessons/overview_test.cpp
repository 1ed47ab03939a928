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

TEST_CASE("The opening caption names the token that the lit word weighs most", "[overview][claims]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    for (const QString& text : seededSentences(pair, 150)) {
        CAPTURE(text);
        const Slide slide = buildSlide(sceneAt("overview/translation", text, pair));
        const Trace& trace = *slide.traces.at(0);
        const Matrix weights = trace.matrix(slide.numbers->origin->site);
        bool isTrue = false;
        for (int row = 0; row < weights.rows(); ++row) {
            const Token& key = trace.keys(Kind::Cross)[lessons::largestAt(weights.row(row))];
            isTrue |= slide.caption.contains("“" + labelOf(trace.written()[row]) + "”, most of all at “" +
                                             labelOf(key) + "”");
        }
        CHECK(isTrue);
    }
}

TEST_CASE("The course opens on a word that moves", "[overview][claims]") {
    CHECK(buildSlide(sceneAt("overview/translation", "She has a red car.", "en-fr"))
              .caption.contains("“rouge”, most of all at “red”"));
    CHECK(buildSlide(sceneAt("overview/translation", "你住在哪里？", "zh-en"))
              .caption.contains("“where”, most of all at “哪”"));
    const Slide opener = buildSlide(sceneAt("overview/translation", "我喜欢吃洋葱。", "zh-en"));
    CHECK(opener.caption.contains("“again”, most of all at “又”"));
    CHECK(textsOf(opener.figure).join(' ').contains("a fixed example"));
}

TEST_CASE("The overview's question is about a word that reads two tokens", "[overview][claims]") {
    const auto [pair, word, row, answer] = GENERATE(std::tuple("en-fr", "“glace”", 3, "“ice” and “cream”"),
                                                    std::tuple("zh-en", "“music”", 2, "“音” and “乐”"));
    Scene scene = sceneAt("overview/question", "Go", pair);
    CHECK(buildSlide(scene).caption.contains(word));
    scene.answerRevealed = true;
    const Slide slide = buildSlide(scene);
    CHECK(slide.caption.contains(answer));
    CHECK(slide.numbers->values.row(row).segment(2, 2).minCoeff() > 1.0 / 3);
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
