#include "tests/ui/lectures/samples.h"
#include "ui/course/lecture_slide.h"

#include <QJsonDocument>

#include <iostream>

namespace attnlab::test {
namespace {

using Catch::Contains;

const QByteArray fromTheFuture = R"({
    "format": "attnlab-lecture", "version": 7, "title": "Later", "music": {"volume": 11},
    "slides": [
        {"scene": {"step": "attention/query", "pair": "zh-en", "text": "好"}, "stars": 4},
        {"scene": {"version": 9, "step": "attention/query", "camera": [1, 2]}, "title": "Newer scene"},
        {"video": "intro.webm"},
        "a bare string",
        {"scene": {"step": "diffusion/noise"}},
        {"scene": {"step": "explore/heatmap", "model": "/nowhere/checkpoint", "text": "hello"}}
    ]})";

Lecture bulkyLecture(const QString& title) {
    LectureSlide slide(sceneAt("attention/query"));
    slide.setNotes(title.repeated(20'000));
    return {title, QList<LectureSlide>(50, slide)};
}

} // namespace

TEST_CASE("Text that starts with a byte-order mark is saved and read whole", "[lectures]") {
    const QString text = QChar(0xFEFF) + QString("猫");
    Scene scene = sceneAt("attention/query");
    scene.text = text;
    const Scratch folder;
    writeLecture({text, {LectureSlide(scene)}}, folder.filePath("talk.attnlab"));
    const Lecture read = readLecture(folder.filePath("talk.attnlab"));
    CHECK(read.title == text);
    CHECK(read.slides.at(0).scene().text == text);
}

TEST_CASE("A version 1 lecture reads as it always did", "[lectures]") {
    const Lecture lecture = readLecture(versionOneLecture);
    CHECK(lecture.title == "洋葱 and onions");
    CHECK(lectureWarning(lecture) == "");
    REQUIRE(lecture.size() == 3);
    CHECK(lecture.slides[0].notes() == "Ask who has met softmax.\nThen drag a score.");
    const Scene explored = lecture.slides[2].scene();
    CHECK(explored.text == "我爱你。");
    CHECK(explored.controls["head"] == 2);
    CHECK(explored.whatIf.mutedHeads.contains({Kind::Encoder, 0, 1}));
    CHECK(explored.pin->cell.column == 2);

    const Slide first = buildSlideAt(placeOfSlide(lecture, 0, {}), lecture);
    CHECK(first.notes.startsWith("Ask who has met softmax."));
    CHECK(textsOf(first.figure).contains("Where the decoder looks"));
    CHECK_FALSE(textsOf(first.figure).contains(stepNamed("attention/softmax").title));
    for (const int position : {1, 2})
        CHECK_FALSE(buildSlideAt(placeOfSlide(lecture, position, {}), lecture).figure.marks.empty());
}

TEST_CASE("Saving a lecture from a newer version drops nothing", "[lectures]") {
    const Scratch folder;
    const QString path = folder.write("later.attnlab", fromTheFuture);
    Lecture lecture = readLecture(path);
    CHECK_THAT(lectureWarning(lecture).toStdString(),
               Contains("newer Attention Lab (format 7") && Contains("Slide 2: ") && Contains("5 slides"));
    CHECK_THAT(lectureWarning({.slides = lecture.slides.mid(5)}).toStdString(),
               Contains("/nowhere/checkpoint isn’t on this computer"));
    writeLecture(lecture, path);
    CHECK(QJsonDocument::fromJson(bytesOfFile(path)) == QJsonDocument::fromJson(fromTheFuture));

    for (LectureSlide& slide : lecture.slides)
        slide.setNotes("mine");
    writeLecture(lecture, path);
    CHECK_THAT(bytesOfFile(path).toStdString(), Contains("camera") && Contains("stars") &&
                                                    Contains("intro.webm") && Contains("a bare string"));
}

TEST_CASE("What is no lecture is refused, with the cause", "[lectures]") {
    const Scratch folder;
    const auto reading = [&](const QByteArray& text) { readLecture(folder.write("x.attnlab", text)); };
    const QByteArray head = R"({"format": "attnlab-lecture", )";
    CHECK_THROWS_WITH(reading(bytesOfFile(versionOneLecture).left(300)), Contains("not valid JSON"));
    CHECK_THROWS_WITH(reading(R"({"step": "attention/query"})"), Contains("not an Attention Lab lecture"));
    CHECK_THROWS_WITH(reading(head + R"("version": 1})"), Contains("damaged"));
    CHECK_THROWS_WITH(reading(head + R"("version": 3, "reels": []})"), Contains("newer Attention Lab"));
    CHECK_THROWS_WITH(
        reading(head + R"("version": 1, "slides": [0)" + QByteArray(",0").repeated(maxLectureSlides) + "]}"),
        Contains("at most 2000 slides"));
    CHECK_THROWS_WITH(readLecture(folder.filePath("gone.attnlab")), Contains("Cannot read"));
}

TEST_CASE("Saves two lectures in turn until it is killed", "[.][saving-forever]") {
    const Lecture lectures[] = {bulkyLecture("one"), bulkyLecture("two")};
    for (int turn = 0; turn < 2000; ++turn) {
        writeLecture(lectures[turn % 2], qEnvironmentVariable("ATTNLAB_TEST_FILE"));
        std::cout << "saved" << std::endl;
    }
}

TEST_CASE("A lecture is whole at every moment of saving, and after a kill", "[lectures]") {
    const Scratch folder;
    const QString path = folder.filePath("talk.attnlab");
    writeLecture(bulkyLecture("old"), path);
    const qint64 size = QFileInfo(path).size();
    QProcess saver;
    startHiddenTest(saver, "[saving-forever]", "ATTNLAB_TEST_FILE", path);
    QByteArray said;
    bool alwaysWhole = true;
    const auto isMidSave = [&] {
        return QDir(folder.path()).entryList(QDir::Files | QDir::Hidden).size() > 1;
    };
    // On one core the temporary file may never be seen. The saver is nearly always saving even so.
    while (saver.state() != QProcess::NotRunning && said.count("saved") < (isMidSave() ? 3 : 100)) {
        alwaysWhole = alwaysWhole && QFileInfo(path).size() == size;
        saver.waitForReadyRead(0);
        said += saver.readAll();
    }
    REQUIRE(saver.state() == QProcess::Running);
    saver.kill();
    REQUIRE(saver.waitForFinished());
    CHECK(alwaysWhole);
    const Lecture survivor = readLecture(path);
    CHECK(survivor == bulkyLecture(survivor.title));
}

} // namespace attnlab::test
