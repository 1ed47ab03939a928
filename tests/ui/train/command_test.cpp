#include "tests/ui/support/program.h"
#include "ui/library/models.h"
#include "ui/library/scene_files.h"

#include <QJsonDocument>
#include <QProcess>
#include <QTest>

namespace attnlab::test {
namespace {

Outcome trainReverse(const QString& folder, const QStringList& more) {
    return runAttnlab(QStringList{"train", "--task", "reverse", "-o", folder} + more);
}

TEST_CASE("train learns to reverse, and its folder opens as a model", "[train][cli]") {
    const Scratch folder;
    const Outcome outcome = trainReverse(folder.filePath("m"), {"--steps", "150"});
    REQUIRE(outcome.status == 0);
    const QJsonObject result = QJsonDocument::fromJson(outcome.out.toUtf8()).object();
    CHECK(result.keys() == QStringList{"accuracy", "loss", "steps"});
    CHECK(result["steps"].toInt() == 150);
    CHECK(result["accuracy"].toDouble() >= 0.99);
    CHECK(outcome.err.contains("Step 75 of 150: loss "));
    CHECK(runAttnlab({"translate", "--model", folder.filePath("m"), "--text", "3 1 4 1 5 9 2 6 ="}).out ==
          "6 2 9 5 1 4 1 3\n");
}

TEST_CASE("train repeats a seed, and replaces only what it may", "[train][cli]") {
    const Scratch folder;
    const QString model = folder.filePath("m");
    REQUIRE(trainReverse(model, {"--steps", "3"}).status == 0);
    const QByteArray weights = folder.read("m/model.safetensors");
    REQUIRE(trainReverse(folder.filePath("again"), {"--steps", "3"}).status == 0);
    CHECK((folder.read("again/model.safetensors") == weights));
    CHECK(trainReverse(model, {"--steps", "3"}).err.contains("will be replaced"));

    const Outcome refused = trainReverse(model, {"--steps", "3", "--seed", "1"});
    CHECK(refused.status == 1);
    CHECK(refused.err.contains("--overwrite"));
    const Outcome diverged = trainReverse(model, {"--learning-rate", "1000", "--overwrite"});
    CHECK(diverged.status == 1);
    CHECK(diverged.err.contains("diverged at step"));
    CHECK(diverged.out == "");
    CHECK((folder.read("m/model.safetensors") == weights));
    CHECK(trainReverse(model, {"--steps", "3", "--seed", "1", "--overwrite"}).status == 0);
    CHECK((folder.read("m/model.safetensors") != weights));

    const QByteArray edited = QByteArray(weights).replace(R"("step":)", R"("edit":)");
    folder.write("again/model.safetensors", edited);
    CHECK(trainReverse(folder.filePath("again"), {"--steps", "3", "--overwrite"})
              .err.contains("another program"));
    CHECK((folder.read("again/model.safetensors") == edited));

    const QString notes = folder.write("config.json", "mine");
    for (const QString& output : {folder.path(), notes, notes + "/below"}) {
        const Outcome outcome = trainReverse(output, {"--overwrite"});
        CHECK(outcome.status == 1);
        CHECK(!outcome.err.contains("Step"));
    }
    CHECK(folder.read("config.json") == "mine");
}

TEST_CASE("train leaves no folder for a run that is refused or diverges at its last step", "[train][cli]") {
    const Scratch folder;
    const auto [flags, cause] =
        GENERATE(table<QString, QString>({{"--heads 5", "5 heads"},
                                          {"--steps 1e3", "--steps takes"},
                                          {"--learning-rate fast", "--learning-rate takes"},
                                          {"--steps 1 --learning-rate 1000", "diverged"}}));
    const Outcome outcome = trainReverse(folder.filePath("m"), flags.split(' '));
    CHECK(outcome.status == 1);
    CHECK(outcome.err.contains(cause));
    CHECK(!QFileInfo::exists(folder.filePath("m")));
}

TEST_CASE("The user's folder isn't mistaken for the tiny model of its name", "[train][cli]") {
    const Scratch folder;
    REQUIRE(trainReverse(folder.filePath("tiny-gpt"), {}).status == 0);
    QProcess run;
    run.setWorkingDirectory(folder.path());
    run.start(QCoreApplication::applicationDirPath() + "/" ATTNLAB_PROGRAM,
              {"translate", "--model", "tiny-gpt", "--text", "3 1 4 1 5 9 2 6 ="});
    REQUIRE(run.waitForFinished(120'000));
    CHECK(run.readAllStandardOutput().trimmed().toStdString() == "6 2 9 5 1 4 1 3");

    const QJsonObject released{{"version", 1},
                               {"step", "explore/heatmap"},
                               {"pair", "en-fr"},
                               {"model", "tiny-bert"},
                               {"text", "I am here."}};
    CHECK(sceneFromJson(released).model == "./tiny-bert");
}

TEST_CASE("A killed run leaves a whole checkpoint, and keeps no other out", "[train][cli]") {
    const Scratch folder;
    const QString model = folder.filePath("m");
    const QStringList arguments{"train", "--task", "copy", "--steps", "10000000", "-o", model};
    QProcess run;
    run.start(QCoreApplication::applicationDirPath() + "/" ATTNLAB_PROGRAM, arguments);
    REQUIRE(QTest::qWaitFor([&] { return QFileInfo::exists(model + "/config.json"); }, 120'000));
    CHECK(trainReverse(model, {"--overwrite"}).err.contains("Another run is writing"));
    run.kill();
    run.waitForFinished();
    CHECK(openModel(model)->run({.text = "1 2 3", .generate = 1})->written().size() == 3);
    CHECK(trainReverse(model, {"--steps", "1", "--overwrite"}).status == 0);
}

} // namespace
} // namespace attnlab::test
