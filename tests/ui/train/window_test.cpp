#include "tests/ui/support/lecturing.h"
#include "ui/course/lecture_file.h"
#include "ui/library/models.h"
#include "ui/train/controls.h"
#include "ui/train/plan.h"

#include <QComboBox>
#include <QLineEdit>

namespace attnlab::test {
namespace {

struct TrainingWindow : Window {
    TrainingWindow() : Window(sceneAt("explore/stages")) { click("train"); }

    int step() const { return slide().walkedSlider()->value.toInt(); }
    void choose(const QString& box, const QString& text) const {
        auto* chooser = find<QComboBox>("train." + box);
        REQUIRE(chooser->findText(text) >= 0);
        chooser->setCurrentText(text);
        emit chooser->activated(chooser->currentIndex());
        settle();
    }
    void await(const std::function<bool()>& done) const {
        REQUIRE(QTest::qWaitFor(done, 120'000));
        settle();
    }
};

TEST_CASE("Train plays, pauses, steps and scrubs, and a run undoes as one", "[train][window]") {
    TrainingWindow ui;
    CHECK(!ui.find("sentence")->isEnabled());
    ui.click("train.play");
    ui.await([&] { return ui.step() >= 4; });
    ui.click("train.play");
    CHECK(!ui.workspace.isPlaying());
    const int paused = ui.step();
    ui.click("train.once");
    CHECK(ui.step() == paused + 1);
    ui.workspace.undo();
    ui.workspace.undo();
    ui.settle();
    CHECK(ui.step() == 0);

    const auto curve =
        std::ranges::find_if(ui.slide().figure.hotspots, [](const Hotspot& spot) { return bool(spot.drag); });
    const QRectF area = curve->area;
    ui.drag(leftOf(area, -10), area.center());
    CHECK(ui.step() == 30);
    ui.choose("compare", "no positions");
    CHECK(ui.step() == 0);
    CHECK(textsOf(ui.slide().figure).contains("no positions"));
    ui.click("sandbox");
    CHECK(!ui.find("sentence")->isEnabled());
    ui.click("explore");
    CHECK(ui.find("sentence")->isEnabled());
}

TEST_CASE("A run that diverges stops playing and says so", "[train][window]") {
    TrainingWindow ui;
    ui.choose("learningRate", "100");
    ui.click("train.play");
    ui.await([&] { return !ui.workspace.isPlaying(); });
    CHECK(ui.message().contains("diverged"));
    CHECK(ui.window.close());
}

TEST_CASE("A jump far ahead leaves the window free, and can be cancelled", "[train][window]") {
    TrainingWindow ui;
    ui.workspace.apply(train::controls::steps.set(100'000));
    ui.workspace.apply(train::controls::trained.set(100'000));
    REQUIRE(QTest::qWaitFor([&] { return ui.find("train.cancel")->isVisible(); }, 120'000));
    ui.click("train.cancel");
    CHECK(ui.step() < 100'000);
}

TEST_CASE("A trained model is saved, opens in Explore, and isn't lost on quitting", "[train][window]") {
    const Scratch folder;
    TrainingWindow ui;
    ui.workspace.apply(train::controls::trained.set(60));
    ui.settle();
    ui.click("train.explore");
    ui.await([&] { return ui.scene().chapter() == "explore"; });
    CHECK(ui.slide().traces.at(0)->output() == "6 2 9 5 1 4 1 3");
    {
        const Answering answer("Cancel");
        CHECK(!ui.window.close());
        CHECK(answer.question.contains("reverse-step60"));
    }
    ui.click("train");
    const auto saveAt = [&](int step, const QString& name) {
        ui.workspace.apply(train::controls::trained.set(step));
        ui.settle();
        answerFileDialog(folder.filePath(name));
        ui.click("train.save");
        ui.await([&] { return ui.message().startsWith("Saved") && ui.message().contains(name); });
    };
    saveAt(5, "early");
    {
        const Answering answer("Cancel");
        CHECK(!ui.window.close());
    }
    saveAt(60, "mine");
    CHECK(openModel(folder.filePath("mine"))->run({.text = "12345678=", .generate = 8})->output() ==
          "8 7 6 5 4 3 2 1");
    const Answering answer("Cancel");
    CHECK(ui.window.close());
}

TEST_CASE("The user's pairs go into a lecture with no path, and a bad file changes nothing",
          "[train][window]") {
    const Scratch folder;
    TrainingWindow ui;
    answerFileDialog(folder.write("one.tsv", "a\tb\n"));
    ui.choose("task", "Your own pairs…");
    ui.await([&] { return ui.message().contains("two different lines"); });
    CHECK(ui.find<QComboBox>("train.task")->currentIndex() == 0);

    answerFileDialog(folder.write("words.csv", "en,fr\r\ncat,chat\r\ndog,chien\r\nbird,oiseau\r\n"));
    ui.choose("task", "Your own pairs…");
    ui.await([&] { return ui.message().contains("taken for a header"); });
    ui.click("train.once");
    Lecture lecture;
    lecture.slides << LectureSlide(ui.scene());
    const Scratch elsewhere;
    writeLecture(lecture, elsewhere.filePath("talk.attnlab"));
    CHECK(!elsewhere.read("talk.attnlab").contains(QFileInfo(folder.path()).fileName().toUtf8()));
    QFile::remove(folder.filePath("words.csv"));
    const Slide again = buildSlide(readLecture(elsewhere.filePath("talk.attnlab")).slides.at(0).scene());
    CHECK(again.numbers->values == ui.slide().numbers->values);
}

} // namespace
} // namespace attnlab::test
