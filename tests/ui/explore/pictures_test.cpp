// The models and pictures come from training/make_tiny_classifiers.py.

#include "core/formats/arrays/write.h"
#include "core/io/safetensors.h"
#include "tests/ui/explore/explore_support.h"
#include "tests/ui/support/program.h"
#include "tests/ui/support/window.h"
#include "ui/course/lecture_file.h"
#include "ui/explore/patch_map.h"
#include "ui/explore/views.h"
#include "ui/figures/faults.h"
#include "ui/library/scene_files.h"
#include "ui/scene/picture_file.h"
#include "ui/window/import/open_file.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QJsonDocument>

using namespace attnlab;
using namespace attnlab::test;

namespace {

const QString picturesFolder = "tests/fixtures/pictures/";
const QString classifiersFolder = "tests/fixtures/classifiers/";

Scene pictureScene(const QString& model = "dinov2") {
    Scene scene = viewAt("picture");
    scene.model = picturesFolder + model;
    scene.picture = readPicture(picturesFolder + "colour.png");
    return scene;
}

Scene classifierScene(const QString& model, const QString& view = "labels") {
    Scene scene = sceneAt("explore/" + view, "a red car.");
    scene.model = classifiersFolder + model;
    return scene;
}

QByteArray pictureFileBytes(const QString& name) {
    QFile file(picturesFolder + name);
    REQUIRE(file.open(QIODevice::ReadOnly));
    return file.readAll();
}

void checkFitsEveryPage(const Scene& scene) {
    for (const Language wanted : {Language::English, Language::Chinese}) {
        const InLanguage scope(wanted);
        for (const PageSetup& setup :
             {PageSetup{}, PageSetup{.onScreen = true}, PageSetup{.size = {560, 720}}}) {
            INFO(scene.model.toStdString() << ' ' << setup.size.width() << ' ' << setup.onScreen);
            CHECK(layoutFaults(buildSlide(scene, setup).figure).mid(0, 3).join('\n').toStdString() == "");
        }
    }
}

} // namespace

TEST_CASE("A picture file gives the pixels that transformers reads", "[pictures]") {
    const std::string name =
        GENERATE("colour.png", "grey.png", "palette.png", "transparent.png", "turned.jpg");
    INFO(name);
    const StoredTensor expected = readSafetensors("tests/fixtures/pictures/bytes.safetensors").at(name);
    const Picture picture = readPicture(picturesFolder + asText(name));
    CHECK(picture.height == expected.shape[0]);
    CHECK(*picture.rgb == std::vector<std::uint8_t>(expected.bytes.begin(), expected.bytes.end()));
}

TEST_CASE("A picture that is damaged, too large or of another kind is refused", "[pictures]") {
    using Catch::Contains;
    const Scratch folder;
    for (const QString name : {"colour.png", "turned.jpg"})
        CHECK_THROWS_WITH(readPicture(folder.write(name, pictureFileBytes(name).chopped(100))),
                          Contains("cut off"));
    CHECK_THROWS_WITH(readPicture(folder.write("a.png", "GIF89a")), Contains("neither a PNG nor a JPEG"));
    QByteArray vast = pictureFileBytes("turned.jpg");
    vast.replace(vast.indexOf("\xFF\xC0") + 5, 4, "\x7F\x01\x7F\x01");
    CHECK_THROWS_WITH(readPicture(folder.write("vast.jpg", vast)), Contains("32513 × 32513"));
}

TEST_CASE("A lecture holds a picture once, as the model saw it, and gives the same numbers", "[pictures]") {
    const Scratch folder;
    Scene scene = pictureScene();
    scene.picture = readPicture(picturesFolder + "turned.jpg");
    Scene elsewhere = scene;
    elsewhere.setStep("attention/softmax");
    CHECK(!toJson(elsewhere).contains("picture"));
    const Lecture lecture{
        .slides = {LectureSlide(scene), LectureSlide(edited(scene, setControl("head", 1)))}};
    writeLecture(lecture, folder.filePath("a.attnlab"));

    const QJsonObject stored = QJsonDocument::fromJson(folder.read("a.attnlab"))["importData"].toObject();
    REQUIRE(stored.size() == 1);
    const QByteArray png = QByteArray::fromBase64(stored.begin()->toString().toLatin1());
    CHECK(QImage::fromData(png).size() == QSize(12, 12));
    CHECK(!png.contains("Photographer"));
    CHECK(!folder.read("a.attnlab").contains("turned"));
    CHECK(buildSlide(readLecture(folder.filePath("a.attnlab")).slides[0].scene()).numbers->values ==
          buildSlide(scene).numbers->values);
}

TEST_CASE("The Picture view shows one query's weights where the patches lie", "[pictures]") {
    const Scene scene = edited(pictureScene("dinov2-gated"), setControl("sentence.query", 5));
    const Slide slide = onScreen(scene);
    REQUIRE(slide.numbers->rows() == 3);
    CHECK(slide.numbers->values(1, 3) == slide.traces[0]->matrix({Kind::Encoder, Stage::Weights, 1})(5, 8));
    const QRectF first = hotspotTipped(slide.figure, "r0c0:").area;
    CHECK(hotspotTipped(slide.figure, "r1c3:").area == first.translated(3 * first.width(), first.height()));
    for (const int overlay : {0, 1, 2}) {
        const Scene chosen =
            edited(edited(scene, setControl("overlay", overlay)), setControl("sentence.query", 0));
        Scene classified = chosen;
        classified.model = picturesFolder + "vit";
        checkFitsEveryPage(chosen);
        const Scene pinned = edited(classified, hotspotTipped(onScreen(classified).figure, "r1c2:").click);
        CHECK(onScreen(pinned).figure.inspected != "");
        checkFitsEveryPage(pinned);
    }
}

TEST_CASE("Every view takes a picture and a classifier", "[pictures][classifiers]") {
    for (const Step& view : exploreViews().steps) {
        for (Scene scene : {pictureScene(), classifierScene("tokens")}) {
            scene.step = exploreViews().idOf(view);
            INFO(view.name);
            CHECK(layoutFaults(onScreen(scene).figure).mid(0, 3).join('\n').toStdString() == "");
        }
    }
}

TEST_CASE("Imported keys are laid over a picture, whose saved copy is small", "[pictures]") {
    using explore::PatchGrid;
    CHECK(PatchGrid::guess(197, {640, 480}).columns == 14);
    CHECK(PatchGrid::guess(261, {640, 480}).leading == 5);
    CHECK(PatchGrid::guess(301, {640, 480}).columns == 20);
    const Scratch folder;
    const QString array = folder.write("a.npy", QByteArray::fromStdString(toNpy(Matrix::Identity(5, 5))));
    Scene scene = edited(viewAt("picture"), importAttention(array));
    scene.step = "explore/picture";
    scene.controls["sentence.query"] = 3;
    QImage wide(1280, 320, QImage::Format_RGB32);
    wide.fill(Qt::red);
    scene.picture = pictureOf(wide);
    const Scene saved = sceneFromJson(toJson(scene));
    CHECK(saved.picture.value().width == 640);
    CHECK(buildSlide(saved).numbers->values == (Matrix(2, 2) << 0, 0, 1, 0).finished());
    checkFitsEveryPage(saved);
}

TEST_CASE("The window opens and pastes pictures, and follows the pointer with no edit",
          "[pictures][window]") {
    Scene scene = pictureScene();
    scene.picture.reset();
    Window window(scene);
    CHECK(says(window.slide().figure, "Fashion-MNIST"));
    CHECK(window.slide().noticeText().contains("Open, drop or paste"));
    openFile(window.workspace, picturesFolder + "turned.jpg");
    REQUIRE(QTest::qWaitFor([&] { return window.scene().picture.has_value(); }));
    QGuiApplication::clipboard()->setImage(QImage(picturesFolder + "colour.png"));
    window.window.findChild<QAction*>("paste picture")->trigger();
    REQUIRE(QTest::qWaitFor([&] { return window.scene() == pictureScene(); }));
    window.settle();

    const Hotspot patch = hotspotTipped(window.slide().figure, "r1c1");
    CHECK(says(patch.preview(), "where “r1c1” looks"));
    window.moveTo(patch.area.center());
    CHECK(window.scene() == pictureScene());
    window.clickAt(patch.area.center());
    CHECK(says(window.slide().figure, "where “r1c1” looks"));
}

TEST_CASE("A head is shown as what it is, and its numbers open the inspector", "[classifiers]") {
    const auto [model, shown, tip] = GENERATE(table<QString, QString, QString>({
        {"distilbert", "softmax", "label probabilities"},
        {"tokens", "softmax", "label probabilities"},
        {"multi-label", "sigmoid", "label probabilities"},
        {"one-label", "sigmoid", "label logits"},
        {"regression", "result", "label logits"},
    }));
    const Scene scene = classifierScene(model);
    const Slide slide = onScreen(scene);
    CHECK(textsOf(slide.figure).contains(shown));
    CHECK(says(slide.figure, "softmax") == (shown == "softmax"));
    const Scene pinned = sceneFromJson(toJson(edited(scene, hotspotTipped(slide.figure, tip).click)));
    CHECK(onScreen(pinned).figure.inspected.contains(tip));
    checkFitsEveryPage(scene);
    checkFitsEveryPage(pinned);
}

TEST_CASE("The label stands over the attention, before and after a what-if", "[classifiers]") {
    Scene scene = classifierScene("distilbert", "heatmap");
    const Slide slide = onScreen(scene);
    CHECK(textsOf(slide.figure).contains("label"));
    CHECK(onScreen(edited(scene, hotspotTipped(slide.figure, "label probabilities").click))
              .figure.inspected.contains("label probabilities"));
    scene.whatIf.mutedHeads = {{Kind::Encoder, 1, 0}};
    CHECK(textsOf(onScreen(scene).figure).contains("original label"));
}

TEST_CASE("The command line takes a second text and a picture, where they have a use",
          "[pictures][classifiers][cli]") {
    const Scratch folder;
    const QString image = picturesFolder + "colour.png";
    const QString vit = picturesFolder + "vit";
    const auto traced = [](const QStringList& options) {
        return QJsonDocument::fromJson(runAttnlab(QStringList{"trace", "--model"} + options).out.toUtf8())
            .object();
    };
    CHECK(traced({classifiersFolder + "one-label", "--text", "a", "--second", "b"})["ids"].toArray().size() ==
          5);
    CHECK(traced({vit, "--image", image})["classes"].toArray().at(2)["label"] == "bird");
    const auto exported = [&](const QStringList& options) {
        return runAttnlab(QStringList{"export", "-o", folder.filePath("a.csv"), "--view"} + options);
    };
    CHECK(exported({"picture", "--model", vit, "--image", image, "--query", "2", "--overlay", "rollout"})
              .status == 0);
    CHECK(folder.read("a.csv").contains("c0,c1,c2"));
    CHECK(exported({"picture", "--model", vit, "--image", image, "--query", "10"}).err.contains("0 to 9"));
    CHECK(exported({"picture", "--model", vit}).status == 0);
    CHECK(exported({"heatmap", "--image", image}).err.contains("reads text, not pictures"));
    CHECK(exported({"heatmap", "--second", "b"}).err.contains("not a pair"));
}
