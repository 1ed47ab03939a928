#include "tests/ui/lectures/samples.h"
#include "tests/ui/support/lecturing.h"
#include "tests/ui/travel/luggage.h"
#include "ui/course/lecture_slide.h"

#include <QLabel>
#include <QLineEdit>

namespace attnlab::test::travelling {
namespace {

bool hasFigureOnFile(const QString& path, int position) {
    return !travel::savedFigureOf(readLecture(path).slides.at(position)).isEmpty();
}

/// A question and a build-up, in a language pack that only the hidden test's process has.
Lecture lectureInOwnPack(const QString& pair) {
    Lecture lecture;
    for (const char* step : {"attention/question", "attention/repeat"}) {
        Scene scene = sceneAt(step, "I am here.", pair);
        scene.controls[enteredByNext] = true;
        lecture.slides << LectureSlide(scene);
    }
    return lecture;
}

} // namespace

TEST_CASE("Save writes the file at once, and adds the figures of what it holds afterwards", "[travel]") {
    const Home home;
    Lecturing ui({home.scene("explore/heatmap")});
    LectureDocument& document = ui.window.lectureDocument();
    REQUIRE(document.save());
    CHECK_FALSE(hasFigureOnFile(ui.path, 0));
    // A second save overtakes the first, whose figures must not bring the old sentence back.
    ui.workspace.apply([](Scene& scene) { scene.setText("the dog ran"); });
    REQUIRE(document.save());
    REQUIRE(QTest::qWaitFor([&] { return hasFigureOnFile(ui.path, 0); }, 60'000));
    CHECK(ui.onFile(0).text == "the dog ran");
    CHECK_FALSE(document.isModified());

    const Answering overwriting("Overwrite");
    REQUIRE(document.save());
    CHECK(overwriting.question == "");
    CHECK(hasFigureOnFile(ui.path, 0));

    ui.workspace.apply([](Scene& scene) { scene.setText("a red car"); });
    REQUIRE(document.save());
    REQUIRE(ui.window.close());
    CHECK(hasFigureOnFile(ui.path, 0));
}

TEST_CASE("Figures are not written over a file that was changed elsewhere meanwhile", "[travel]") {
    const Home home;
    Lecturing ui({home.scene("explore/heatmap")});
    REQUIRE(ui.window.lectureDocument().save());
    ui.folder.write("talk.attnlab", "someone else's");
    ui.window.lectureDocument().finishSaving();
    CHECK(ui.folder.read("talk.attnlab") == "someone else's");
}

TEST_CASE("The window says which slides are saved ones, and no edit costs them their figure", "[travel]") {
    const Home home;
    home.carry(
        {.slides = {LectureSlide(home.scene("explore/heatmap")), LectureSlide(sceneAt("attention/query"))}});
    Window ui(sceneAt("attention/states"));
    ui.window.lectureDocument().open(home.path);
    ui.settle();
    CHECK(ui.message().contains("lacks tuned. Slide 1 is shown as it was saved"));
    CHECK(ui.find<QLabel>("sentenceSign")->text() == "saved figure");
    CHECK(ui.find<QLineEdit>("sentence")->isReadOnly());
    const QStringList shown = textsOf(ui.slide().figure);

    ui.click("explore/links");
    CHECK(ui.message().contains("can’t be changed here"));
    ui.click("replaceSlide");
    CHECK(textsOf(ui.slide().figure) == shown);
    CHECK_FALSE(ui.window.isWindowModified());

    QTest::keyClicks(ui.find<QLineEdit>("slideTitle"), "Mine");
    ui.press(Qt::Key_S, Qt::ControlModifier);
    CHECK(textsOf(ui.slide().figure).contains("Mine"));
    CHECK((hasFigureOnFile(home.path, 0) && readLecture(home.path).slides[0].title() == "Mine"));

    ui.workspace.apply([](Scene& scene) { scene.setModel("en-fr-transformer"); });
    ui.settle();
    CHECK((!ui.workspace.position() && !ui.slide().traces.empty()));
    CHECK_FALSE(ui.find<QLineEdit>("sentence")->isReadOnly());
    CHECK_FALSE(ui.window.isWindowModified());
}

TEST_CASE("With a language pack of one's own", "[.][with-own-pack]") {
    const QString folder = qEnvironmentVariable("XDG_DATA_HOME") + "/attnlab/languages/en-xx";
    constexpr auto whole = std::filesystem::copy_options::recursive;
    QDir().mkpath(folder);
    std::filesystem::copy("resources/languages/en-fr", toPath(folder), whole);
    for (const QString kind : {"-attention", "-transformer"})
        std::filesystem::copy(toPath("resources/models/en-fr" + kind), toPath(folder + "/en-xx" + kind));
    Window ui(sceneAt("attention/states"));
    ui.window.lectureDocument().start(lectureInOwnPack("en-xx"));
    CHECK(ui.window.lectureDocument().saveTo(qEnvironmentVariable("ATTNLAB_TEST_LECTURE")));
}

TEST_CASE("A lecture is presented without its language pack, with its answers and build-ups", "[travel]") {
    const Scratch folder;
    const QString path = folder.filePath("talk.attnlab");
    QProcess elsewhere;
    startHiddenTest(elsewhere, "[with-own-pack]", "ATTNLAB_TEST_LECTURE", path);
    REQUIRE(elsewhere.waitForFinished(600'000));
    REQUIRE_THAT(elsewhere.readAll().toStdString(), Catch::Contains("All tests passed"));

    Window ui(sceneAt("attention/states"));
    ui.window.lectureDocument().open(path);
    ui.settle();
    CHECK(ui.message().contains("lacks en-xx. Slides 1–2"));
    CHECK_FALSE(ui.find("model")->isVisible());
    ui.press(Qt::Key_F5, Qt::ShiftModifier);
    const Lecture original = lectureInOwnPack("en-fr"); // Of which that pack is a copy.
    int stops = 0;
    for (std::optional<SlidePlace> at = placeOfSlide(original, 0, {}); at; ++stops) {
        const Slide live = buildSlideAt(*at, original);
        CHECK(textsOf(ui.slide().figure).join(' ').replace("en-xx", "en-fr").toStdString() ==
              textsOf(live.figure).join(' ').toStdString());
        at = nextPlace(live, original, at->position, 1);
        pressInHall(ui, Qt::Key_PageDown);
    }
    CHECK(stops > 4);
    pressInHall(ui, Qt::Key_Escape);
    const QByteArray before = bytesOfFile(path);
    REQUIRE(ui.window.lectureDocument().save());
    ui.window.lectureDocument().finishSaving();
    CHECK((bytesOfFile(path) == before));
    CHECK(runAttnlab({"export", "--lecture", path, "-o", folder.filePath("a.pdf")}).status == 0);
    CHECK(runProgram("pdftotext", {folder.filePath("a.pdf"), "-"}).out.count('\f') == 3);
}

} // namespace attnlab::test::travelling
