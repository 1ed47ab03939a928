#include "tests/ui/lectures/samples.h"
#include "tests/ui/support/lecturing.h"
#include "ui/library/imports.h"
#include "ui/window/lecture/autosave.h"
#include "ui/window/present/presentation.h"

#include <QJsonDocument>
#include <QScreen>
#include <QStandardPaths>
#include <QThread>

namespace attnlab::test {
namespace {

using FilesOnDisk = QMap<QString, QByteArray>;

QDir dataFolder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)};
}

FilesOnDisk shelvedFiles() {
    FilesOnDisk files;
    for (const QString& name : dataFolder().entryList({"*.json", "*.attnlab"}, QDir::Files))
        files[name] = bytesOfFile(dataFolder().filePath(name));
    return files;
}

void putBack(const FilesOnDisk& files) {
    dataFolder().removeRecursively();
    for (const QString& name : files.keys()) {
        QDir().mkpath(dataFolder().path());
        QFile file(dataFolder().filePath(name));
        REQUIRE(file.open(QIODevice::WriteOnly));
        file.write(files[name]);
    }
}

struct Start {
    Start() { ui.settle(); }

    /// Waits for the disk alone: a change that is left to a timer never gets there.
    bool hasShelved(const QString& field, const QJsonValue& value) const {
        QCoreApplication::processEvents();
        for (int look = 0; look < 3000; ++look, QThread::msleep(10))
            if (QFile file(shelf.placeFile());
                file.open(QIODevice::ReadOnly) && QJsonDocument::fromJson(file.readAll())[field] == value)
                return true;
        return false;
    }
    bool offersToPresent() const { return ui.find("resumeOffer")->isVisible(); }

    Shelf shelf;
    Window ui{shelf.scene().value_or(sceneAt("attention/states"))};
    Autosave autosave{shelf, ui.workspace, ui.window};
};

/// A lecture on file, and an empty data folder before and after.
struct Talk {
    explicit Talk(const QString& place = {})
        : path(QDir(place.isEmpty() ? folder.path() : place).filePath("talk.attnlab")) {
        for (const char* step :
             {"attention/states", "attention/query", "attention/softmax", "attention/context"})
            lecture.slides << LectureSlide(sceneAt(step));
        writeLecture(lecture, path);
        putBack({});
    }
    ~Talk() { dataFolder().removeRecursively(); }
    Q_DISABLE_COPY_MOVE(Talk)

    void openIn(Window& ui) const {
        ui.window.lectureDocument().open(path);
        ui.settle();
    }

    Scratch folder;
    QString path;
    Lecture lecture;
};

void skipOn(const Window& ui) {
    pressInHall(ui, Qt::Key_PageDown, Qt::ControlModifier);
}

void requirePass(QProcess& test) {
    REQUIRE(test.waitForFinished(600'000));
    CHECK_THAT(test.readAll().toStdString(), Catch::Contains("All tests passed"));
}

} // namespace

TEST_CASE("After a kill right after a key, the next start offers to go on presenting that slide",
          "[resuming]") {
    const Talk talk;
    const bool saved = GENERATE(true, false);
    FilesOnDisk left;
    {
        Start first;
        talk.openIn(first.ui);
        if (!saved)
            first.ui.click("addSlide");
        first.ui.press(Qt::Key_F5, Qt::ShiftModifier);
        for (int slide = 1; slide <= 2; ++slide) {
            skipOn(first.ui);
            REQUIRE(first.hasShelved("position", slide));
        }
        left = shelvedFiles();
    }
    left["autosave-0.json.Ab12Cd"] = "{\"half";
    putBack(left);
    {
        Start next;
        CHECK_FALSE(dataFolder().exists("autosave-0.json.Ab12Cd"));
        CHECK(next.ui.workspace.position() == 2);
        CHECK(next.ui.workspace.lecture().size() == (saved ? 4 : 5));
        CHECK(next.ui.window.lectureDocument().isModified() != saved);
        CHECK(next.autosave.hasResumed(talk.path));
        CHECK_FALSE(next.autosave.hasResumed(versionOneLecture));
        next.ui.click("goOnPresenting");
        REQUIRE(next.ui.window.presentation() != nullptr);
        CHECK(next.ui.workspace.position() == 2);
        pressInHall(next.ui, Qt::Key_Escape);
        CHECK_FALSE(next.offersToPresent());
        CHECK(next.hasShelved("presenting", false));
        const Answering answering("Discard");
        REQUIRE(next.ui.window.close());
    }
    const Start afterClosing;
    CHECK_FALSE(afterClosing.offersToPresent());
    CHECK_FALSE(afterClosing.autosave.hasResumed(talk.path));
}

TEST_CASE("A kill on a detour keeps the way back to the lecture", "[resuming]") {
    const Talk talk;
    {
        Start first;
        talk.openIn(first.ui);
        first.ui.press(Qt::Key_F5);
        skipOn(first.ui);
        pressInHall(first.ui, Qt::Key_3, Qt::ControlModifier);
    }
    const Start next;
    CHECK(next.ui.scene().chapter() == "sandbox");
    next.ui.click("goOnPresenting");
    pressInHall(next.ui, Qt::Key_L);
    CHECK(next.ui.workspace.position() == 1);
    CHECK(next.ui.scene().step == "attention/query");
}

TEST_CASE("An import is taken up again, though its tokens or its array didn't fit", "[resuming]") {
    const Talk talk;
    const ImportChoice misfit =
        GENERATE(ImportChoice{.tokens = {"a", "b", "c", "d", "e"}}, ImportChoice{.array = "gone"});
    {
        Start first;
        first.ui.workspace.apply(importAttention(talk.folder.write("mine.csv", "0.25,0.75\n0.5,0.5\n")));
        first.ui.workspace.apply(
            [&](Scene& scene) { changeImport(scene, [&](ImportChoice& choice) { choice = misfit; }); });
        first.ui.settle();
    }
    const Start next;
    REQUIRE(importName(next.ui.scene()) == "mine.csv");
    CHECK(textsOf(next.ui.slide().figure).contains("0.75"));
}

TEST_CASE("A kill between the lecture's write and the place's pairs no scene with another slide",
          "[resuming]") {
    const Talk talk;
    FilesOnDisk before, left;
    {
        Start first;
        talk.openIn(first.ui);
        first.ui.workspace.showLectureSlide(1);
        first.ui.settle();
        REQUIRE(first.hasShelved("position", 1));
        before = shelvedFiles();
        Lecture shorter = talk.lecture;
        shorter.slides.removeFirst();
        first.ui.workspace.editLecture(shorter, 0);
        first.ui.settle();
        REQUIRE(first.hasShelved("position", 0));
        left = shelvedFiles();
    }
    left.insert(before);
    putBack(left);
    const Start next;
    CHECK(next.ui.workspace.lecture().size() == 3);
    CHECK(next.ui.workspace.position() == 0);
    CHECK(next.ui.scene().step == "attention/query");
}

TEST_CASE("Presenting while the projector is unplugged", "[.][with-projector]") {
    QScreen* laptop = QGuiApplication::screens().first();
    QScreen* projector = QGuiApplication::screens().last();
    const Talk talk;
    Start start;
    talk.openIn(start.ui);
    start.ui.press(Qt::Key_F5);
    Presentation& presentation = *start.ui.window.presentation();
    const auto isOn = [&](const QScreen* screen) {
        return QTest::qWaitFor([&] { return presentation.audience().geometry() == screen->geometry(); },
                               60'000);
    };
    REQUIRE(isOn(projector));
    start.ui.workspace.showLectureSlide(1);

    emit qApp->screenRemoved(projector);
    REQUIRE(isOn(laptop));
    CHECK_FALSE(presentation.console().isVisible());
    skipOn(start.ui);
    CHECK(start.hasShelved("position", 2));

    emit qApp->screenAdded(projector);
    REQUIRE(isOn(projector));
    CHECK(presentation.console().isVisible());
    CHECK(start.ui.workspace.position() == 2);
}

TEST_CASE("The lecture goes on when the projector is unplugged, and returns to it", "[resuming]") {
    const Scratch folder;
    const QString screens = folder.write("screens.json", R"({"windowFrameMargins": false, "screens": [
        {"name": "laptop", "x": 0, "y": 0, "width": 1366, "height": 768, "logicalDpi": 96, "logicalBaseDpi": 96},
        {"name": "projector", "x": 1366, "y": 0, "width": 1024, "height": 768, "logicalDpi": 96, "logicalBaseDpi": 96}]})");
    QProcess test;
    startHiddenTest(test, "[with-projector]", "ATTNLAB_TEST_PLATFORM", "offscreen:configfile=" + screens);
    requirePass(test);
}

#ifdef __linux__

TEST_CASE("Lecturing from a small disk", "[.][with-small-disk]") {
    const QString disk = qEnvironmentVariable("ATTNLAB_TEST_DISK");
    REQUIRE_FALSE(disk.isEmpty());
    qputenv("XDG_DATA_HOME", disk.toLocal8Bit());
    QFile filler(disk + "/filler");
    const auto fillUp = [&] {
        REQUIRE(filler.open(QIODevice::Append | QIODevice::Unbuffered));
        for (int page = 0; filler.write(QByteArray(4096, 'x')) > 0; ++page)
            REQUIRE(page < 2048);
        filler.close();
    };
    const Talk talk(disk);
    const QString reserve = dataFolder().filePath("autosave-0.reserve");
    {
        Start first;
        talk.openIn(first.ui);
        REQUIRE(QTest::qWaitFor([&] { return QFileInfo(reserve).size() > 1 << 20; }, 60'000));
        fillUp();
        first.ui.click("addSlide");
        first.ui.workspace.showLectureSlide(3);
        first.ui.settle();
        CHECK(first.hasShelved("position", 3));
    }
    fillUp();
    {
        Start next;
        CHECK(next.ui.workspace.lecture().size() == 5);
        CHECK(next.ui.workspace.position() == 3);
        next.ui.click("addSlide");
    }
    QFile::remove(reserve);
    fillUp();
    Start last;
    CHECK(last.ui.workspace.lecture().size() == 6);
    CHECK(QTest::qWaitFor([&] { return last.ui.message().contains("not being autosaved"); }, 60'000));
    CHECK_FALSE(last.ui.window.lectureDocument().save());
    CHECK(readLecture(talk.path) == talk.lecture);
    last.ui.click("addSlide");
    filler.remove();
    CHECK(QTest::qWaitFor([&] { return readLecture(last.shelf.lectureFile()).size() == 7; }, 60'000));
}

TEST_CASE("A full disk loses neither the lecture nor the place, even at the next start", "[resuming]") {
    const Scratch disk;
    // The disk is a folder of the test's own, in a mount namespace of the test's own.
    const auto onSmallDisk = [&](const QStringList& command) {
        return QStringList{"-rm", "sh", "-c",
                           R"(mount -t tmpfs -o size=4m none "$0" && ATTNLAB_TEST_DISK="$0" exec "$@")",
                           disk.path()} +
               command;
    };
    if (QProcess::execute("unshare", onSmallDisk({"true"})) != 0) {
        WARN("Not tested: this system lets no user mount a small disk.");
        return;
    }
    QProcess test;
    test.setProcessChannelMode(QProcess::MergedChannels);
    test.start("unshare", onSmallDisk({QCoreApplication::applicationFilePath(), "[with-small-disk]"}));
    requirePass(test);
}

#endif

} // namespace attnlab::test
