#include "tests/ui/lessons/lesson_support.h"
#include "ui/lessons/common/numbers.h"

using namespace attnlab;
using namespace attnlab::test;

namespace decoder_test {
namespace {

/// 0 is the right mask, 1 zeroes the scores and 2 the weights.
Matrix maskedWeights(const QString& target, int masking) {
    return slideWith(masking == 0 ? "decoder/mask" : "decoder/wrong-masks",
                     {{"sentence.target", target}, {"zeroed", masking - 1}})
        .numbers->values;
}

QString named(const Token& token) {
    return inQuotes(labelOf(token), 12);
}

int sliderOf(const Slide& slide, const QString& name) {
    return std::ranges::find(slide.controls, name, &Control::name)->value.toInt();
}

bool shows(const Slide& slide, const QString& text) {
    return textsOf(slide.figure).contains(text);
}

} // namespace

TEST_CASE("The decoder lesson is laid out without faults", "[decoder][layout]") {
    checkLayoutOfLesson("decoder");
}

TEST_CASE("Each row is asked for the next token of the typed target", "[decoder]") {
    const Slide slide = slideWith("decoder/shift", {{"sentence.target", "i like cats"}, {"sentence.row", 1}});
    CHECK(slide.numbers->columnLabels.first() == "i");
    CHECK(slide.numbers->columnLabels.last() == "⟨/s⟩");
    CHECK(slide.caption.contains("“i”"));
    CHECK(slide.caption.contains("“like”"));
    const auto saysOwn = [](const Slide& one) {
        return textsOf(one.figure).join(' ').contains("the model’s own stands in");
    };
    CHECK_FALSE(saysOwn(slide));
}

TEST_CASE("Only a person's translation is called the known one", "[decoder]") {
    const QString step = GENERATE("decoder/shift", "decoder/training");
    const auto says = [&](const char* sentence, const char* words) {
        Scene scene = sceneAt(step, sentence, "en-fr");
        return textsOf(buildSlide(scene, {.title = false}).figure).join(' ').contains(words);
    };
    CHECK(says("She has a red car.", "known translation"));
    CHECK_FALSE(says("She has a red car.", "stands in"));
    CHECK(says("We saw the book.", "stands in"));
    CHECK_FALSE(says("We saw the book.", "known translation"));
}

TEST_CASE("Teacher forcing feeds in the typed target, whatever the guess", "[decoder]") {
    CHECK(slideWith("decoder/shift", {{"sentence.target", "i love to eat onions."}})
              .caption.contains("guesses “like”, but the known translation has “love”"));
}

TEST_CASE("Under the right mask alone, a later word changes no earlier row", "[decoder]") {
    for (const int masking : {0, 1, 2}) {
        const Matrix a = maskedWeights("i like to eat", masking),
                     b = maskedWeights("i like to sleep", masking);
        REQUIRE(a.rows() == b.rows());
        // A zero score is the same for any word, so that mask leaks through the values instead.
        if (masking != 1)
            CHECK(a.topRows(4).isApprox(b.topRows(4), 1e-5F) == (masking == 0));
        CHECK(a.rowwise().sum().isOnes(1e-4F) == (masking != 2));
        CHECK(a.row(0).tail(a.cols() - 1).isZero() == (masking != 1));
    }
}

TEST_CASE("Masked padding changes nothing, and unmasked padding takes weight", "[decoder]") {
    const Matrix alone = slideWith("decoder/padding", {{"pads", 0}}).numbers->values;
    const Matrix hidden = slideWith("decoder/padding", {{"pads", 5}}).numbers->values;
    REQUIRE(hidden.rows() == alone.rows());
    CHECK(hidden.leftCols(alone.cols()).isApprox(alone, 1e-4F));
    CHECK(hidden.rightCols(5).isZero());
    CHECK(slideWith("decoder/padding", {{"pads", 5}, {"hide", false}}).numbers->values.rightCols(5).sum() >
          0);
}

TEST_CASE("Forcing a word keeps the source's keys and the earlier rows", "[decoder]") {
    const Slide before = slideWith("decoder/generate", {{"sentence.reached", 1}});
    const Token second = before.traces[0]->candidates(1, 2)[1].token;
    Scene scene = before.scene;
    for (const Hotspot& hotspot : before.figure.hotspots) {
        Scene clicked = before.scene;
        if (hotspot.click)
            hotspot.click(clicked);
        if (clicked.controls.value("sentence.forced") == QJsonObject{{"1", second.id}})
            scene = clicked;
    }
    CHECK(buildSlide(scene).caption.startsWith(named(second) + " was forced"));
    const TracePtr was = before.traces[0], now = buildSlide(scene).traces[0];
    CHECK(now->written()[1].id == second.id);
    CHECK(now->matrix({Kind::Cross, Stage::Key, 1}) == was->matrix({Kind::Cross, Stage::Key, 1}));
    const Site ownKeys{Kind::Decoder, Stage::Key, 1};
    CHECK(now->row(ownKeys, 1).isApprox(was->row(ownKeys, 1), 1e-4F));
    CHECK_FALSE(now->row(ownKeys, 2).isApprox(was->row(ownKeys, 2), 1e-4F));
}

TEST_CASE("Doubling the temperature takes the square root of the odds", "[decoder]") {
    const Table cool = *slideWith("decoder/probabilities").numbers;
    const Table warm = *slideWith("decoder/probabilities", {{"temperature", 2}}).numbers;
    CHECK(warm.rowLabels == cool.rowLabels);
    CHECK(warm.values(0, 0) / warm.values(1, 0) ==
          Approx(std::sqrt(cool.values(0, 0) / cool.values(1, 0))).epsilon(1e-3));
}

TEST_CASE("The temperature's charts are the softmax of the divided logits", "[decoder]") {
    const Slide slide = slideWith("decoder/temperature");
    // exp(2 / T) over the sum of exp(z / T), for z = 2, 1, 0, −1, worked by hand.
    for (const char* share : {"86.5%", "64.4%", "45.5%"})
        CHECK(shows(slide, share));

    // The squares of one colour, chart by chart: 10 × 0.865, 0.117…, by largest remainder.
    std::vector<int> runs;
    const BoxMark* before = nullptr;
    for (const Mark& mark : slide.figure.marks) {
        const auto* box = std::get_if<BoxMark>(&mark.shape);
        if (!box || box->rect.width() != Approx(box->rect.height()) || box->ink.fill != box->ink.stroke)
            continue;
        if (!before || before->ink.fill != box->ink.fill)
            runs.push_back(0);
        ++runs.back();
        before = box;
    }
    CHECK(runs == std::vector{9, 1, 7, 2, 1, 4, 3, 2, 1});
}

TEST_CASE("A head's weights are drawn on request", "[decoder]") {
    const QString step = GENERATE("decoder/unmasked", "decoder/generate");
    const auto offersHead = [](const Slide& slide) {
        return std::ranges::count(slide.controls, "any head", &Control::name) == 1;
    };
    CHECK_FALSE(offersHead(slideWith(step)));
    CHECK(offersHead(slideWith(step, {{"show weights", true}})));
}

TEST_CASE("The first masked row is 1, 0, 0, 0 whatever the scores", "[decoder]") {
    const QJsonObject edits{{"first row", QJsonObject{{"0,0", -900}, {"0,3", 900}}}};
    CHECK_FALSE(textsOf(slideWith("decoder/question", edits, false).figure).contains("1.00"));
    const QStringList texts = textsOf(slideWith("decoder/question", edits).figure);
    CHECK(texts.mid(texts.indexOf("1.00"), 4) == QStringList{"1.00", "0", "0", "0"});
}

TEST_CASE("The mask's weights are the softmax of the scores that it shows, up to the diagonal", "[decoder]") {
    const Slide slide = slideWith("decoder/mask");
    const Table& weights = *slide.numbers;
    const Head head = headOf(weights.origin->site);
    const Trace& trace = *slide.traces.at(0);
    const Matrix Q = trace.matrix(siteOf(head, Stage::Query)), K = trace.matrix(siteOf(head, Stage::Key));
    const Matrix scores = Q * K.transpose() / std::sqrt(static_cast<float>(Q.cols()));
    const int count = weights.rows();
    CHECK(textsOf(slide.figure).count("−∞") == count * (count - 1) / 2);
    for (int row = 0; row < count; ++row) {
        const double sum = scores.row(row).head(row + 1).array().exp().sum();
        for (int column = 0; column < count; ++column) {
            if (column <= row)
                CHECK(shows(slide, formatNumber(scores(row, column), 1)));
            CHECK(weights.values(row, column) ==
                  Approx(column > row ? 0 : std::exp(scores(row, column)) / sum).margin(1e-5));
        }
    }
}

TEST_CASE("The cache holds the keys and values that a shorter pass computed", "[decoder]") {
    const Slide slide = buildSlide(sceneAt("decoder/cache", "She has a red car.", "en-fr"));
    const Trace& whole = *slide.traces.at(0);
    const TracePtr shorter = whole.model()->run({.text = "She has a red car.", .target = "elle a"});
    for (const Stage stage : {Stage::Key, Stage::Value}) {
        const Site site = siteOf(headOf(slide.numbers->origin->site), stage);
        const Matrix kept = shorter->matrix(site);
        CHECK(whole.matrix(site).topRows(kept.rows()).isApprox(kept, 1e-5F));
    }
    const int row = sliderOf(slide, "cached passes") - 1;
    CHECK(slide.numbers->values.row(row).head(row).sum() > 0.5);
    for (const float weight : slide.numbers->values.row(row).head(row + 1))
        CHECK(shows(slide, formatNumber(weight, 2)));
    CHECK(textsOf(slide.figure).count("not kept") == row);
}

TEST_CASE("The pocket model opens on a word that is taken out of order", "[decoder]") {
    const Slide slide = buildSlide(sceneAt("decoder/pocket-cross", "She has a red car.", "en-fr"));
    CHECK(slide.caption.contains("writes “voiture” matches “car” best"));
}

TEST_CASE("The pocket captions hold for every head and word", "[decoder][claims]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    const int head = GENERATE(0, 1), row = GENERATE(range(0, 6));
    Scene scene = sceneAt("decoder/pocket-cross", sixteenTokens(pair), pair);
    scene.controls = {{"pocket head", head}, {"pocket row", row}};
    const Slide slide = buildSlide(scene, {.onScreen = true});
    const Trace& trace = *slide.traces.at(0);
    const Vector weights = trace.row({Kind::Cross, Stage::Weights, 0, head}, row);
    CHECK(slide.caption.contains(QString("writes %1 matches %2 best, and takes %3")
                                     .arg(named(trace.written()[row]),
                                          named(trace.keys(Kind::Cross)[lessons::largestAt(weights)]),
                                          formatNumber(weights.maxCoeff(), 2))));
    CHECK(layoutFaults(slide, {.onScreen = true}).join('\n') == "");
    scene.step = "decoder/pocket";
    const Candidate best = trace.candidates(row, 1).front();
    CHECK(buildSlide(scene).caption.contains("predicts " + named(best.token)));
}

TEST_CASE("The decoder's captions hold for any sentence", "[decoder][claims]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    for (const QString& text : seededSentences(pair, 150)) {
        CAPTURE(text);
        const auto slideAt = [&](const QString& name) {
            Scene scene = sceneAt("decoder/" + name, text, pair);
            scene.controls = {{"sentence.reordered", 1}};
            return buildSlide(scene);
        };

        const Slide cross = slideAt("cross");
        const Trace& trace = *cross.traces.at(0);
        const std::vector<Token>&read = trace.queries(Kind::Decoder), &written = trace.written();
        const int count = static_cast<int>(read.size()), middle = (count - 1) / 2;
        int row = sliderOf(cross, "sentence.row");
        const Vector across =
            trace.row({Kind::Cross, Stage::Weights, sliderOf(cross, "layer"), sliderOf(cross, "head")}, row);
        CHECK(cross.caption.startsWith(
            QString("To write %1, this head reads %2 most")
                .arg(named(written[row]), named(trace.keys(Kind::Cross)[lessons::largestAt(across)]))));

        const Slide shift = slideAt("shift");
        CHECK(shift.caption.contains("should predict " + named(written[middle])));
        CHECK_FALSE(shift.caption.contains("guesses " + named(written[middle])));
        CHECK(slideAt("training").caption.contains(QString("takes %1 passes").arg(written.size())));
        CHECK(
            slideAt("recap").caption.contains("writes " + named(trace.candidates(middle, 1).front().token)));

        const Slide mask = slideAt("mask");
        CHECK(mask.caption.startsWith(named(read[middle]) + " can’t see " + named(written[middle])));
        CHECK(mask.numbers->values.row(middle).head(middle + 1).sum() == Approx(1));

        const Slide wrong = slideAt("wrong-masks");
        const float leaked = 1 - wrong.numbers->values.row(middle).head(middle + 1).sum();
        CHECK(leaked > 0);
        static const QRegularExpression given("gives (\\S+) to later");
        CHECK(given.match(wrong.caption).captured(1).toDouble() == Approx(leaked).margin(0.0051));

        const Slide chosen = slideAt("probabilities");
        row = sliderOf(chosen, "sentence.row");
        const Vector logits = trace.row({Kind::Decoder, Stage::Logits}, row);
        CHECK(lessons::largestAt(logits) == written[row].id);
        CHECK(chosen.caption.contains("highest logit is that of " + named(written[row])));

        CHECK(slideAt("generate")
                  .caption.contains((count > 3 ? "likeliest token is " : "The last pass writes ") +
                                    named(trace.candidates(std::min(2, count - 1), 1).front().token)));
    }
}

TEST_CASE("Cross-attention opens on a sentence whose word order changes", "[decoder]") {
    for (const auto& [pair, text] : {std::pair("en-fr", "She has a red car."), {"zh-en", "我喜欢吃洋葱。"}})
        CHECK(buildSlide(sceneAt("decoder/cross", text, pair)).caption.contains("goes back to"));
    const Slide typed = slideWith("decoder/cross", {{"sentence.reordered", 1}});
    CHECK(typed.traces.at(0)->output() == "i like to eat onions.");
}

TEST_CASE("Masked padding is read as if the sentence were alone", "[decoder][claims]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    for (const QString& text : seededSentences(pair, 150)) {
        CAPTURE(text);
        const Slide slide = buildSlide(sceneAt("decoder/padding", text, pair));
        const Site site = slide.numbers->origin->site;
        const Matrix alone = slide.traces.at(0)->model()->run({.text = text.toStdString()})->matrix(site);
        CHECK(slide.numbers->values.leftCols(alone.cols()).isApprox(alone, 1e-3F));
        const Trace& masked = *slide.traces.at(0);
        const Matrix powers =
            (masked.matrix(siteOf(headOf(site), Stage::Products)) * masked.scale(Kind::Cross)).array().exp();
        const Matrix wasted = powers.rightCols(3).array().colwise() / powers.rowwise().sum().array();
        const Vector printed = ((100 * wasted).array().round() / 100).rowwise().sum().transpose();
        CHECK(std::ranges::any_of(
            printed, [&](float share) { return slide.caption.contains("takes " + formatNumber(share, 2)); }));
    }
}

} // namespace decoder_test
