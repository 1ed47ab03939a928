#include "core/io/files.h"
#include "tests/ui/explore/explore_support.h"
#include "tests/ui/support/program.h"
#include "ui/course/lecture_file.h"
#include "ui/explore/views.h"
#include "ui/export/decks/deck.h"
#include "ui/sandbox/matrices.h"

#include <QJsonArray>

#include <climits>

namespace attnlab::test {
namespace {

using Catch::Contains;

/// Why the slide is refused; empty if it is shown. Any exception but an Error fails the test.
QString refusalOf(const Scene& scene) {
    try {
        const Slide slide = buildSlide(scene, {.onScreen = true});
        CHECK(!toImage(slide.figure, {.width = 64}).isNull());
        return {};
    } catch (const Error& error) {
        return error.what();
    }
}

QStringList everyStepAndView() {
    QStringList ids = courseStepIds() << sandbox::stepId;
    for (const Step& view : viewsOfText())
        ids << exploreViews().idOf(view);
    return ids;
}

} // namespace

TEST_CASE("A lecture past the limits is neither read nor written", "[limits]") {
    const Scratch folder;
    const QString path = folder.write("a.attnlab", QByteArray(1025, '['));
    CHECK_THROWS_WITH(readLecture(path), Contains("nested more than 1024"));
    const Lecture tooMany{.slides = QList<LectureSlide>(maxLectureSlides + 1, LectureSlide(QJsonValue(0)))};
    CHECK_THROWS_WITH(writeLecture(tooMany, path), Contains("at most 2000 slides"));
    QFile::resize(path, maxTextFileBytes + 1);
    CHECK_THROWS_WITH(readLecture(path), Contains("larger than 256 MiB"));
    CHECK(runAttnlab({"attend", path}).err.contains("larger than 256 MiB"));
    CHECK(runAttnlab({"translate", "--model", "zh-en-seq2seq", "--input", path})
              .err.contains("larger than 256 MiB"));
}

TEST_CASE("A picture past the limits is refused before it is drawn", "[limits]") {
    const Scratch folder;
    const auto refusal = [&](const QString& name, const QStringList& options) {
        const Outcome outcome = runAttnlab(
            QStringList{"export", "--step", "attention/scores", "-o", folder.filePath(name)} + options);
        CHECK(outcome.status != 0);
        CHECK(!QFile::exists(folder.filePath(name)));
        return outcome.err.toStdString();
    };
    CHECK_THAT(refusal("a.png", {"--width", "16385px"}), Contains("16 and 16384"));
    CHECK_THAT(refusal("a.svg", {"--width", "15px"}), Contains("16 and 16384"));
    CHECK_THAT(refusal("a.pdf", {"--width", QString(400, '9') + "mm"}), Contains("16 and 16384"));
    CHECK_THAT(refusal("a.pptx", {"--width", "16385px"}), Contains("16 and 16384"));
    CHECK_THAT(refusal("a.gif", {"--width", "3841px"}), Contains("64 and 3840"));
    CHECK_THAT(refusal("a.png", {"--dpi", "4801"}), Contains("4800"));
}

TEST_CASE("Whatever a lecture file sets the controls to, a step is shown or the fault is named",
          "[limits][controls]") {
    const QJsonArray absurd{-1,
                            INT_MIN,
                            INT_MAX,
                            1e300,
                            QString("好 a").repeated(2000),
                            QJsonArray{1e300, -1e300, INT_MAX, 7, 7},
                            QJsonObject{{"0", INT_MAX}, {"-1", 5}, {"2147483647", 5}, {"0,0", 1e300}}};
    for (const QString& id : everyStepAndView()) {
        const Slide usual = buildSlide(sceneAt(id));
        QStringList names = usual.resettable + QStringList{"sentence.zoom", "sentence.trail"};
        for (const Control& control : usual.controls)
            names << control.name;
        for (qsizetype i = 0; i < absurd.size(); ++i) {
            CAPTURE(id, i);
            Scene scene = usual.scene;
            for (const QString& name : names)
                scene.controls[name] = absurd[i];
            // A refused control is taken out, so that it can't shield the others.
            for (QString refusal; !(refusal = refusalOf(scene)).isEmpty();) {
                INFO(refusal);
                const auto named = std::ranges::find_if(names, [&](const QString& name) {
                    return scene.controls.contains(name) && refusal.contains("“" + name + "”");
                });
                if (named == names.end()) {
                    CHECK((refusal.contains("is too long: it has 4001 tokens") ||
                           refusal.contains(QString("no layer %1:").arg(absurd[i].toInt()))));
                    break;
                }
                scene.controls.remove(*named);
            }
        }
    }
}

TEST_CASE("A pin that points at nothing is ignored, and such a what-if is ignored or named",
          "[limits][controls]") {
    constexpr int far = INT_MAX;
    const Head first{Kind::Cross, 0, 0};
    for (const QString& id : everyStepAndView()) {
        CAPTURE(id);
        Scene scene = sceneAt(id);
        for (const Pin& pin :
             {Pin{far, {siteOf(first, Stage::Weights)}}, Pin{0, {siteOf(first, Stage::Weights), far, far}},
              Pin{0, {{Kind::Encoder, Stage::Query, far, far}}}}) {
            scene.pin = pin;
            CHECK(refusalOf(scene) == "");
        }
        scene.pin.reset();
        scene.whatIf.mutedHeads = {{Kind::Encoder, far, far}};
        scene.whatIf.scores = {{first, far, far, 1}};
        scene.whatIf.weights = {{first, far, far}};
        scene.whatIf.words = {{far, far}};
        CHECK_THAT(
            refusalOf(scene).toStdString(),
            Catch::Matches("|There is no (layer 2147483647|token 2147483647|(encoder|cross) attention).*"));
    }
}

} // namespace attnlab::test
