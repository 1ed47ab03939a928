// What a figure says must follow from what it shows, whatever the sentence.

#include "tests/ui/lessons/lesson_support.h"
#include "ui/library/languages.h"
#include "ui/page/drawing.h"

#include <QFile>

using namespace attnlab;
using namespace attnlab::test;

namespace {

Slide claimSlide(const QString& step, const QString& text = "She has a red car.") {
    return buildSlide(sceneAt(step, text, "en-fr"));
}

bool says(const Slide& slide, const QString& words) {
    return textsOf(slide.figure).join(' ').contains(words);
}

/// The filled shapes of a colour.
int countFilled(const Slide& slide, const QColor& fill) {
    return static_cast<int>(std::ranges::count_if(slide.figure.marks, [&](const Mark& mark) {
        const auto* box = std::get_if<BoxMark>(&mark.shape);
        return box != nullptr && box->ink.fill == fill;
    }));
}

} // namespace

TEST_CASE("Matchmaking shows the division that its weights need", "[claims]") {
    const Slide slide = claimSlide("self-attention/matchmaking");
    const Eigen::ArrayXd powers = (Eigen::Array3d(1, 4, 3) / std::sqrt(3.0)).exp();
    for (const double power : powers)
        CHECK(textsOf(slide.figure).contains(formatNumber(power / powers.sum(), 2)));
    CHECK(textsOf(slide.figure).contains("÷ √3"));
}

TEST_CASE("The green neighbours are as many as the caption says", "[claims]") {
    const Slide slide = claimSlide("embeddings/contexts");
    const int green = countFilled(slide, lightTheme().tint(lightTheme().key, 0.1));
    CHECK(green == 7);
    CHECK(slide.caption.contains(QString("share 11 (%1 drawn").arg(green)));
}

TEST_CASE("A look back is not blamed on the word order", "[claims]") {
    int backward = 0;
    for (int word = 0; word < 6; ++word) {
        const QString caption = slideWith("attention/repeat", {{"sentence.written", word}}).caption;
        backward += caption.contains("goes back");
        CHECK_FALSE(caption.contains("diagonal"));
        CHECK_FALSE(caption.contains("word order"));
    }
    CHECK(backward > 0);
}

TEST_CASE("Spread positions drop no token without a mark", "[claims]") {
    const QString sentence = "My grandmother bought a beautiful new house near the station last year";
    const QStringList texts = textsOf(claimSlide("positions/fractions", sentence + '.').figure);
    for (const char* word : {"my", "bought", "a", "new", "house", "near", "the", "station", "last", "year"})
        CHECK(texts.contains(word));
    const Slide longer = claimSlide("positions/fractions", exampleSentences("en-fr").last());
    CHECK(textsOf(longer.figure).contains("…"));
    CHECK(says(longer, "tokens shown"));
}

TEST_CASE("Six words fit the attention lesson, and a longer sentence is said not to", "[claims]") {
    const QString step = GENERATE("attention/softmax", "attention/repeat");
    const Slide slide = claimSlide(step, "The students read the paper yesterday.");
    for (const char* word : {"students", "read", "paper", "yesterday"})
        CHECK(textsOf(slide.figure).contains(word));
    CHECK_FALSE(says(slide, "of 8 tokens shown"));
    CHECK(says(claimSlide(step, exampleSentences("en-fr").last()), "of 25 tokens shown"));
    CHECK(says(slide, "output tokens shown") == (step == "attention/repeat"));
}

TEST_CASE("Generating shows two queries, and keeps only keys and values", "[claims]") {
    const Slide slide = claimSlide("decoder/generate");
    for (const char* box : {"self-attention: new", "encoder–decoder attention: new", "the rest of the model"})
        CHECK(says(slide, box));
    CHECK(slide.title.contains("keys and values are kept"));
}

TEST_CASE("The footer gives the length of each kind of strip", "[claims]") {
    const QString step = GENERATE("seq2seq/encoder", "seq2seq/decoder", "attention/query", "attention/word");
    const Slide slide = claimSlide(step);
    const auto width = [&](Stage stage) { return slide.traces[0]->matrix({Kind::Decoder, stage}).cols(); };
    CHECK(says(slide,
               QString("of %1 numbers (of %2 for").arg(width(Stage::State)).arg(width(Stage::Embedding))));
}

TEST_CASE("Counted positions say that they have colours of their own", "[claims]") {
    const Slide slide = claimSlide("positions/wish");
    CHECK(says(slide, "colours of counting run to 39"));
}

TEST_CASE("The stack's caption names the token that is read most", "[claims]") {
    const Slide slide = slideWith("encoder/layers", {{"sentence.token", 3}});
    const Trace& trace = *slide.traces[0];
    Vector sum = Vector::Zero(trace.matrix({Kind::Encoder, Stage::Input}).rows());
    for (int head = 0; head < trace.heads(Kind::Encoder); ++head)
        sum += trace.row({Kind::Encoder, Stage::Weights, 1, head}, 3);
    int most = 0;
    sum.maxCoeff(&most);
    CHECK(slide.caption.contains("that of " + inQuotes(labelOf(trace.keys(Kind::Encoder)[most])) + " most"));
    CHECK_FALSE(slide.title.contains("more"));
}

TEST_CASE("Every box of a layer hands on the shape that it was given", "[claims]") {
    // Seven tokens on both sides; five boxes in the encoder and seven in the decoder.
    CHECK(textsOf(claimSlide("encoder/diagram").figure).count("7 × 128") == 12);
}

TEST_CASE("The hidden cells of the masks are the filled ones", "[claims]") {
    // Of 6 × 6: 15 later tokens, 12 pads, and 18 that are either.
    const Slide slide = claimSlide("decoder/padding");
    CHECK(countFilled(slide, lightTheme().muted) == 15 + 12 + 18);
    CHECK(says(slide, "grey squares are hidden"));
}

TEST_CASE("A target that the model wrote itself is said to be so", "[claims]") {
    CHECK(slideWith("decoder/shift").caption.contains("own translation"));
    CHECK_FALSE(says(slideWith("decoder/shift", {{"sentence.target", "i love you ."}}), "own"));
}

TEST_CASE("Equal lengths are not offered as proof that lengths can differ", "[claims]") {
    CHECK(claimSlide("seq2seq/overview").caption.contains("as many come out"));
    CHECK(claimSlide("seq2seq/overview", "I am a student.").caption.contains("nothing ties"));
}

TEST_CASE("Titles and captions use words that have one meaning", "[claims]") {
    CHECK(claimSlide("self-attention/products").title.contains("symmetric"));
    CHECK(says(claimSlide("embeddings/map"), "listed beforehand"));
    CHECK(claimSlide("embeddings/map").caption.contains("never saw these labels"));
    const Slide reading = claimSlide("seq2seq/encoder");
    CHECK(reading.title.contains("previous state"));
    CHECK(reading.caption.contains("previous state"));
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
