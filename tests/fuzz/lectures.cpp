#include "tests/fuzz/target.h"
#include "ui/course/catalogue.h"
#include "ui/course/lecture_file.h"
#include "ui/course/scene_link.h"
#include "ui/library/imports.h"
#include "ui/library/scene_files.h"
#include "ui/markdown/blocks.h"
#include "ui/own/controls.h"
#include "ui/sandbox/matrices.h"

#include <QJsonArray>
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
    const QString path = nameOfFile(asFile("input.attnlab", input));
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

/// As “Copy scene” and the autosave write it, and then as “Copy as Markdown” does.
void runScene(std::string_view input) {
    Scene read = readScene(nameOfFile(asFile("scene.json", input)));
    useScene(read);
    stepNamed(read.step);
    if (read.step == own::stepId)
        return;
    const QString line = asMarkdown(read);
    Scene linked = mustWork([&] {
        return slideOfLink(markdown::spansIn(markdown::blocksOf(line)).at(0).text, "talk.md").scene();
    });
    for (Scene* one : {&read, &linked})
        one->controls.remove(enteredByNext);
    require(linked.step == read.step && linked.text == read.text && linked.controls == read.controls &&
                linked.whatIf == read.whatIf && linked.pin == read.pin,
            "a scene copied as Markdown reads back");
}

Inputs sceneSeeds() {
    Inputs seeds;
    for (const std::string& small : lectureSeeds())
        for (const QJsonValue one : parseJson(QByteArray::fromStdString(small))["slides"].toArray())
            seeds.push_back(
                QJsonDocument(one["scene"].toObject()).toJson(QJsonDocument::Compact).toStdString());
    return seeds;
}

} // namespace

const Target copiedScene{"scene", runScene, sceneSeeds};
const Target lecture{"lecture", runLecture, lectureSeeds};

} // namespace attnlab::fuzz
