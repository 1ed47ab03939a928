#include "tests/ui/support/program.h"
#include "tests/ui/support/window.h"
#include "ui/figures/faults.h"
#include "ui/library/imports.h"
#include "ui/library/scene_files.h"
#include "ui/sandbox/matrices.h"
#include "ui/window/import/open_file.h"

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QJsonDocument>
#include <QMimeData>
#include <QPushButton>
#include <QSignalSpy>
#include <QTableWidget>

using namespace attnlab;
using namespace attnlab::test;

TEST_CASE("Every preset is laid out without faults, and so is a large input", "[sandbox][layout]") {
    std::vector<AttendInput> inputs;
    for (const sandbox::Preset& preset : sandbox::presets())
        inputs.push_back(parseAttendInput(preset.json));
    inputs.push_back(inputs.back());
    setLength(inputs.back(), sandbox::Queries, 30);
    setLength(inputs.back(), sandbox::KeyWidth, 64);
    for (const Language wanted : {Language::English, Language::Chinese}) {
        const InLanguage scope(wanted);
        for (const AttendInput& input : inputs) {
            Scene scene = sceneAt(sandbox::stepId);
            sandbox::open(input)(scene);
            CHECK(layoutFaults(buildSlide(scene).figure).value(0) == "");
        }
    }
}

TEST_CASE("Switching between X and plain Q, K, V keeps the result", "[sandbox]") {
    for (const sandbox::Preset& preset : sandbox::presets()) {
        AttendInput input = parseAttendInput(preset.json);
        const std::string before = attendResultJson(input);
        sandbox::setProjecting(input, !input.projects());
        CHECK(attendResultJson(input) == before);
    }
}

TEST_CASE("The Sandbox follows typing and pasting, and saves what attend reads", "[sandbox][window]") {
    const Window ui(sceneAt("attention/states"));
    ui.click("sandbox");
    auto* table = ui.find<QTableWidget>("X");
    table->setFocus();
    table->setCurrentCell(0, 0);
    ui.press(Qt::Key_7);
    CHECK(ui.slide().traces[0]->matrix({Kind::Encoder, Stage::Input})(0, 0) == 7);
    ui.press(Qt::Key_Return);

    QGuiApplication::clipboard()->setText("1\t0\r\n0\t1\r\n2,5\t1\r\n0\t0\r\n");
    ui.press(Qt::Key_V, Qt::ControlModifier);
    ui.find<QAbstractButton>("causal")->click();
    ui.settle();
    const AttendInput input = sandbox::inputOf(ui.scene());
    CHECK(input.X(2, 0) == 2.5);
    CHECK(input.Wq.rows() == 2);
    CHECK(ui.slide().numbers->values.row(0) == Vector::Unit(4, 0));

    const Scratch folder;
    QSignalSpy done(&ui.workspace, &Workspace::informed);
    answerFileDialog(folder.filePath("mine.json"));
    ui.find<QPushButton>("save matrices")->click();
    REQUIRE((done.size() == 1 || done.wait(60'000)));
    CHECK(runAttnlab({"attend", folder.filePath("mine.json")}).out.trimmed() ==
          asText(attendResultJson(input)).trimmed());
}

TEST_CASE("Dropped and opened files go to the place that shows them", "[sandbox][window]") {
    Window ui(sceneAt("attention/states"));
    const Scratch folder;
    QMimeData dropped;
    dropped.setUrls({QUrl::fromLocalFile(folder.write("mine.csv", ",a,b\na,0.5,0.25\nb,0,1\n"))});
    QDragEnterEvent enter({}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QDropEvent drop({}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QApplication::sendEvent(&ui.window, &enter);
    QApplication::sendEvent(&ui.window, &drop);
    REQUIRE(QTest::qWaitFor([&] { return importName(ui.slide().scene) == "mine.csv"; }, 60'000));
    CHECK(ui.slide().numbers->values(0, 1) == 0.25F);
    CHECK(ui.slide().noticeText().contains("sum"));

    openFile(ui.workspace, folder.write("ragged.json", R"({"Q": [[1, 2], [3]], "K": [[1, 2]], "V": [[1]]})"));
    REQUIRE(QTest::qWaitFor([&] { return ui.message().contains("Q"); }, 60'000));
    openFile(ui.workspace, folder.write("good.json", sandbox::presets()[1].json));
    REQUIRE(QTest::qWaitFor([&] { return ui.slide().scene.step == sandbox::stepId; }, 60'000));
    CHECK(sandbox::inputOf(ui.scene()).V(2, 0) == 30);
}

TEST_CASE("A scene carries its own numbers once the file they came from is gone", "[sandbox]") {
    Scene imported = sceneAt("explore/heatmap");
    importAttention(Scratch().write("mine.csv", "0.5,0.5\n0.125,0.875\n"))(imported);
    Scene handMade = imported;
    sandbox::open(parseAttendInput(sandbox::presets()[2].json))(handMade);
    const auto weightsAfterSaving = [](const Scene& scene) {
        const Scene read =
            sceneFromJson(QJsonDocument::fromJson(QJsonDocument(toJson(scene)).toJson()).object());
        return buildSlide(read).numbers->values;
    };
    CHECK(weightsAfterSaving(imported)(1, 0) == 0.125F);
    CHECK(weightsAfterSaving(handMade)(3, 0) == 0.25F);
}
