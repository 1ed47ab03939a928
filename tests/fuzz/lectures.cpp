#include "core/io/files.h"
#include "tests/fuzz/target.h"
#include "ui/course/lecture_file.h"
#include "ui/library/imports.h"
#include "ui/library/scene_files.h"
#include "ui/sandbox/matrices.h"

#include <QJsonDocument>

namespace attnlab::fuzz {
namespace {

void useScene(const Scene& scene) {
    require(mustWork([&] { return sceneFromJson(toJson(scene)); }) == scene, "a copied scene reads back");
    if (std::holds_alternative<HandMade>(scene.source))
        traceOf(sandbox::inputOf(scene), scene.whatIf)->matrix({});
    if (!importName(scene).isEmpty())
        traceOf(importOf(scene));
}

void runLecture(std::string_view input) {
    const QString path = QString::fromStdString(pathText(asFile("input.attnlab", input)));
    const Lecture read = readLecture(path);
    const Lecture again = mustWork([&] {
        writeLecture(read, path);
        return readLecture(path);
    });
    require(again == read, "a saved lecture reads back");
    for (const LectureSlide& slide : read.slides)
        useScene(slide.scene());
}

/// Small lectures, which are quick to read: one for each slide of the example, and those with their own
/// numbers.
Inputs lectureSeeds() {
    const auto holding = [](const QJsonValue& slide) {
        return R"({"format":"attnlab-lecture","version":2,"title":"T","slides":[)" +
               QJsonDocument(slide.toObject()).toJson(QJsonDocument::Compact).toStdString() + "]}";
    };
    Inputs seeds = filesIn("tests/fuzz/seeds/lecture");
    for (const LectureSlide& slide : readLecture("resources/lectures/twenty-minutes.zh.attnlab").slides)
        seeds.push_back(holding(slide.json()));
    Scene imported = defaultScene();
    importAttention("tests/fixtures/arrays/labelled.npz")(imported);
    seeds.push_back(holding(LectureSlide(imported).json()));
    return seeds;
}

} // namespace

const Target lecture{"lecture", runLecture, lectureSeeds};

} // namespace attnlab::fuzz
