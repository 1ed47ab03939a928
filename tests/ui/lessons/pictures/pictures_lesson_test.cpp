#include "core/model/classes.h"
#include "tests/ui/lessons/lesson_support.h"
#include "ui/figures/faults.h"
#include "ui/library/models.h"
#include "ui/library/pictures.h"
#include "ui/scene/picture_file.h"

using namespace attnlab;
using namespace attnlab::test;

namespace pictures_lesson_test {

TEST_CASE("The pictures lesson is laid out without faults", "[pictures-lesson][layout]") {
    checkLayoutOfLesson("pictures");
}

TEST_CASE("The samples are one of each of tiny-vit's labels", "[pictures-lesson]") {
    const ModelPtr model = openModel("tiny-vit");
    std::vector<std::string> labels;
    for (const Option& sample : samplePictures())
        labels.emplace_back(sample.label);
    CHECK_THAT(labels, Catch::UnorderedEquals(model->info().classes->labels));
    const Slide slide = slideWith("pictures/model");
    CHECK(slide.caption.contains("it says “ankle boot”"));
    CHECK(textsOf(slide.figure).join(' ').contains("Fashion-MNIST"));
}

TEST_CASE("The pictures lesson's claims hold for every sample", "[pictures-lesson]") {
    for (int sample = 0; sample < samplePictures().size(); ++sample) {
        INFO(sample);
        const auto slideOf = [&](const QString& step) {
            return slideWith("pictures/" + step, {{"sample", sample}});
        };
        const Slide model = slideOf("model");
        const Trace& trace = *model.traces.at(0);
        CHECK(model.caption.contains(asText(bestClass(trace).label)));

        const Slide gathering = slideOf("class-token");
        const float most = gathering.numbers->values.row(0).tail(49).maxCoeff();
        CHECK(gathering.caption.contains("the most, " + formatNumber(most, most < 0.1 ? 3 : 2)));

        const QStringList distances =
            textsOf(slideOf("patch").figure).filter(QRegularExpression(R"(^\d\.\d$)"));
        REQUIRE(distances.size() == 2);
        CHECK(distances[0].toDouble() < distances[1].toDouble());

        const Slide question = slideOf("question");
        const auto difference = [&](Stage stage) {
            const Site site{Kind::Encoder, stage};
            return (question.traces.at(0)->matrix(site) - question.traces.at(1)->matrix(site))
                .cwiseAbs()
                .maxCoeff();
        };
        CHECK(difference(Stage::Pixels) > 0.5);
        CHECK(difference(Stage::ClassProbabilities) < 1e-5);
        CHECK(textsOf(question.figure).contains("≠"));
    }
}

TEST_CASE("The boot's far head has a clear peak, far from the query", "[pictures-lesson]") {
    const Slide slide = slideWith("pictures/patch");
    // From the front of the ankle to the toe, where even weights would give 0.02.
    const float weight = slide.traces.at(0)->row({Kind::Encoder, Stage::Weights, 2, 3}, 19)(30);
    CHECK(weight > 0.2);
    CHECK(textsOf(slide.figure).contains(formatNumber(weight, 2)));
    CHECK(textsOf(slide.figure).contains(formatNumber(std::hypot(3, 2), 1)));
}

TEST_CASE("tiny-vit's positions have found the grid, by the mean that the page gives", "[pictures-lesson]") {
    const Slide slide = slideWith("pictures/grid");
    const Matrix positions = slide.traces.at(0)->matrix({Kind::Encoder, Stage::Position}).bottomRows(49);
    const auto cosine = [&](int a, int b) {
        return positions.row(a).normalized().dot(positions.row(b).normalized());
    };
    double sum = 0;
    for (int line = 0; line < 7; ++line)
        for (int i = 0; i < 6; ++i)
            sum += cosine(7 * line + i, 7 * line + i + 1) + cosine(7 * i + line, 7 * i + 7 + line);
    CHECK(textsOf(slide.figure).contains("neighbours’ mean similarity: " + formatNumber(sum / 84, 2)));
    CHECK(slide.caption.contains("Training made neighbours alike"));
    const Slide one = slideWith("pictures/positions", {{"patch", 9}});
    CHECK(one.numbers->values(1, 2) == Approx(1));
    CHECK(one.numbers->values(2, 0) == Approx(cosine(9, 14)).margin(1e-5));
}

TEST_CASE("Every step on pictures takes a checkpoint and the user's own picture", "[pictures-lesson]") {
    const QString model = GENERATE("vit", "dinov2", "dinov2-gated");
    for (const QString& step : courseStepIds().filter("pictures/")) {
        INFO(model << ' ' << step);
        Scene scene = sceneAt(step);
        scene.model = "tests/fixtures/pictures/" + model;
        scene.picture = readPicture("tests/fixtures/pictures/colour.png");
        const Slide slide = buildSlide(scene);
        const ModelPtr reader = openModel(scene.model);
        CHECK(slide.traces.at(0)->model() == reader);
        CHECK(slide.traces.at(0)->matrix({Kind::Encoder, Stage::Pixels}) ==
              patchRows(*scene.picture, *reader->info().picture));
        CHECK(layoutFaults(slide.figure).mid(0, 3).join('\n') == "");
        CHECK_FALSE(textsOf(slide.figure).join(' ').contains("Fashion-MNIST"));
        scene.model = "tiny-gpt";
        CHECK_THROWS_WITH(buildSlide(scene), Catch::Contains("reads text, not pictures"));
    }
}

} // namespace pictures_lesson_test
