#include "tests/ui/lectures/samples.h"
#include "ui/library/imports.h"
#include "ui/library/scene_files.h"
#include "ui/words/resources.h"

#include <QDir>

namespace attnlab::test {
namespace {

void copyTinyCheckpoint(const QString& to) {
    std::filesystem::create_directories(toPath(to));
    std::filesystem::copy("tests/fixtures/families/gpt2", toPath(to));
}

Scene onModel(const QString& step, const QString& model) {
    Scene scene = sceneAt(step, "a red car.", "en-fr");
    scene.model = model;
    return scene;
}

} // namespace

TEST_CASE("A lecture holds no absolute path, and moves together with its checkpoint", "[lectures]") {
    const Scratch folder;
    const QString checkpoint = folder.filePath("home/models/tiny");
    copyTinyCheckpoint(checkpoint);
    Scene compared = onModel("explore/compare", "en-fr-transformer");
    compared.controls = {{"counterpart", 2}, {"otherModel", checkpoint}};
    Scene imported = onModel("explore/heatmap", checkpoint);
    importAttention("tests/fixtures/arrays/labelled.npz")(imported);
    const Lecture lecture{
        .slides = {LectureSlide(onModel("embeddings/pocket", checkpoint)), LectureSlide(imported),
                   LectureSlide(onModel("explore/heads", checkpoint)),
                   LectureSlide(onModel("multi-head/query", checkpoint + '/')), LectureSlide(compared)}};
    for (const char* name : {"home/talk.attnlab", "home/models/tiny/talk.attnlab", "autosave.attnlab"}) {
        writeLecture(lecture, folder.filePath(name));
        CHECK_FALSE(folder.read(name).contains(folder.path().toUtf8()));
        CHECK(readLecture(folder.filePath(name)) == lecture);
    }
    CHECK(folder.read("home/talk.attnlab").count("\"./models/tiny\"") == 3);

    REQUIRE(QDir(folder.path()).rename("home", "stick"));
    const Lecture moved = readLecture(folder.filePath("stick/talk.attnlab"));
    CHECK(lectureWarning(moved) == "");
    CHECK(moved.slides[3].scene().model == folder.filePath("stick/models/tiny"));
    for (const LectureSlide& slide : moved.slides)
        CHECK_NOTHROW(buildSlide(slide.scene()));
    CHECK(lectureWarning(readLecture(folder.filePath("autosave.attnlab"))).contains(checkpoint));
}

TEST_CASE("A model's folder is looked for beside the file, and then in the working folder", "[lectures]") {
    const Scratch folder;
    copyTinyCheckpoint(folder.filePath("tests"));
    const auto found = [&](const QByteArray& model) {
        const QByteArray scene = R"({"step": "explore/heatmap", "model": ")" + model + R"("})";
        const QByteArray lecture =
            R"({"format": "attnlab-lecture", "version": 1, "slides": [{"scene": )" + scene + "}]}";
        QString name = readScene(folder.write("scene.json", scene)).model;
        CHECK(readLecture(folder.write("talk.attnlab", lecture)).slides[0].scene().model == name);
        return name;
    };
    CHECK(found("tests") == folder.filePath("tests"));
    CHECK(found("./docs") == QDir::current().filePath("docs"));
    CHECK(found("./gone") == folder.filePath("gone"));
    CHECK(found("owner/model") == "owner/model");
}

TEST_CASE("Saving an old lecture drops the path it leaked, and keeps what can't be read", "[lectures]") {
    const Scratch folder;
    const QString path =
        folder.write("old.attnlab", R"({"format": "attnlab-lecture", "version": 1, "slides": [
        {"scene": {"version": 1, "step": "embeddings/tokens", "model": "/home/someone/tiny"}},
        {"scene": {"version": 1, "step": "explore/heads", "controls": {"sort": 1, "srot": 2}}},
        {"scene": {"step": "diffusion/noise", "model": "./noise"}},
        {"scene": {"version": 3, "import": {"dataId": "a"}}},
        {"scene": {"version": 2, "step": "explore/heads", "import": {"dataId": "b"}}}],
        "importData": {"a": "numbers"}})");
    const QJsonObject before = readJsonFile(path);
    const Lecture lecture = readLecture(path);
    CHECK_THROWS_WITH(lecture.slides[4].scene(), Catch::Contains("numbers are missing"));
    writeLecture(lecture, path);
    const QJsonObject after = readJsonFile(path);
    CHECK_FALSE(bytesOfFile(path).contains("someone"));
    CHECK(after["version"] == 2);
    CHECK(after["importData"] == before["importData"]);
    for (const int slide : {1, 2, 3, 4})
        CHECK(after["slides"][slide] == before["slides"][slide]);
}

TEST_CASE("An import's numbers stand once in a lecture file", "[lectures]") {
    const Scratch folder;
    Lecture lecture;
    QSet<QString> distinct;
    for (const char* file : {"labelled.npz", "layers.npz", "labelled.npz"}) {
        Scene scene = defaultScene();
        importAttention(QString("tests/fixtures/arrays/") + file)(scene);
        for (const char* view : {"explore/heatmap", "explore/links"}) {
            scene.setStep(view);
            lecture.slides << LectureSlide(scene);
            distinct << toJson(scene).value("import")["data"].toString();
        }
    }
    const QString path = folder.filePath("talk.attnlab");
    writeLecture(lecture, path);
    CHECK(readJsonFile(path).value("importData").toObject().size() == distinct.size());
    CHECK_FALSE(bytesOfFile(path).contains("\"data\""));
    Lecture read = readLecture(path);
    CHECK(read == lecture);
    read.slides.clear();
    writeLecture(read, path);
    CHECK_FALSE(readJsonFile(path).contains("importData"));
}

} // namespace attnlab::test
