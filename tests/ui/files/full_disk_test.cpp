#include "tests/ui/files/obstacles.h"
#include "tests/ui/support/program.h"
#include "tests/ui/support/window.h"
#include "ui/course/lecture_file.h"
#include "ui/export/decks/deck.h"
#include "ui/export/export_slide.h"
#include "ui/window/lecture/autosave.h"

#include <QDirIterator>
#include <QStandardPaths>

namespace attnlab::test {
namespace {

using Catch::Contains;

/// Everything under a folder, hidden files too.
QMap<QString, QByteArray> everythingIn(const Scratch& folder) {
    QMap<QString, QByteArray> contents;
    QDirIterator entries(folder.path(), QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                         QDirIterator::Subdirectories);
    while (entries.hasNext()) {
        const QString path = entries.next();
        contents[path] = entries.fileInfo().isDir() ? QByteArray()
                                                    : folder.read(QDir(folder.path()).relativeFilePath(path));
    }
    return contents;
}

Outcome runInShell(const QString& line, const QStringList& arguments) {
    return runProgram("sh",
                      QStringList{"-c", line, QCoreApplication::applicationDirPath() + "/" ATTNLAB_PROGRAM} +
                          arguments);
}

} // namespace

TEST_CASE("A full disk or a read-only folder leaves the old file whole, and no litter", "[files]") {
    const Slide slide = buildSlide(sceneAt("explore/heatmap"));
    const Lecture lecture{.slides = {LectureSlide(slide.scene)}};
    const PictureOptions small{.width = 160};
    const QString name = GENERATE("a.png", "a.svg", "a.pdf", "a.csv", "a.npy", "deck.pdf", "deck.pptx",
                                  "deck.gif", "a.attnlab");
    CAPTURE(name);
    const Scratch folder;
    const QString path = folder.filePath(name);
    const auto write = [&] {
        if (name.endsWith(".attnlab"))
            writeLecture(lecture, path);
        else if (name.startsWith("deck"))
            exportDeck(lecture, path, {.picture = small});
        else
            exportSlide(slide, path, small);
    };
    write();
    for (const bool overOldFile : {true, false}) {
        folder.write(name, "old");
        // Only the folder is in the way, not the file.
        QFile::setPermissions(path, QFile::permissions(path) | QFile::WriteGroup | QFile::WriteOther);
        if (!overOldFile)
            QFile::remove(path);
        const auto before = everythingIn(folder);
        CHECK_THAT(failureUnder<FullDisk>(100, write), Contains("Cannot write " + path.toStdString()));
        CHECK_THAT(failureUnder<ReadOnlyFolder>(folder.path(), write),
                   Contains(path.toStdString() + ": Permission denied"));
        CHECK(everythingIn(folder) == before);
    }
}

TEST_CASE("A folder of images is replaced as a whole, or not at all", "[files]") {
    const Scratch folder;
    const Lecture lecture{
        .slides = {LectureSlide(sceneAt("explore/heatmap")), LectureSlide(sceneAt("explore/links"))}};
    const auto writeInto = [&](const QString& path) {
        return [&lecture, path] { exportDeck(lecture, path, {.picture = PictureOptions{.width = 160}}); };
    };
    folder.write("01-explore-heatmap.png", "old");
    QDir().mkdir(folder.filePath("02-explore-links.png"));
    const auto before = everythingIn(folder);
    CHECK_THROWS_WITH(writeInto(folder.path())(), Contains("02-explore-links.png"));
    CHECK_THAT(failureUnder<FullDisk>(100, writeInto(folder.filePath("new"))), Contains("Cannot write"));
    CHECK_THAT(failureUnder<ReadOnlyFolder>(folder.path(), writeInto(folder.filePath("new"))),
               Contains("could not be made"));
    CHECK(everythingIn(folder) == before);
}

TEST_CASE("A command that can't write its result says so, and fails", "[files][cli]") {
    const Scratch folder;
    const QStringList trace{"trace", "--model", "zh-en-attention", "--text", "我爱你。"};
    const QString matrices = folder.write("in.json", R"({"Q": [[1]], "K": [[1]], "V": [[1]]})");
    for (const auto& [command, name] :
         {std::pair(trace, "a.json"), {trace, "a.npz"}, {{"export", "--view", "heatmap"}, "a.svg"}}) {
        const QString path = folder.write(name, "old");
        const auto before = everythingIn(folder);
        const Outcome outcome =
            runInShell(R"(ulimit -f 1; exec "$0" "$@")", command + QStringList{"-o", path});
        CHECK(outcome.status == 1);
        CHECK(outcome.err.contains("Cannot write " + path));
        CHECK(everythingIn(folder) == before);
    }
    for (const QStringList& command :
         {trace, {"attend", matrices}, {"positions", "--length", "900", "--dim", "8"}, {"steps"}}) {
        const Outcome outcome =
            runInShell(R"(ulimit -f 0; exec "$0" "$@" >)" + folder.filePath("out"), command);
        CHECK(outcome.status == 1);
        CHECK(outcome.err.contains("standard output"));
    }
}

TEST_CASE("An autosave that fails keeps the last one, and tells the lecturer", "[files][lectures]") {
    {
        const Shelf shelf;
        Window w(sceneAt("attention/states"));
        const Autosave autosave(shelf, w.workspace, w.window);
        w.window.setLectureShown(true);
        w.click("addSlide");
        REQUIRE(QTest::qWaitFor([&] { return QFile::exists(shelf.lectureFile()); }, 60'000));
        bool told = false;
        {
            const FullDisk full(100);
            w.click("addSlide");
            told = QTest::qWaitFor([&] { return w.message().contains("not being autosaved"); }, 60'000);
        }
        CHECK(told);
        CHECK(w.workspace.lecture().size() == 2);
        CHECK(readLecture(shelf.lectureFile()).size() == 1);
    }
    QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)).removeRecursively();
}

} // namespace attnlab::test
