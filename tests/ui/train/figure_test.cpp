#include "tests/ui/support/layout_check.h"
#include "ui/library/scene_files.h"
#include "ui/train/controls.h"
#include "ui/train/plan.h"

namespace attnlab::test {
namespace {

Scene trainingScene(const QString& task, const QJsonObject& controls) {
    Scene scene = sceneAt(train::stepId);
    if (task == "corpus" || task == "pairs") {
        TrainingText text{task == "pairs"};
        for (int i = 0; i < 40; ++i)
            text.lines += "Unfortunately the international representatives number " + std::to_string(i % 20) +
                          (text.pairs ? "\t" : " ") + "不幸的是，代表们今天都没有来开会。\n";
        train::chooseText(text, "lines.txt")(scene);
    } else {
        train::chooseTask(task)(scene);
    }
    for (const QString& name : controls.keys())
        if (name == "compare")
            train::controls::compare.set(controls[name].toString())(scene);
        else
            scene.controls[name] = controls[name];
    return scene;
}

TEST_CASE("A remembered run is the plain one at every step, in any order and after a stop", "[train]") {
    const TrainingSettings settings{.layers = 1, .heads = 1, .width = 8, .batch = 4, .steps = 100};
    const TrainingRunPtr run = trainingRun(toyData("copy"), settings);
    CHECK(trainingRun(toyData("copy"), settings) == run);
    CHECK_THROWS_AS(run->historyTo(100, [&] { return run->reached() >= 40; }), Cancelled);
    CHECK(run->reached() == 40);

    std::vector<Trainer> plain{Trainer(toyData("copy"), settings)};
    std::vector<double> losses;
    while (!plain.back().finished()) {
        plain.push_back(Trainer(plain.back()));
        losses.push_back(plain.back().step().batch.loss);
    }
    for (const int step : {57, 100, 33, 34, 0, 99, 3}) {
        CHECK(run->trainerAt(step)->parameters().front().value == plain[step].parameters().front().value);
        const TrainingHistory history = run->historyTo(step);
        REQUIRE(std::ssize(history.batches) == step);
        CHECK((step == 0 || history.batches.back().loss == losses[step - 1]));
        CHECK(history.unseen.rbegin()->first == step);
        CHECK(history.latest().loss == plain[step].evaluate(run->unseenSample()).loss);
    }
    CHECK(run->historyTo(500).steps == 100);
}

TEST_CASE("The Train figure claims the mirrored position only once it shows it", "[train]") {
    const Slide start = buildSlide(trainingScene("reverse", {}));
    CHECK(start.caption.contains("random"));
    const Slide end = buildSlide(trainingScene("reverse", {{"trained", 60}}));
    CHECK(end.caption.contains("mirrored position"));
    for (int row = 0; row < 8; ++row) {
        CHECK(start.numbers->values(row, 7 - row) < 0.5);
        CHECK(end.numbers->values(row, 7 - row) > 0.5);
    }
    CHECK(textsOf(start.figure).contains("×"));
    CHECK(buildSlide(trainingScene("reverse", {{"trained", 60}, {"compare", "positions"}}))
              .caption.contains("“with positions” gets more"));
    CHECK(buildSlide(trainingScene("sort", {{"trained", 60}, {"compare", "mask"}}))
              .caption.contains("reads the answer"));
}

TEST_CASE("The Train figure says that a run diverged, and goes no further", "[train]") {
    const Slide slide = buildSlide(trainingScene("reverse", {{"trained", 50}, {"learningRate", 1000}}));
    CHECK(slide.caption.contains("diverged at step"));
    CHECK(slide.walkedSlider()->high < 50);
    REQUIRE(slide.notices.size() == 1);
    Scene calmer = slide.scene;
    slide.notices[0].remedy(calmer);
    CHECK(train::Plan(calmer).settings.learningRate == 100);
}

TEST_CASE("The Train figure fits every task, shape and language, and survives saving", "[train][layout]") {
    const QString task = GENERATE(as<QString>(), "reverse", "induction", "corpus", "pairs");
    const InLanguage scope(GENERATE(Language::English, Language::Chinese));
    const QJsonObject variations[] = {
        {{"trained", 0}},
        {{"trained", 4}},
        {{"trained", 4}, {"mask", false}, {"positions", false}},
        {{"trained", 4}, {"compare", "layers"}, {"heads", 2}, {"shownHead", 99}},
        {{"trained", 4}, {"compare", "learningRate"}, {"otherRate", 1000}}};
    for (QJsonObject controls : variations) {
        controls["steps"] = 4;
        controls["width"] = 8;
        const Scene scene = trainingScene(task, controls);
        CHECK(sceneFromJson(toJson(scene)) == scene);
        for (const PageSetup& setup :
             {PageSetup{.onScreen = true}, PageSetup{.size = {1024, 768}}, PageSetup{.size = {560, 720}}}) {
            INFO(task.toStdString() << ' ' << controls.keys().join(' ').toStdString() << ' '
                                    << setup.size.width());
            const QStringList faults = layoutFaults(buildSlide(scene, setup), setup);
            CHECK(faults.join('\n').toStdString() == "");
        }
    }
}

} // namespace
} // namespace attnlab::test
