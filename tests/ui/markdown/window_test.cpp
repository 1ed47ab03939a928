#include "tests/ui/markdown/reading.h"
#include "tests/ui/support/lecturing.h"
#include "ui/course/lecture_file.h"
#include "ui/window/import/open_file.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSaveFile>

namespace attnlab::test {
namespace {

struct Writing : Window {
    explicit Writing(const QByteArray& text)
        : Window(sceneAt("attention/states")), path(folder.write("talk.md", text)) {
        openFile(workspace, path);
        QCoreApplication::sendPostedEvents();
        settle();
    }

    /// As editors do, by renaming a new file. Waits for the banner to say `news`.
    void save(const QByteArray& text, const QString& news) const {
        QSaveFile file(path);
        REQUIRE((file.open(QIODevice::WriteOnly) && file.write(text) == text.size() && file.commit()));
        REQUIRE(QTest::qWaitFor([&] { return message().contains(news); }, 60'000));
        settle();
    }

    MarkdownFolder folder;
    QString path;
};

} // namespace

TEST_CASE("The window follows a Markdown file, and keeps the last good lecture", "[markdown]") {
    Writing ui("# One\n---\n# Two");
    ui.press(Qt::Key_PageDown);
    ui.save("# Zero\n---\n# One\n---\n# Two", "read again");
    CHECK((ui.slide().title == "Two" && ui.workspace.position() == 2));
    ui.save("# Zero\n---\n# One\n---\n# Two $\\oops$", "Line 5");
    CHECK((ui.slide().title == "Two" && ui.workspace.lecture().size() == 3));
    ui.save("# Zero\n---\n# One\n---\n# Three\n![](new.png)", "new.png");
    ui.folder.addPicture("new.png", {40, 30}, Qt::red);
    CHECK(QTest::qWaitFor([&] { return ui.slide().title == "Three"; }, 60'000));
    CHECK(!ui.window.isWindowModified());
}

TEST_CASE("The window loses neither a Markdown file nor its own changes to it", "[markdown]") {
    Writing ui("# One");
    QTest::keyClicks(ui.find("slideNotes"), "Mine");
    ui.save("# Two", "Undo brings back");
    ui.workspace.undo();
    CHECK(ui.workspace.lecture().slides[0].notes() == "Mine");

    REQUIRE(QFile::link(ui.path, ui.folder.filePath("link.attnlab")));
    CHECK(!ui.window.lectureDocument().saveTo(ui.path));
    CHECK(!ui.window.lectureDocument().saveTo(ui.folder.filePath("link.attnlab")));
    answerFileDialog(ui.folder.filePath("talk.attnlab"));
    CHECK(ui.window.lectureDocument().save());
    CHECK(ui.folder.read("talk.md") == "# Two");
    CHECK(readLecture(ui.folder.filePath("talk.attnlab")).slides[0].notes() == "Mine");
}

TEST_CASE("A slide of one's own is typed between live ones, and saved with its picture", "[markdown]") {
    Lecturing ui({sceneAt("attention/query"), sceneAt("attention/scores")});
    ui.click("addOwnSlide");
    auto* text = ui.find<QPlainTextEdit>("ownMarkdown");
    REQUIRE(text->isVisible());
    QTest::keyClicks(text, "Plan $\\alph$");
    ui.settle();
    CHECK(ui.message().contains("\\alph"));
    CHECK(writingOn(ui.slide()) == "Plan|\\alph");
    text->moveCursor(QTextCursor::Left);
    QTest::keyClicks(text, "a");
    QImage picture(40, 30, QImage::Format_RGB32);
    picture.fill(Qt::green);
    QGuiApplication::clipboard()->setImage(picture);
    text->paste();
    ui.settle();
    CHECK(ui.message().isEmpty());

    REQUIRE(ui.window.lectureDocument().save());
    CHECK(ui.onFile(2).step == "attention/scores");
    const Slide saved = buildSlide(ui.onFile(1));
    CHECK(writingOn(saved) == "Plan|\\alpha");
    CHECK(picturesOn(saved).value(0).colours.pixelColor(1, 1) == QColor(Qt::green));
    ui.press(Qt::Key_PageDown);
    CHECK(!text->isVisible());
}

TEST_CASE("A title and a caption show as they are typed, and Next stays in the course", "[markdown]") {
    const QString step = GENERATE("attention/query", "explore/heatmap");
    Window ui(sceneAt(step));
    const std::string usual = ui.slide().caption.left(12).toStdString();
    ui.click("addSlide");
    QTest::keyClicks(ui.find("slideTitle"), "Mine");
    ui.find<QLineEdit>("slideCaption")->insert(QString("Look here. ").repeated(40) + "End");
    ui.settle();
    CHECK_THAT(writingOn(ui.slide()),
               Catch::Contains("Mine") && Catch::Contains("End") && !Catch::Contains(usual));
    CHECK(!ui.workspace.position());
    ui.find<QAbstractButton>("hideCaption")->click();
    ui.settle();
    CHECK_THAT(writingOn(ui.slide()), !Catch::Contains("Look") && !Catch::Contains(usual));
    for (int edit = 0; edit < 3; ++edit)
        ui.workspace.undo();
    ui.settle();
    CHECK_THAT(writingOn(ui.slide()), !Catch::Contains("Mine") && Catch::Contains(usual));
}

TEST_CASE("The slide list shows six slides, and its menu duplicates and copies one", "[markdown]") {
    Lecturing ui({sceneAt("attention/query", "我爱你。"), sceneAt("attention/scores")});
    ui.window.resize(1600, 900);
    QTest::keyClicks(ui.find("slideTitle"), "Mine");
    QTest::keyClicks(ui.find("slideNotes"), "Slowly");
    ui.clickSlide(1);
    auto* list = ui.find<QListWidget>("slides");
    CHECK(list->viewport()->height() / list->sizeHintForRow(0) >= 6);
    const auto choose = [&](const QString& entry) {
        emit list->customContextMenuRequested(list->visualItemRect(list->item(0)).center());
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        REQUIRE(menu != nullptr);
        for (QAction* action : menu->actions())
            if (action->text() == entry)
                action->trigger();
        menu->close();
        ui.settle();
    };
    choose("Duplicate the slide");
    REQUIRE(ui.workspace.lecture().size() == 3);
    CHECK(ui.workspace.lecture().slides[1] == ui.workspace.lecture().slides[0]);
    CHECK(ui.workspace.lecture().slides[1].notes() == "Slowly");
    choose("Copy as Markdown");
    CHECK(QGuiApplication::clipboard()->text().toStdString() == "![](attnlab:attention/query?text=我爱你。)");
}

} // namespace attnlab::test
