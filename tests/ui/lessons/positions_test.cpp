#include "core/math/positions.h"
#include "tests/ui/lessons/lesson_support.h"

#include <QtMath>

namespace attnlab::test::positions {
namespace {

Slide slideOf(const QString& step, const QJsonObject& controls = {}, const QString& text = "我喜欢吃洋葱。",
              const QString& pair = "zh-en") {
    Scene scene = sceneAt("positions/" + step, text, pair);
    scene.controls = controls;
    return buildSlide(scene);
}

/// The paper's formula, written out again.
double sinusoid(int t, int column, int width) {
    const double angle = t / std::pow(10000, static_cast<double>(column - column % 2) / width);
    return column % 2 == 0 ? std::sin(angle) : std::cos(angle);
}

/// The largest difference between the encoder's outputs for one token in the two orders.
float largestChange(const Slide& slide) {
    const Site last{Kind::Encoder, Stage::FeedForwardNorm, slide.traces[0]->layers(Kind::Encoder) - 1};
    const std::vector<Token>& tokens = slide.traces[0]->queries(Kind::Encoder);
    const std::vector<Token>& shuffled = slide.traces[1]->queries(Kind::Encoder);
    const Matrix before = slide.traces[0]->matrix(last), after = slide.traces[1]->matrix(last);
    float largest = 0;
    for (int row = 0; row < after.rows(); ++row) {
        float nearest = INFINITY;
        for (int from = 0; from < before.rows(); ++from)
            if (tokens[from].id == shuffled[row].id)
                nearest = std::min(nearest, (before.row(from) - after.row(row)).cwiseAbs().maxCoeff());
        largest = std::max(largest, nearest);
    }
    return largest;
}

void checkOrderIsInvisible(const QString& text, const QString& pair, int round) {
    QJsonObject controls{{"sentence.own", 1}, {"sentence.shuffle", round}};
    const Slide blind = slideOf("order", controls, text, pair);
    CHECK(largestChange(blind) < 1e-4);
    CHECK(blind.traces[0]->output() == blind.traces[1]->output());
    controls["positions"] = true;
    const Slide seeing = slideOf("order", controls, text, pair);
    // A shuffle may happen to swap two equal tokens.
    const bool moved =
        !std::ranges::equal(seeing.traces[0]->queries(Kind::Encoder),
                            seeing.traces[1]->queries(Kind::Encoder), {}, &Token::id, &Token::id);
    CHECK((largestChange(seeing) > 0.01) == moved);
}

void checkRepeatedWord(const QString& text, const QString& pair, int& repeats) {
    static const QRegularExpression twice("“(.*)” comes twice");
    const Slide slide = slideOf("input", {{"sentence.own", 1}}, text, pair);
    QStringList words;
    for (const Token& token : slide.traces[0]->queries(Kind::Encoder))
        if (!token.unknown && !asText(token.text)[0].isPunct())
            words << labelOf(token);
    if (const auto match = twice.match(slide.caption); match.hasMatch()) {
        ++repeats;
        CHECK(words.count(match.captured(1)) >= 2);
        CHECK(textsOf(slide.figure).count("the same") == 1);
        CHECK(textsOf(slide.figure).count("different") == 2);
    } else {
        CHECK(words.removeDuplicates() == 0);
    }
}

void checkCountingDrownsWords(const QString& text, const QString& pair) {
    const Slide slide = slideOf("counting", {}, text, pair);
    const PreciseMatrix late = slide.numbers->values.topRows(2).cast<double>().array() + 95;
    const double degrees =
        qRadiansToDegrees(2 * std::asin((late.row(0).normalized() - late.row(1).normalized()).norm() / 2));
    CHECK(degrees < 2);
    CHECK(slide.caption.contains("only " + formatNumber(degrees, 1) + "° apart"));
}

void checkShadedGap(const QString& text, const QString& pair) {
    const Slide slide = slideOf("fractions", {}, text, pair);
    const QStringList texts = textsOf(slide.figure);
    const int own = slide.numbers->rows(), other = slide.controls[0].value.toInt();
    CHECK(own != other);
    const double gap = QRegularExpression("gap of ([0-9.]+)").match(slide.caption).captured(1).toDouble();
    CHECK(gap == Approx(1.0 / (std::min(own, other) - 1)).margin(0.0051));
    for (const QString& token : slide.numbers->rowLabels)
        CHECK(texts.contains(token));
}

} // namespace

// One sentence at a time, so that the steps share its runs.
TEST_CASE("The positions lesson's captions are true of any sentence", "[positions][claims]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    int repeats = 0;
    for (int round = 0; const QString& text : seededSentences(pair, 150)) {
        CAPTURE(text);
        // This caption is not computed, and costs four runs.
        if (++round % 7 == 0)
            checkOrderIsInvisible(text, pair, round % 4);
        checkRepeatedWord(text, pair, repeats);
        checkCountingDrownsWords(text, pair);
        checkShadedGap(text, pair);
    }
    CHECK(repeats > 0);
}

TEST_CASE("The positions lesson is laid out without faults", "[positions][layout]") {
    checkLayoutOfLesson("positions");
}

TEST_CASE("Swapping subject and object swaps their weights and keeps the verb's output", "[positions]") {
    const Slide slide = slideOf("problem", {}, "a", GENERATE("en-fr", "zh-en"));
    const Site site = slide.numbers->origin->site;
    const Vector usual = slide.traces[0]->row(site, 1), swapped = slide.traces[1]->row(site, 1);
    CHECK(std::abs(usual[0] - usual[2]) > 0.03);
    CHECK(usual[0] == Approx(swapped[2]));
    CHECK(usual[2] == Approx(swapped[0]));
    const Site output = siteOf(headOf(site), Stage::HeadOutput);
    CHECK(slide.traces[0]->row(output, 1).isApprox(slide.traces[1]->row(output, 1), 1e-5F));
}

TEST_CASE("The pocket model's sum can be checked from the numbers on its page", "[positions]") {
    const int t = GENERATE(0, 3);
    const Slide slide = slideOf("pocket", {{"sentence.token", t}}, "a", GENERATE("en-fr", "zh-en"));
    const QStringList texts = textsOf(slide.figure);
    const Vector embedding = slide.traces[0]->row({Kind::Encoder, Stage::Embedding}, t);
    REQUIRE(embedding.size() == 8);
    for (int column = 0; column < 8; ++column) {
        const double scaled = std::sqrt(8.0) * embedding[column], place = sinusoid(t, column, 8);
        const double sum = (std::round(100 * scaled) + std::round(100 * place)) / 100;
        CHECK(sum == Approx(slide.numbers->values(t, column)).margin(0.01));
        for (const double number : {scaled, place, sum})
            CHECK(texts.contains(formatNumber(number, 2)));
    }
}

TEST_CASE("The other text has as many tokens as its slider says, and marks a gap", "[positions]") {
    const QStringList texts =
        textsOf(slideOf("fractions", {{"spread", 60}}, "a red car", GENERATE("en-fr", "zh-en")).figure);
    CHECK(texts.filter("among 60 tokens").size() == 1);
    CHECK(texts.contains("⋯+58"));
    CHECK(textsOf(slideOf("fractions").figure).contains("among 11 tokens, 0.2 is 2 steps"));
}

TEST_CASE("The clocks show the sine and cosine of each hand", "[positions]") {
    const QStringList texts = textsOf(slideOf("clocks", {{"position", 7}}).figure);
    for (int column = 0; column < 8; ++column)
        CHECK(texts.contains(formatNumber(sinusoid(7, column, 16), 2)));
    CHECK(texts.contains("2.214"));
}

TEST_CASE("The heatmap is the model's own table, and no two of its rows are the same", "[positions]") {
    const Slide slide = slideOf("table", {}, "a", GENERATE("en-fr", "zh-en"));
    const Table& table = *slide.numbers;
    CHECK(table.origin->site.stage == Stage::Position);
    const Matrix expected = Matrix::NullaryExpr(table.rows(), table.columns(), [&](auto t, auto column) {
        return static_cast<float>(sinusoid(static_cast<int>(t), static_cast<int>(column), table.columns()));
    });
    CHECK((table.values - expected).cwiseAbs().maxCoeff() < 1e-5);
    // Its clocks are those of the step before.
    for (int column = 0; column < 8; ++column)
        CHECK(textsOf(slide.figure).contains(formatNumber(sinusoid(23, column, 16), 2)));
    PreciseMatrix apart = distances(table.values.cast<double>().eval());
    apart.diagonal().setConstant(INFINITY);
    CHECK(apart.minCoeff() > 1);
}

TEST_CASE("A wave's marked value is its column's cell", "[positions]") {
    const int column = GENERATE(3, 9);
    const Slide slide = slideOf("waves", {{"column", column}, {"layout", GENERATE(0, 1)}, {"position", 17}});
    CHECK(textsOf(slide.figure).contains(formatNumber(slide.numbers->values(17, column), 2)));
}

TEST_CASE("The distance between positions depends only on their offset", "[positions]") {
    const Slide slide = slideOf("distances", {{"offset", 3}, {"position", 31}});
    for (int offset = 1; offset < slide.numbers->rows(); ++offset) {
        const Eigen::VectorXf diagonal = slide.numbers->values.diagonal(offset);
        CHECK(diagonal.maxCoeff() - diagonal.minCoeff() < 1e-5);
    }
    CHECK(slide.caption.contains("it is 2.22"));
    CHECK(textsOf(slide.figure).count("2.22") == 1);
    CHECK(slide.notes.contains("offset 3 gives 2.217, but offset 6 gives 1.764"));
}

TEST_CASE("The answer's chords are how far each pair of columns moves", "[positions]") {
    Scene scene = sceneAt("positions/question");
    scene.answerRevealed = true;
    const Slide slide = buildSlide(scene);
    for (const int t : {1, 41}) {
        const auto move = [t](int column) { return sinusoid(t + 1, column, 16) - sinusoid(t, column, 16); };
        double squares = 0;
        for (int column = 0; column < 16; column += 2) {
            const double chord = std::hypot(move(column), move(column + 1));
            squares += chord * chord;
            if (column < 8)
                CHECK(textsOf(slide.figure).contains(formatNumber(chord, 3)));
        }
        CHECK(slide.caption.contains("both are " + formatNumber(std::sqrt(squares), 2)));
    }
}

TEST_CASE("The written angles rotate a position's vector into the shifted one", "[positions]") {
    const int t = GENERATE(0, 17, 45);
    const QStringList texts = textsOf(slideOf("proof", {{"offset", 4}, {"position", t}}).figure);
    for (int pair = 0; const char* written : {"4", "1.26", "0.4", "0.126"}) {
        CHECK(texts.contains(written));
        const double angle = QString(written).toDouble();
        CHECK(std::cos(angle) * sinusoid(t, 2 * pair, 16) + std::sin(angle) * sinusoid(t, 2 * pair + 1, 16) ==
              Approx(sinusoid(t + 4, 2 * pair, 16)).margin(0.005));
        ++pair;
    }
}

TEST_CASE("With positions, the recap's two orders give the verb different outputs", "[positions]") {
    const Slide slide = slideOf("recap", {}, "a", GENERATE("en-fr", "zh-en"));
    const Site output = siteOf(headOf(slide.numbers->origin->site), Stage::HeadOutput);
    const Vector change = slide.traces[0]->row(output, 1) - slide.traces[1]->row(output, 1);
    CHECK(change.head(4).cwiseAbs().maxCoeff() > 0.02);
}

TEST_CASE("Eighths are written so that two of them make a quarter", "[positions]") {
    CHECK(textsOf(slideOf("fractions", {}, "She has a red car.", "en-fr").figure).contains("0.125"));
}

TEST_CASE("With the column for i, neighbours' distances wander", "[positions]") {
    const Slide slide = slideOf("slip");
    CHECK(slide.numbers->values.diagonal(1).minCoeff() == Approx(0.111).margin(5e-4));
    CHECK(slide.numbers->values.diagonal(1).maxCoeff() == Approx(1.012).margin(5e-4));
    const QStringList texts = textsOf(slide.figure);
    CHECK(texts.count("0.96") == 5);
    const PreciseMatrix pair = sinusoidalPositions(6, 16, 10000, SinusoidLayout::ColumnSlip).leftCols(2);
    for (int t = 0; t < 5; ++t)
        CHECK(texts.contains(formatNumber((pair.row(t + 1) - pair.row(t)).norm(), 2)));
}

TEST_CASE("A rotary score depends on the offset and not on the position", "[positions]") {
    const int offset = GENERATE(1, 7), t = GENERATE(0, 9, 23);
    // The models' own rotation, on the same two vectors. A dial turns clockwise.
    const double speed[] = {qDegreesToRadians(-10.0)};
    const Matrix query = rotate(Matrix{{0.5F, std::sqrt(0.75F)}}, speed, t + offset);
    const double score = query.row(0).dot(rotate(Matrix{{0, 1}}, speed, t).row(0));
    const Slide slide = slideOf("rope", {{"offset", offset}, {"position", t}});
    CHECK(slide.traces[0]->row({Kind::Encoder, Stage::Query}, 2).isApprox(query.row(0), 1e-5F));
    CHECK(slide.caption.contains("score is " + formatNumber(score, 2)));
    CHECK(textsOf(slide.figure).count(formatNumber(score, 2)) == 2);
}

TEST_CASE("Explore's model lends its learned rows to the comparison", "[positions]") {
    Scene scene = sceneAt("positions/schemes");
    CHECK(textsOf(buildSlide(scene).figure).contains("BERT ends here"));
    scene.model = GENERATE("tests/fixtures/families/gpt2", "tests/fixtures/families/bert");
    const Slide slide = buildSlide(scene);
    CHECK_FALSE(textsOf(slide.figure).contains("BERT ends here"));
    CHECK(layoutFaults(slide, {}).join('\n') == "");
    REQUIRE(slide.figure.grids.size() == 1);
    const Site site = slide.figure.grids[0].origin.site;
    const Matrix shown = slide.traces.at(0)->matrix(site);
    CHECK(shown == slide.traces[0]->model()->parameter(site).topRows(shown.rows()));
}

} // namespace attnlab::test::positions
