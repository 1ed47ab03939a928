#include "tests/ui/lessons/lesson_support.h"
#include "ui/figures/faults.h"
#include "ui/library/languages.h"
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
    CHECK(embeddingsSlide("lookup", {{"sentence.token", 3}, {"table", 1}})
              .numbers->values.isApprox(product.row(3)));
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
    CHECK(embeddingsSlide("similarity").numbers->values(0, 1) == Approx(0.745).margin(1e-3));
}

TEST_CASE("Whatever is typed for a word gives a figure, and a hint if it is unknown", "[embeddings]") {
    const auto [step, control] = GENERATE(std::pair("similarity", "words.en"),
                                          std::pair("contexts", "first.en"), std::pair("map", "search.en"));
    for (const QString typed :
         {"", " ,. ", "tea", "Responsibility", "responsibility understanding information",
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

TEST_CASE("The captions name the chosen token and its true id", "[embeddings][claims]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    const ModelPtr model = openModel(pair + "-transformer");
    const Matrix table = model->parameter({Kind::Encoder, Stage::Embedding});
    int round = 0;
    for (const QString& text : seededSentences(pair, 150)) {
        CAPTURE(text);
        const std::vector<Token> tokens = model->sourceTokenizer().encodeInput(text.toStdString(), {});
        const int count = static_cast<int>(tokens.size());
        const int chosen = round++ % count;
        const Token& token = tokens[chosen];
        const auto slideAt = [&](const QString& step) {
            Scene scene = sceneAt("embeddings/" + step, text, pair);
            scene.controls["sentence.token"] = chosen;
            return buildSlide(scene);
        };
        const QString word = "“" + labelOf(token) + "”";
        CHECK(slideAt("tokens").caption.contains(word + QString(" has id %1.").arg(token.id)));

        const Slide oneHots = slideAt("one-hot");
        CHECK(oneHots.caption.startsWith(word +
                                         QString(" becomes a row with a 1 in column %1,").arg(token.id)));
        CHECK(oneHots.numbers->values(chosen, token.id) == 1);
        CHECK(oneHots.numbers->values.row(chosen).sum() == 1);
        if (count <= 20)
            CHECK(textsOf(oneHots.figure).count("1") == count);

        const Slide lookup = slideAt("lookup");
        CHECK(lookup.caption.contains(QString("row %1 survives").arg(token.id)));
        CHECK(lookup.numbers->values == table.row(token.id));

        const int longest = std::max(count, pair == "en-fr" ? 9 : 11);
        CHECK(slideAt("batch").caption.endsWith(QString("to length %1.").arg(longest)));
    }
}

TEST_CASE("The pocket page draws the whole table, and each colour pins its own cell", "[embeddings]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    const Slide slide = embeddingsSlide("pocket", {{"picked", 0}}, pair);
    const Matrix table = slide.traces.at(0)->model()->parameter({Kind::Encoder, Stage::Embedding});
    CHECK(slide.caption.contains(pair == "en-fr" ? "“she”" : "“她”"));
    const QStringList texts = textsOf(slide.figure);
    QStringList line;
    for (const float value : table.row(4))
        line << formatNumber(value, 2);
    CHECK(texts.join(' ').contains(line.join(' ')));
    std::vector<float> pinned;
    for (const CellGrid& grid : slide.figure.grids)
        for (const int column : grid.columns.indices())
            if (const Pin pin = grid.pinAt(grid.cell(grid.rows.first, column).center()); pin.source > 0)
                pinned.push_back(
                    slide.traces.at(pin.source)->matrix(pin.cell.site)(pin.cell.row, pin.cell.column));
    CHECK(pinned == std::vector<float>(table.data(), table.data() + table.size()));
}

TEST_CASE("The lookup's sum is the row that the pocket page copies", "[embeddings][claims]") {
    const auto [pair, word, id] = GENERATE(std::tuple("en-fr", "“cat”", 12), std::tuple("zh-en", "“肉”", 9));
    const Slide whole = embeddingsSlide("pocket", {}, pair);
    CHECK(whole.caption.endsWith(QString("row %1 is the embedding of %2.").arg(id).arg(word)));
    CHECK(embeddingsSlide("lookup", {}, pair).numbers->values == whole.numbers->values.row(id));
    for (int row = 0; row < whole.numbers->rows(); ++row) {
        const Slide moved = embeddingsSlide("lookup", {{"pocket id", row}}, pair);
        CHECK(moved.numbers->values == whole.numbers->values.row(row));
        CHECK(moved.caption.contains(QString("row %1 survives").arg(row)));
    }
}

TEST_CASE("The page on tokens names a word of several tokens", "[embeddings]") {
    CHECK(embeddingsSlide("tokens").caption.contains("(sleep + less)"));
    CHECK(embeddingsSlide("tokens", {}, "zh-en").caption.contains("(巧 + 克 + 力)"));
}

TEST_CASE("The closest pair is named, and drawn at its true angle", "[embeddings][claims]") {
    const Slide usual = embeddingsSlide("similarity");
    CHECK(usual.caption.endsWith("“red” and “blue” have cosine 0.86."));
    CHECK(textsOf(usual.figure).contains("90°"));
    CHECK(textsOf(usual.figure).contains("30.4°"));
    const Slide unlike = embeddingsSlide("similarity", {{"words.en", "red friday"}});
    CHECK(unlike.caption.endsWith("have cosine −0.11."));
    CHECK(textsOf(unlike.figure).filter(QRegularExpression(R"(^96\.\d°)")).size() == 1);
}

TEST_CASE("Each neighbour in an example phrase was counted beside its word", "[embeddings][claims]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    const Table counts = *embeddingsSlide("contexts", {}, pair).numbers;
    const QStringList phrases = languagePack(pair).exampleRow("embeddings/contexts", 6).mid(3);
    for (const int word : {0, 1, 2}) {
        QStringList neighbours = phrases[word].split(' ');
        REQUIRE(neighbours.removeOne(counts.columnLabels[word]));
        for (const QString& neighbour : neighbours) {
            REQUIRE(counts.rowLabels.contains(neighbour));
            CHECK(counts.values(counts.rowLabels.indexOf(neighbour), word) > 0);
        }
    }
}

TEST_CASE("Only words with the same neighbours are said to have them", "[embeddings][claims]") {
    CHECK(embeddingsSlide("contexts").caption.contains("beside the same words"));
    const Slide unlike = embeddingsSlide("contexts", {{"second.en", "monday"}});
    CHECK_FALSE(unlike.caption.contains("beside the same words"));
}

TEST_CASE("The map plots each neighbour that it lists", "[embeddings][claims]") {
    const Slide slide = embeddingsSlide("map", {{"beside", 1}}, GENERATE("en-fr", "zh-en"));
    for (const QString& word : slide.numbers->rowLabels.first(4))
        CHECK(textsOf(slide.figure).count(word) == 2);
    CHECK(slide.caption.contains("played no part in training"));
    CHECK(slide.caption.endsWith("“" + slide.numbers->rowLabels[0] + "”."));
}

TEST_CASE("The question keeps its distances for the answer", "[embeddings][claims]") {
    const auto [pair, near, far] =
        GENERATE(std::tuple("en-fr", "0.71", "1.31"), std::tuple("zh-en", "0.64", "1.35"));
    Scene scene = embeddingsSlide("question", {}, pair).scene;
    CHECK_FALSE(textsOf(buildSlide(scene).figure).contains("1.41"));
    scene.answerRevealed = true;
    const QStringList texts = textsOf(buildSlide(scene).figure);
    CHECK(texts.count("1.41") == 2);
    CHECK(texts.contains(near));
    CHECK(texts.contains(far));
}
