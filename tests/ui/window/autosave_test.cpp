#include "core/io/files.h"
#include "tests/ui/support/lecturing.h"
#include "ui/course/lecture_file.h"
#include "ui/library/imports.h"
#include "ui/sandbox/matrices.h"
#include "ui/window/lecture/autosave.h"

#include <QJsonDocument>
#include <QPushButton>
#include <QStandardPaths>

namespace attnlab::test {
namespace {

/// Empty at the start and the end of a test.
struct DataFolder : QDir {
    DataFolder() : QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)) {
        removeRecursively();
        mkpath(path());
    }
    ~DataFolder() { removeRecursively(); }
    Q_DISABLE_COPY_MOVE(DataFolder)

    void write(const QString& name, const QByteArray& content, int ageSeconds = 0) const {
        QFile file(filePath(name));
        REQUIRE(file.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        file.write(content);
        file.setFileTime(QDateTime::currentDateTime().addSecs(-ageSeconds), QFile::FileModificationTime);
    }
    QByteArray read(const QString& pattern) const {
        QFile file(filePath(QDir(path()).entryList({pattern}).value(0)));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }
};

/// One run of the program. It ends as a kill would, with nothing asked.
struct ProgramRun {
    ProgramRun() { ui.settle(); }

    Shelf shelf;
    Window ui{shelf.scene().value_or(sceneAt("attention/states"))};
    Autosave autosave{shelf, ui.workspace, ui.window};
};

void leaveSandboxWork() {
    ProgramRun run;
    run.ui.click("sandbox");
    run.ui.workspace.apply(sandbox::open(parseAttendInput(R"({"Q": [[42]], "K": [[1]], "V": [[1]]})")));
    run.ui.click("lessons");
}

} // namespace

TEST_CASE("Sandbox work survives quitting from another tab", "[window][keeping]") {
    const DataFolder data;
    leaveSandboxWork();
    const ProgramRun run;
    run.ui.click("sandbox");
    CHECK(sandbox::inputOf(run.ui.scene()).Q(0, 0) == 42);
}

TEST_CASE("A lecture's Sandbox slide doesn't replace the user's own matrices", "[window][keeping]") {
    Lecturing ui({sceneAt("attention/query"), sceneAt(sandbox::stepId)});
    ui.click("sandbox");
    ui.workspace.apply(sandbox::open(parseAttendInput(R"({"Q": [[42]], "K": [[1]], "V": [[1]]})")));
    const QJsonObject typed = ui.scene().controls;
    ui.clickSlide(1);
    ui.clickSlide(0);
    ui.click("sandbox");
    CHECK(ui.scene().controls == typed);
}

TEST_CASE("A slide's edit is recovered, and doesn't overwrite a newer file unasked", "[window][keeping]") {
    const DataFolder data;
    const Scratch folder;
    const QString path = folder.filePath("talk.attnlab");
    Lecture lecture{.slides = {LectureSlide(sceneAt("attention/query"))}};
    writeLecture(lecture, path);
    {
        ProgramRun run;
        run.ui.window.lectureDocument().open(path);
        run.ui.settle();
        run.ui.typeSentence("我很好。");
    }
    const bool newer = GENERATE(true, false);
    lecture.title = newer ? "Newer" : "";
    writeLecture(lecture, path);
    ProgramRun run;
    CHECK(run.ui.message().contains("recovered"));
    const Answering answering("Overwrite");
    CHECK(run.ui.window.lectureDocument().save());
    CHECK(answering.question.contains("changed elsewhere") == newer);
    CHECK(readLecture(path).slides[0].scene().text == "我很好。");
}

TEST_CASE("An import's numbers are autosaved once, and their loss is survived", "[window][keeping]") {
    const DataFolder data;
    const Scratch folder;
    const QByteArray row = QByteArray("0.015625,").repeated(63) + "0.015625\n";
    QDir imports;
    {
        ProgramRun run;
        imports.setPath(run.shelf.importsFolder());
        run.ui.workspace.apply(importAttention(folder.write("a.csv", row.repeated(64))));
        REQUIRE(QTest::qWaitFor([&] { return data.read("*.json").contains("explore/heatmap"); }, 60'000));
        REQUIRE(imports.entryList(QDir::Files).size() == 1);
        const QString name = imports.filePath(imports.entryList(QDir::Files).first());
        data.write(name, QByteArray::fromStdString(readFile(name.toStdString())), 3600);
        run.ui.settle();
        run.ui.press(Qt::Key_Right, Qt::ShiftModifier);
        REQUIRE(QTest::qWaitFor([&] { return data.read("*.json").contains("\"pin\""); }, 60'000));
        CHECK(QFileInfo(name).lastModified().secsTo(QDateTime::currentDateTime()) >= 3600);
        CHECK_FALSE(data.read("*.json").contains("\"data\""));
    }
    {
        const ProgramRun run;
        CHECK_FALSE(run.shelf.scene());
        CHECK(run.ui.find<QPushButton>("model")->text() == "a.csv ▾");
        CHECK(run.ui.slide().numbers->values(63, 63) == 0.015625F);
    }
    imports.removeRecursively();
    {
        const ProgramRun run;
        CHECK(run.ui.message().contains("can’t all be restored"));
        CHECK(run.ui.scene().step == "attention/states");
    }
    CHECK(ProgramRun().ui.message() == "");
}

TEST_CASE("An autosave that can't be read is kept aside", "[window][keeping]") {
    const DataFolder data;
    const QString ending = GENERATE("attnlab", "json");
    data.write("autosave-0." + ending, "{\"half of a week's work");
    {
        const ProgramRun run;
        CHECK(run.ui.message().contains(data.filePath("unread-")));
        run.ui.click("addSlide");
    }
    CHECK(data.read("unread-*." + ending) == "{\"half of a week's work");
}

TEST_CASE("Any number of windows autosave", "[window][keeping]") {
    const DataFolder data;
    {
        const std::array<Shelf, 20> others;
        const ProgramRun run;
        run.ui.click("addSlide");
    }
    CHECK(ProgramRun().ui.workspace.lecture().size() == 1);
}

TEST_CASE("Work under another machine's lock is recovered once that is silent", "[window][keeping]") {
    const DataFolder data;
    writeLecture({.slides = {LectureSlide(sceneAt("attention/query"))}}, data.filePath("autosave-0.attnlab"));
    const bool crashed = GENERATE(true, false);
    data.write("autosave-0.lock", "1234\nattnlab\nanother-machine\nanother-id\nanother-boot\n",
               crashed ? 60 : 0);
    const ProgramRun run;
    CHECK(run.ui.workspace.lecture().size() == (crashed ? 1 : 0));
}

TEST_CASE("A running window keeps its lock fresh, and loses it to no other", "[window][keeping]") {
    const DataFolder data;
    const Shelf shelf;
    const QString lock = data.filePath("autosave-0.lock");
    std::filesystem::last_write_time(lock.toStdString(),
                                     std::filesystem::file_time_type::clock::now() - std::chrono::hours(1));
    CHECK(Shelf().placeFile() != shelf.placeFile());
    CHECK(QTest::qWaitFor(
        [&] { return QFileInfo(lock).lastModified().secsTo(QDateTime::currentDateTime()) < 600; }, 60'000));
}

} // namespace attnlab::test
