#include "tests/ui/support/program.h"
#include "tests/ui/support/window.h"
#include "ui/export/html/html_deck.h"
#include "ui/window/export/export_dialog.h"

#include <QComboBox>
#include <QDir>
#include <QPushButton>
#include <QSettings>
#include <QSignalSpy>

namespace attnlab::test {

TEST_CASE("The course's page is under 15 MB and its largest lesson's under 3, with every main control",
          "[html][course]") {
    const auto [lesson, mostBytes] = GENERATE(
        table<QString, qsizetype>({{"positions", 3'000'000}, {"pictures", 3'000'000}, {"all", 15'000'000}}));
    CAPTURE(lesson);
    const Lecture lecture = lectureFromCourse(lesson, sceneAt(""));
    QStringList told;
    const auto page =
        QByteArray::fromStdString(htmlDeck(lecture, {.tell = [&](const QString& text) { told << text; }}));
    CHECK(page.size() < mostBytes);
    CHECK(page.count("<section ") == lecture.size());
    CHECK(told.filter("can’t be changed").join('\n').toStdString() == "");
}

TEST_CASE("The command line makes a page of a step, and refuses what a page can't have", "[html]") {
    const Scratch folder;
    const QString path = folder.filePath("a.html");
    const QStringList step{"export", "--step", "decoder/question", "-o", path};
    const Outcome refused = runAttnlab(step + QStringList{"--width", "85mm"});
    CHECK((refused.status != 0 && refused.err.contains("--width has no effect")));
    CHECK(QDir(folder.path()).isEmpty());

    CHECK(runAttnlab(step + QStringList{"--theme", "dark", "--no-caption"}).status == 0);
    const QString page = folder.read("a.html");
    CHECK(page.count("<section ") == 1);
    CHECK(page.contains("--background:" + darkTheme().background.name()));
    CHECK(page.contains(R"(<p class="caption" hidden>)"));
}

TEST_CASE("A page that fails or is cancelled writes nothing", "[html]") {
    const Scratch folder;
    Lecture lecture{.slides = QList<LectureSlide>(2, LectureSlide(sceneAt("decoder/question")))};
    int looks = 0;
    CHECK_THROWS_AS(exportDeck(lecture, folder.filePath("a.html"),
                               {.progress = [&](int, int) { ++looks; }, .stop = [&] { return looks > 0; }}),
                    Cancelled);
    lecture.slides[1] = LectureSlide(sceneAt("no/such"));
    CHECK_THROWS_WITH(exportDeck(lecture, folder.filePath("a.html")),
                      Catch::Contains("Slide 2: There is no step"));
    CHECK(QDir(folder.path()).isEmpty());
}

TEST_CASE("The export dialog makes a page with the lecturer's own title and notes", "[html][window]") {
    const Scratch folder;
    Window ui(sceneAt("decoder/question"));
    LectureSlide slide(ui.scene());
    slide.setTitle("Where the decoder looks");
    slide.setNotes("Ask who has met softmax.");
    ui.workspace.openLecture({.slides = {slide}});
    ui.workspace.showLectureSlide(0);
    ui.settle();
    const ExportDialog dialog(ui.workspace, &ui.window);
    dialog.findChild<QComboBox*>("format")->setCurrentText("HTML");
    QSignalSpy done(&ui.workspace, &Workspace::informed);
    answerFileDialog(folder.filePath("a"));
    dialog.findChild<QPushButton*>("save")->click();
    REQUIRE((done.size() == 1 || done.wait(60'000)));
    QSettings().remove("export");
    const QString page = folder.read("a.html");
    CHECK(page.contains("<h2>Where the decoder looks</h2>"));
    CHECK(page.count("Ask who has met softmax.") == 1);
}

} // namespace attnlab::test
