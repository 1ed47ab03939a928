#include "core/io/files.h"
#include "core/io/json_text.h"
#include "tests/ui/lessons/lesson_support.h"
#include "ui/figures/faults.h"
#include "ui/lessons/seq2seq/samples.h"
#include "ui/library/languages.h"
#include "ui/library/models.h"
#include "ui/words/resources.h"

#include <QCryptographicHash>

namespace attnlab::test::seq2seq_lesson {
namespace {

Json qualityByLength(const QString& pair) {
    return Json::parse(readFile(toPath(languagePack(pair).qualityByLength)));
}

} // namespace

TEST_CASE("The seq2seq lesson is laid out without faults", "[seq2seq][layout]") {
    checkLayoutOfLesson("seq2seq");
}

TEST_CASE("Quality by length was measured on the weights that ship", "[seq2seq]") {
    for (const QString& pair : languagePairs()) {
        for (const char* architecture : {"seq2seq", "attention"}) {
            const QString name = pair + '-' + architecture;
            const std::string weights =
                readFile(toPath(resourcePath("models/" + name + "/model.safetensors")));
            INFO(name.toStdString() << " has changed: run training/quality_by_length.py");
            CHECK(QCryptographicHash::hash(QByteArray::fromStdString(weights), QCryptographicHash::Sha256)
                      .toHex()
                      .toStdString() ==
                  qualityByLength(pair).at(architecture).at("sha256").get<std::string>());
        }
    }
}

TEST_CASE("The chart shows the measurements, and they show the bottleneck", "[seq2seq]") {
    for (const QString& pair : languagePairs()) {
        const Slide slide = buildSlide(sceneAt("seq2seq/bottleneck", "Go", pair));
        const std::vector<double> plain = qualityByLength(pair).at("seq2seq").at("bleu");
        const std::vector<double> attending = qualityByLength(pair).at("attention").at("bleu");
        CHECK(slide.caption.contains("sinks to " + formatNumber(plain.back(), 1)));
        CHECK(textsOf(slide.figure).contains(formatNumber(plain.back(), 1)));
        CHECK(plain.back() < plain.front() / 2);
        CHECK(std::ranges::is_sorted(plain, std::greater()));
        CHECK(plain.front() < attending.front());
        CHECK(slide.caption.contains("nearly level") == (attending.back() > 0.9 * attending.front()));
        CHECK(slide.caption.contains("nearly level") == (pair != "en-zh"));
        CHECK(plain.back() / plain.front() < attending.back() / attending.front());
    }
}

TEST_CASE("Replacing a token moves its state and the later ones, and no earlier one", "[seq2seq]") {
    Scene scene = sceneAt("seq2seq/encoder");
    const Matrix before = buildSlide(scene).numbers->values;
    scene.controls = {{"sentence.replaced", 3}, {"sentence.replacement", "买"}};
    const Slide slide = buildSlide(scene);
    for (int row = 0; row < before.rows(); ++row)
        CHECK(slide.numbers->values.row(row).isApprox(before.row(row)) == (row < 3));
    CHECK(slide.caption.contains(formatNumber((slide.numbers->values - before).row(3).norm(), 1)));
    CHECK(layoutFaults(slide.figure).join('\n') == QString());
    CHECK(slide.notices.isEmpty());

    for (const char* typed : {"𠀀", "西瓜"}) {
        scene.controls["sentence.replacement"] = typed;
        CHECK(buildSlide(scene).noticeText().contains(typed));
    }
}

TEST_CASE("With the context zeroed, every sentence gets the same words", "[seq2seq]") {
    const auto firstWords = [](const QString& text) {
        Scene scene = sceneAt("seq2seq/context", text);
        scene.controls["zero"] = true;
        const Slide slide = buildSlide(scene);
        CHECK(textsOf(slide.figure).contains("changed, not retrained"));
        return labelsOf(slide.traces.back()->written()).mid(0, 10).join(' ');
    };
    CHECK(firstWords("我喜欢吃洋葱。") == firstWords("你昨天为什么没有来？"));
}

TEST_CASE("An arrow joins each hidden state to the next, however close they stand", "[seq2seq]") {
    const auto [pair, text] = GENERATE(table<const char*, const char*>(
        {{"zh-en", "我喜欢吃洋葱。"},
         {"zh-en", "我哥哥昨天晚上在家里看了一本书。"},
         {"en-fr", "She has a red car."},
         {"en-fr", "My brother bought a new house last year, but he still lives with us."}}));
    CAPTURE(text);
    const Slide slide = buildSlide(sceneAt("seq2seq/context", text, pair));
    std::vector<QRectF> states;
    for (const Mark& mark : slide.figure.marks)
        if (mark.key.startsWith("state") && std::holds_alternative<BoxMark>(mark.shape))
            states.push_back(std::get<BoxMark>(mark.shape).rect);
    REQUIRE(states.size() == slide.traces[0]->queries(Kind::Encoder).size());
    for (std::size_t j = 1; j < states.size(); ++j) {
        CAPTURE(j);
        const QRectF gap(states[j - 1].topRight(), states[j].bottomLeft());
        CHECK(std::ranges::any_of(slide.figure.marks, [&](const Mark& mark) {
            const auto* head = std::get_if<PathMark>(&mark.shape);
            return head && head->ink.fill.isValid() && gap.contains(head->path.boundingRect().center());
        }));
    }
}

TEST_CASE("A tripled sentence has a context of the same size", "[seq2seq]") {
    Scene scene = sceneAt("seq2seq/question");
    scene.answerRevealed = true;
    const Slide slide = buildSlide(scene);
    REQUIRE(slide.traces.size() == 2);
    const Matrix once = slide.traces[0]->matrix({Kind::Encoder, Stage::State});
    const Matrix thrice = slide.traces[1]->matrix({Kind::Encoder, Stage::State});
    CHECK(thrice.rows() - 1 == 3 * (once.rows() - 1));
    CHECK(thrice.cols() == once.cols());
    CHECK(slide.caption.startsWith(QString("No. A vector of still %1 numbers").arg(thrice.cols())));
}

TEST_CASE("A sentence that the tripled translation leaves out is marked", "[seq2seq]") {
    Scene scene = sceneAt("seq2seq/question", "我喜欢吃洋葱。", "zh-en");
    scene.answerRevealed = true;
    const Slide slide = buildSlide(scene);
    REQUIRE(slide.traces.at(1)->output() == "i like to eat onions. i like to eat onions.");
    CHECK(textsOf(slide.figure).count("(no more is written)") == 1);
}

TEST_CASE("The bottleneck shows an example only once one is chosen", "[seq2seq]") {
    Scene scene = sceneAt("seq2seq/bottleneck", "Go", "en-fr");
    CHECK_FALSE(textsOf(buildSlide(scene).figure).join(' ').contains("Boston"));
    scene.controls["sample"] = 3;
    CHECK(textsOf(buildSlide(scene).figure).join(' ').contains("Boston"));
}

TEST_CASE("The recap's example has a word that changes its place", "[seq2seq]") {
    for (const QString& pair : languagePairs()) {
        const QStringList example = languagePack(pair).exampleRow("seq2seq/recap", 3);
        const TracePtr trace = buildSlide(sceneAt("seq2seq/recap", "Go", pair)).traces.at(0);
        const qsizetype from = labelsOf(trace->queries(Kind::Encoder)).indexOf(example[1].section(' ', 0, 0));
        REQUIRE(from >= 0);
        const qsizetype to = labelsOf(trace->written()).indexOf(example[2].section(' ', 0, 0));
        REQUIRE(to >= 0);
        // Chinese says when before it says what.
        CHECK((pair == "en-zh" ? to < from : to > from));
    }
}

TEST_CASE("Each gloss is of what the model that ships writes", "[seq2seq]") {
    for (const QString& pair : languagePairs())
        for (const lessons::seq2seq::Sample& sample : lessons::seq2seq::samplesByLength(languagePack(pair)))
            CHECK(openModel(pair + "-seq2seq")->run({.text = sample.source.toStdString()})->output() ==
                  sample.glossed.toStdString());
}

TEST_CASE("The seq2seq lesson's captions are true of any sentence", "[seq2seq][claims]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    for (const QString& text : seededSentences(pair, 150)) {
        CAPTURE(text);
        const Slide reading = buildSlide(sceneAt("seq2seq/encoder", text, pair));
        const Trace& trace = *reading.traces[0];
        const Token& read = trace.queries(Kind::Encoder)[reading.walkedSlider()->value.toInt()];
        CHECK(reading.caption.contains("“" + labelOf(read) + "”"));

        const Slide writing = buildSlide(sceneAt("seq2seq/decoder", text, pair));
        const int word = writing.walkedSlider()->value.toInt();
        int likeliest = 0;
        const float share = trace.row({Kind::Decoder, Stage::Probabilities}, word).maxCoeff(&likeliest);
        CHECK(likeliest == trace.written()[word].id);
        CHECK(writing.caption.contains("” the likeliest token is “" + labelOf(trace.written()[word]) +
                                       "”, at " + formatNumber(100 * share, 1) + '%'));
        double sum = 0;
        for (const QString& number : textsOf(writing.figure).filter(QRegularExpression(R"(^[\d.]+%$)")))
            sum += number.chopped(1).toDouble();
        CHECK(sum == Approx(100).epsilon(0).margin(0.01));
    }
}

} // namespace attnlab::test::seq2seq_lesson
