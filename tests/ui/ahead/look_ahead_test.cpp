#include "core/io/files.h"
#include "tests/ui/support/program.h"
#include "tests/ui/support/window.h"
#include "ui/figures/paint.h"
#include "ui/lessons/circuits/copying.h"
#include "ui/library/library.h"
#include "ui/library/models.h"
#include "ui/library/runs.h"
#include "ui/library/save_file.h"
#include "ui/train/plan.h"
#include "ui/window/ahead/look_ahead.h"
#include "ui/words/resources.h"

#include <QPainter>
#include <QSignalSpy>

namespace attnlab::test {
namespace {

constexpr const char* checkpoint = "tests/fixtures/families/gpt2";

void forgetWhatIsNotHeld() {
    library().setBudget(library().setBudget(0));
}

struct NoBudget {
    ~NoBudget() { library().setBudget(before); }

    std::size_t before = library().setBudget(0);
};

Scene headOf(const QString& model, const QString& text) {
    Scene scene = sceneAt("explore/heatmap", text, "en-fr");
    scene.model = model;
    return scene;
}

/// A run that is told to stop at once can only come from the Library.
bool isPrepared(const Scene& scene) {
    try {
        const ModelPtr model = openModel(scene.model);
        Request request{.text = scene.text.toStdString()};
        if (model->info().encoderLayers == 0)
            request.generate = 0;
        rememberedRun(model, request, [] { return true; });
        return true;
    } catch (const Cancelled&) {
        return false;
    }
}

QImage pictureOf(const Slide& slide) {
    QImage image(slide.figure.frame.size().toSize(), QImage::Format_RGB32);
    image.fill(slide.figure.theme().background);
    QPainter painter(&image);
    paint(painter, slide.figure, image.rect());
    return image;
}

struct Resting {
    explicit Resting(const Scene& scene) : workspace(scene) { forgetWhatIsNotHeld(); }
    Resting(const QList<Scene>& slides, int position) : Resting(sceneAt("sandbox/attention")) {
        Lecture lecture;
        for (const Scene& slide : slides)
            lecture.slides << LectureSlide(slide);
        workspace.openLecture(lecture);
        workspace.showLectureSlide(position);
    }

    void settle() const {
        REQUIRE(QTest::qWaitFor([this] { return !workspace.isBusy(); }, 120'000));
    }
    void rest() const {
        REQUIRE(QTest::qWaitFor([this] { return !workspace.isBusy() && ahead.isIdle(); }, 120'000));
    }

    Workspace workspace;
    LookAhead ahead{workspace};
};

} // namespace

TEST_CASE("A model that a page further on trains is trained while the window rests", "[ahead]") {
    forgetWhatIsNotHeld();
    const TrainingRunPtr run = lessons::circuits::copyingRun(2);
    REQUIRE(run->reached() == 0);
    const Window ui(sceneAt("circuits/sink"));
    CHECK(QTest::qWaitFor([&] { return run->reached() == run->settings().steps; }, 120'000));
    CHECK(ui.scene().step == "circuits/sink");
}

TEST_CASE("Three slides ahead and one back are prepared, and nothing hears of it", "[ahead]") {
    QList<Scene> slides;
    for (const char* text : {"I run.", "We run.", "You run.", "I sing.", "We sing.", "You sing.", "I eat."})
        slides << headOf("en-fr-transformer", text);
    Resting ui(slides, 2);
    ui.settle();
    const SlidePtr shown = ui.workspace.slide();
    const QSignalSpy scenes(&ui.workspace, &Workspace::sceneChanged);
    const QSignalSpy figures(&ui.workspace, &Workspace::slideChanged);
    const QSignalSpy words(&ui.workspace, &Workspace::wrote);
    ui.rest();
    QList<bool> prepared;
    for (const Scene& slide : slides)
        prepared << isPrepared(slide);
    CHECK(prepared == QList{false, true, true, true, true, true, false});
    CHECK(ui.workspace.slide() == shown);
    CHECK(scenes.size() + figures.size() + words.size() == 0);
}

TEST_CASE("Of a user's own models only the next slide is prepared, and held until the scene changes",
          "[ahead]") {
    const QList<Scene> slides{headOf(checkpoint, "a"), headOf(checkpoint, "a b"),
                              headOf(checkpoint, "a b c")};
    Resting ui(slides, 0);
    ui.rest();
    CHECK_FALSE(isPrepared(slides[2]));
    const NoBudget none;
    CHECK(isPrepared(slides[1]));
    ui.workspace.apply([](Scene& scene) { scene.setText("b"); });
    forgetWhatIsNotHeld();
    CHECK_FALSE(isPrepared(slides[1]));
}

TEST_CASE("Looking ahead stops when the scene changes", "[ahead]") {
    Scene endless = sceneAt("train/run");
    endless.controls = {{"steps", 100'000}, {"trained", 100'000}};
    const TrainingRunPtr run = train::runsOf(endless, {}).main;
    Resting ui({headOf(checkpoint, "a"), endless, headOf(checkpoint, "b")}, 0);
    REQUIRE(QTest::qWaitFor([&] { return run->reached() > 0; }, 120'000));
    ui.workspace.showLectureSlide(2);
    ui.rest();
    CHECK(run->reached() < run->settings().steps);
}

TEST_CASE("A slide ahead that can't be shown is reported when it is reached, and not before", "[ahead]") {
    const Scene sound = headOf("en-fr-transformer", "They walk.");
    Resting ui({headOf(checkpoint, "a"), headOf("nobody/absent", "a"), sound}, 0);
    const QSignalSpy failures(&ui.workspace, &Workspace::failed);
    ui.rest();
    CHECK(failures.isEmpty());
    CHECK(isPrepared(sound));
    ui.workspace.next();
    ui.settle();
    REQUIRE(failures.size() == 1);
    CHECK(failures[0][0].toString().contains("has not been downloaded"));
}

TEST_CASE("A prepared slide is the one that is made from nothing, whatever changed meanwhile", "[ahead]") {
    const Scratch folder;
    const QString weights = folder.filePath("model.safetensors");
    std::filesystem::copy(checkpoint, toPath(folder.path()));
    const InLanguage english(Language::English);
    const std::function<void(Workspace&)> changes[] = {
        [](Workspace&) {}, [](Workspace& workspace) { workspace.switchLanguage(Language::Chinese); },
        [](Workspace& workspace) { workspace.setTheme(darkTheme()); },
        [](Workspace& workspace) { workspace.setPageSize(squarerSlideSize); },
        [&](Workspace&) {
            std::string bytes = readFile(toPath(weights));
            const std::size_t half = bytes.size() / 8 * 4;
            saveFile(weights, bytes.replace(bytes.size() - half, half, half, '\0'));
        }};
    Scene next = headOf(folder.path(), "a red car");
    next.controls["layer"] = 1;
    QImage before;
    for (const auto& change : changes) {
        auto ui = std::make_unique<Resting>(QList{headOf(folder.path(), "a"), next}, 0);
        ui->rest();
        REQUIRE(isPrepared(next));
        change(ui->workspace);
        ui->workspace.next();
        ui->settle();
        const QImage shown = pictureOf(*ui->workspace.slide());
        const PageSetup setup = ui->workspace.setup();
        ui.reset();
        forgetWhatIsNotHeld();
        REQUIRE_FALSE(isPrepared(next));
        CHECK(shown == pictureOf(buildSlide(next, setup)));
        CHECK(shown != before);
        setLanguage(Language::English);
        if (before.isNull())
            before = shown;
    }
}

} // namespace attnlab::test
