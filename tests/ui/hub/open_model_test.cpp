#include "tests/ui/hub/loopback_hub.h"
#include "tests/ui/support/window.h"
#include "ui/library/choices.h"
#include "ui/library/hub/cache.h"
#include "ui/window/models/open_model_dialog.h"

#include <QtWidgets>
#include <catch2/catch.hpp>

using namespace attnlab;
using Catch::Contains;

namespace {

/// Serves a tiny GPT-2 as owner/model, and points this process and its children at it.
struct ServedCheckpoint {
    ServedCheckpoint() {
        for (const QFileInfo& entry : QDir("tests/fixtures/families/gpt2").entryInfoList(QDir::Files)) {
            QFile file(entry.filePath());
            REQUIRE(file.open(QIODevice::ReadOnly));
            hub.files[entry.fileName().toUtf8()] = file.readAll();
        }
        // Neither the user's token nor the user's proxy has any business here.
        for (const char* variable : {"HF_TOKEN", "HUGGING_FACE_HUB_TOKEN", "HF_TOKEN_PATH"})
            qunsetenv(variable);
        qputenv("no_proxy", "*");
        qputenv("HF_ENDPOINT", hub.address());
        qputenv("HF_HUB_CACHE", cache.path().toLocal8Bit());
        qputenv("HF_HUB_OFFLINE", "0");
    }

    ~ServedCheckpoint() {
        qputenv("HF_HUB_OFFLINE", "1");
        qunsetenv("HF_ENDPOINT");
        qunsetenv("HF_HUB_CACHE");
    }

    /// Standard output, then standard error. The server answers only while events are processed.
    static std::pair<std::string, std::string> runProgram(const QStringList& arguments) {
        QProcess program;
        program.start(QCoreApplication::applicationDirPath() + "/" ATTNLAB_PROGRAM, arguments);
        REQUIRE(QTest::qWaitFor([&] { return program.state() == QProcess::NotRunning; }, patience));
        return {program.readAllStandardOutput().toStdString(), program.readAllStandardError().toStdString()};
    }

    static Scene exploring() {
        Scene scene = defaultScene();
        scene.step = "explore/heatmap";
        scene.text = "the cat"; // The tiny model takes few tokens.
        return scene;
    }

    static void enterName(const test::Window& window, const QString& name) {
        emit window.find<QPushButton>("model")->menu()->aboutToShow();
        window.window.findChild<QAction*>("openByName")->trigger();
        REQUIRE(QTest::qWaitFor([&] { return window.find("modelName")->hasFocus(); }, patience));
        QTest::keyClicks(window.find("modelName"), name);
        QTest::keyClick(window.find("modelName"), Qt::Key_Return);
        REQUIRE(QTest::qWaitFor([&] { return window.find("proceed")->isEnabled(); }, patience));
    }

    static constexpr int patience = 120000;
    QTemporaryDir cache;
    LoopbackHub hub;
};

} // namespace

TEST_CASE_METHOD(ServedCheckpoint, "The command line downloads a model once, and then lists it", "[hub]") {
    const QStringList trace = {"trace", "--model", "owner/model", "--text", "the cat"};
    const auto [output, progress] = runProgram(trace);
    CHECK_THAT(output, Contains(R"("model": "owner/model")"));
    CHECK_THAT(progress, Contains("Downloading owner/model") && Contains("100%"));

    hub.requests.clear();
    CHECK(runProgram(trace).first == output);
    CHECK_THAT(runProgram({"models"}).first, Contains("\nowner/model\t"));
    CHECK_THAT(runProgram({"trace", "--model", "zh-en-transfomer", "--text", "a"}).second,
               Contains("no model named"));
    CHECK(hub.requests.isEmpty());
}

TEST_CASE_METHOD(ServedCheckpoint, "The window downloads only after showing the size", "[hub]") {
    test::Window window(exploring());
    enterName(window, "owner/model");
    CHECK_THAT(window.find<QPushButton>("proceed")->text().toStdString(),
               Catch::Matches("Download [0-9]+ kB"));
    CHECK(QDir(cache.path()).isEmpty());

    QTest::mouseClick(window.find("proceed"), Qt::LeftButton);
    REQUIRE(QTest::qWaitFor([&] { return window.scene().model == "owner/model"; }, patience));
    window.settle();
    CAPTURE(window.message().toStdString());
    REQUIRE(window.slide().traces.size() == 1);
    CHECK(window.slide().traces.front()->model()->info().name == "owner/model");
}

TEST_CASE_METHOD(ServedCheckpoint, "Cancelling or failing leaves the scene as it was", "[hub]") {
    test::Window window(exploring());
    const Scene before = window.scene();
    const bool exists = GENERATE(true, false);
    enterName(window, exists ? "owner/model" : "owner/other");
    if (exists)
        window.find<QPushButton>("proceed")->click();
    else
        CHECK_THAT(window.find<QLabel>("modelStatus")->text().toStdString(),
                   Contains("no model named owner/other"));
    window.find<QDialog>("openModel")->reject();
    OpenModelDialog::threads().waitForDone();
    window.settle();
    CHECK(window.scene() == before);
    CHECK(cachedModels().isEmpty());
}

TEST_CASE_METHOD(ServedCheckpoint, "A scene that names a missing model starts no download", "[hub]") {
    test::Window window(exploring());
    window.workspace.apply([](Scene& scene) { scene.setModel("owner/model"); });
    window.settle();
    CHECK_THAT(window.message().toStdString(), Contains("has not been downloaded"));
    CHECK(hub.requests.isEmpty());
}
