#include "tests/ui/lessons/lesson_support.h"
#include "tests/ui/support/figure_faults.h"
#include "ui/library/models.h"

using namespace attnlab;
using namespace attnlab::test;

namespace {

Slide embeddingsSlide(const QString& step, const QJsonObject& controls = {}, const QString& pair = "en-fr") {
    Scene scene =
        sceneAt("embeddings/" + step, pair == "en-fr" ? "She has a red car." : "我喜欢吃洋葱。", pair);
    scene.controls = controls;
    return buildSlide(scene);
}

} // namespace

TEST_CASE("The embeddings lesson is laid out without faults", "[embeddings][layout]") {
    checkLayoutOfLesson("embeddings");
}

TEST_CASE("One-hot rows times the table are the model's embeddings", "[embeddings]") {
    const ModelPtr model = openModel("en-fr-transformer");
    const Matrix product =
        embeddingsSlide("one-hot").numbers->values * model->parameter({Kind::Encoder, Stage::Embedding});
    CHECK(product.isApprox(
        model->run({.text = "She has a red car."})->matrix({Kind::Encoder, Stage::Embedding})));
    CHECK(embeddingsSlide("lookup", {{"sentence.token", 3}}).numbers->values.isApprox(product.row(3)));
}

TEST_CASE("Vectors learned from contexts put words of a kind together", "[embeddings]") {
    using Case = std::tuple<const char*, const char*, const char*>;
    const auto [pair, word, neighbour] =
        GENERATE(Case{"en-fr", "monday", "friday"}, Case{"en-fr", "red", "blue"}, Case{"zh-en", "猫", "狗"},
                 Case{"zh-en", "三", "五"});
    QJsonObject controls{{"search.en", word}, {"search.zh", word}};
    CHECK(embeddingsSlide("map", controls, pair).numbers->rowLabels.mid(0, 3).contains(neighbour));
    controls["vectors"] = 1;
    CHECK_FALSE(embeddingsSlide("map", controls, pair).numbers->rowLabels.contains(neighbour));
}

TEST_CASE("Counts and cosines are those that numpy reads from the same files", "[embeddings]") {
    const Slide slide = embeddingsSlide("contexts");
    const qsizetype cup = slide.numbers->rowLabels.indexOf("cup");
    REQUIRE(cup >= 0);
    CHECK(slide.numbers->values(cup, 0) == 64);
    CHECK(slide.numbers->values(cup, 1) == 39);
    CHECK(slide.caption.contains("cosine 0.90"));
    CHECK(embeddingsSlide("similarity").numbers->values(0, 1) == Approx(0.745).margin(1e-3));
}

TEST_CASE("Whatever is typed for a word gives a figure, and a hint if it is unknown", "[embeddings]") {
    const auto [step, control] = GENERATE(std::pair("similarity", "words.en"),
                                          std::pair("contexts", "first.en"), std::pair("map", "search.en"));
    for (const QString typed : {"", " ,. ", "tea", "Responsibility",
                                "the of a to you i is it that was he she we", "zzyzx", "猫 <b>%1"}) {
        INFO(step << ": " << typed.toStdString());
        const Slide slide = embeddingsSlide(step, {{control, typed}});
        CHECK(layoutFaults(slide.figure).join('\n') == QString());
        if (typed == "zzyzx")
            CHECK(slide.noticeText().contains("no vector for “zzyzx”"));
    }
}

TEST_CASE("An added sentence joins the batch, and the others are padded to it", "[embeddings]") {
    const Slide slide = embeddingsSlide("batch", {{"added", QString("the red car ").repeated(5)}});
    REQUIRE(formatShape(slide.numbers->values) == "4 × 16");
    CHECK((slide.numbers->values.row(0).array() == 0).count() == 16 - 7);
    CHECK(layoutFaults(slide.figure).join('\n') == QString());

    const Slide refused = embeddingsSlide("batch", {{"added", QString("car ").repeated(200)}});
    CHECK(refused.numbers->rows() == 3);
    CHECK(refused.noticeText().contains("too long"));
}
