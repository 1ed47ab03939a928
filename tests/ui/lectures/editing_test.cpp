#include "tests/ui/lectures/samples.h"
#include "tests/ui/support/window.h"
#include "ui/window/import/open_file.h"
#include "ui/window/lecture/autosave.h"
#include "ui/window/lecture/recent_files.h"
#include "ui/window/lecture/slide_list.h"

#include <QAbstractButton>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QStandardPaths>

namespace attnlab::test {
namespace {

QString stepsOfLecture(const Workspace& workspace) {
    QStringList steps;
    for (const LectureSlide& slide : workspace.lecture().slides)
        steps << slide.scene().step.section('/', 1);
    return steps.join(' ');
}

void answerNextQuestion(QMessageBox::StandardButton answer) {
    QTimer::singleShot(0, [answer] {
        if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget()))
            box->button(answer)->click();
    });
}

void openLectureIn(Window& w, const QString& path) {
    openFile(w.workspace, path);
    QCoreApplication::sendPostedEvents();
    w.settle();
}

} // namespace

TEST_CASE("A slide is added with the model that it shows, where the open one doesn't suit", "[lectures]") {
    Scene scene = sceneAt("decoder/mask", "a red car.", "en-fr");
    scene.model = "tests/fixtures/families/bert";
    Window w(scene);
    const Matrix shown = w.slide().numbers.value().values;
    w.click("addSlide");
    CHECK(buildSlide(w.workspace.lecture().slides.at(0).scene()).numbers.value().values == shown);

    scene.step = "multi-head/query";
    w.workspace.show(scene);
    w.settle();
    w.click("addSlide");
    CHECK(w.workspace.lecture().slides.at(1).scene().model.endsWith("families/bert"));
}

TEST_CASE("A lecture is put together, rearranged and undone in the window", "[lectures]") {
    Window w(sceneAt("attention/query"));
    w.click("addSlide");
    w.press(Qt::Key_PageDown);
    w.click("addSlide");
    w.workspace.show(sceneAt("explore/links", "我爱你。"));
    w.press(Qt::Key_M, Qt::ControlModifier);
    CHECK(stepsOfLecture(w.workspace) == "query scores links");
    CHECK(w.window.isWindowModified());

    w.click("slideUp");
    CHECK(stepsOfLecture(w.workspace) == "query links scores");
    auto* list = w.find<QListWidget>("slides");
    list->model()->moveRow({}, 0, {}, 3);
    CHECK(stepsOfLecture(w.workspace) == "links scores query");
    list->setCurrentRow(0);
    QTest::keyClicks(w.find("slideTitle"), "<b>Mine</b>");
    QTest::keyClicks(w.find("slideNotes"), "Slowly");
    w.settle();
    CHECK(w.scene().text == "我爱你。");
    CHECK(textsOf(w.slide().figure).contains("<b>Mine</b>"));
    CHECK(w.slide().notes.startsWith("Slowly"));
    CHECK(QTest::qWaitFor(
        [&] { return static_cast<SlideList*>(list)->thumbnailAt(0).title == "<b>Mine</b>"; }, 60'000));

    w.click("deleteSlide");
    CHECK(stepsOfLecture(w.workspace) == "scores query");
    CHECK(w.scene().step == "attention/scores");
    w.press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(stepsOfLecture(w.workspace) == "links scores query");
    CHECK(w.find<QPlainTextEdit>("slideNotes")->toPlainText() == "Slowly");
    w.press(Qt::Key_Z, Qt::ControlModifier);
    CHECK(w.workspace.lecture().slides[0].notes() == "");
    CHECK(w.workspace.lecture().slides[0].title() == "<b>Mine</b>");
}

TEST_CASE("Next and Back follow the lecture until another step is chosen", "[lectures]") {
    Window w(sceneAt("attention/states"));
    openLectureIn(w, versionOneLecture);
    CHECK(w.slide().title == "Where the decoder looks");
    w.typeSentence("我很好。");
    w.press(Qt::Key_PageDown);
    CHECK(w.scene() == w.workspace.lecture().slides[1].scene());
    w.press(Qt::Key_PageDown);
    CHECK(w.scene().answerRevealed);
    for (int i = 0; i < 2; ++i)
        w.press(Qt::Key_PageDown);
    CHECK(w.scene() == w.workspace.lecture().slides[2].scene());
    CHECK_FALSE(w.find("next")->isEnabled());
    for (int i = 0; i < 3; ++i)
        w.press(Qt::Key_PageUp);
    CHECK(w.scene().text == "我很好。");
    CHECK(w.workspace.lecture().slides[0].scene().text == "我很好。");

    w.workspace.apply([](Scene& scene) { scene.setStep("attention/query"); });
    w.press(Qt::Key_PageDown);
    CHECK(w.scene().step == "attention/scores");
}

TEST_CASE("Slides that can't be shown say why, and the lecture goes on", "[lectures]") {
    const Scratch folder;
    Scene elsewhere = sceneAt("explore/heatmap", "hello");
    elsewhere.model = "/nowhere/checkpoint";
    writeLecture({.slides = {LectureSlide(sceneAt("explore/heatmap")), LectureSlide(elsewhere),
                             LectureSlide(QJsonValue(3)), LectureSlide(sceneAt("attention/query"))}},
                 folder.filePath("talk.attnlab"));
    Window w(sceneAt("attention/states"));
    openLectureIn(w, folder.filePath("talk.attnlab"));
    CHECK(w.message().contains("Slide 2: The model /nowhere/checkpoint"));
    for (const char* cause : {"/nowhere/checkpoint", "no scene"}) {
        w.press(Qt::Key_PageDown);
        CHECK(w.slide().title == "This can’t be shown");
        CHECK(w.message().contains(cause));
    }
    w.press(Qt::Key_PageDown);
    CHECK(w.scene().step == "attention/query");
    CHECK(w.message() == "");
}

TEST_CASE("Unsaved work is asked about before it is lost", "[lectures]") {
    const Scratch folder;
    const QString path = folder.write("talk.attnlab", bytesOfFile(versionOneLecture));
    Window w(sceneAt("attention/states"));
    openLectureIn(w, path);
    CHECK(recentFiles().first() == path);
    w.click("addSlide");

    openLectureIn(w, folder.write("bad.attnlab", "{"));
    CHECK(w.message().contains("not valid JSON"));
    answerNextQuestion(QMessageBox::Cancel);
    CHECK_FALSE(w.window.close());
    CHECK_FALSE(w.window.lectureDocument().saveTo(folder.filePath("no/such/folder.attnlab")));
    CHECK(w.workspace.lecture().size() == 4);
    CHECK(w.window.lectureDocument().path() == path);

    const bool saving = GENERATE(true, false);
    answerNextQuestion(saving ? QMessageBox::Save : QMessageBox::Discard);
    CHECK(w.window.close());
    CHECK(readLecture(path).size() == (saving ? 4 : 3));
    CHECK_FALSE(w.window.lectureDocument().isModified());
}

TEST_CASE("The program reopens where it was, with the work that a kill left unsaved", "[lectures]") {
    const Scratch folder;
    const QString path = folder.write("talk.attnlab", bytesOfFile(versionOneLecture));
    Lecture edited;
    Scene shown;
    {
        const Shelf shelf;
        CHECK_FALSE(shelf.scene());
        Window w(sceneAt("attention/states"));
        const Autosave autosave(shelf, w.workspace, w.window);
        openLectureIn(w, path);
        w.typeSentence("我很好。");
        w.click("addSlide");
        const auto isShelved = [&] {
            return QFile::exists(shelf.lectureFile()) &&
                   readLecture(shelf.lectureFile()).slides == w.workspace.lecture().slides;
        };
        CHECK(QTest::qWaitFor(isShelved, 60'000));
        edited = w.workspace.lecture();
        shown = w.scene();
        CHECK(Shelf().lectureFile() != shelf.lectureFile());
    }
    for (const bool recovering : {true, false}) {
        const Shelf shelf;
        CHECK(QFile::exists(shelf.lectureFile()) == recovering);
        Window w(shelf.scene().value());
        const Autosave autosave(shelf, w.workspace, w.window);
        w.settle();
        CHECK(w.scene() == shown);
        CHECK(w.workspace.position() == 1);
        CHECK(w.workspace.lecture() == edited);
        CHECK(w.window.lectureDocument().isModified() == recovering);
        CHECK(w.message().contains("recovered") == recovering);
        CHECK(w.window.lectureDocument().save());
    }
    CHECK(readLecture(path) == edited);
    QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)).removeRecursively();
}

} // namespace attnlab::test
