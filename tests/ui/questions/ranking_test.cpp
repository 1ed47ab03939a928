#include "core/formats/arrays/write.h"
#include "tests/ui/questions/question_support.h"
#include "tests/ui/support/program.h"
#include "tests/ui/support/window.h"
#include "ui/explore/ranking/controls.h"
#include "ui/explore/ranking/texts.h"
#include "ui/inspector/sheet.h"
#include "ui/library/scene_files.h"

#include <QPushButton>

namespace attnlab::test {
namespace {

Outcome rankedLlama(const QStringList& options) {
    return runAttnlab(QStringList{"heads", "--model", "tests/fixtures/families/llama"} + options);
}

/// By layer and head. It must be in order.
std::vector<double> valuesPrinted(const Outcome& outcome) {
    const QStringList lines = outcome.out.trimmed().split('\n');
    REQUIRE(lines.size() == 9);
    CHECK(lines.first() == "kind,layer,head,value");
    std::vector<double> values(8);
    double above = INFINITY;
    for (const QString& line : lines.mid(1)) {
        const QStringList cells = line.split(',');
        CHECK(cells[0] == "decoder");
        CHECK(cells[3].toDouble() <= above);
        above = values.at(4 * cells[1].toInt() + cells[2].toInt()) = cells[3].toDouble();
    }
    return values;
}

Scene rankedBy(const QString& measure,
               const Scene& scene = questionAt("ranking", "families/llama", "a red car.")) {
    return edited(scene, explore::controls::rankBy.set(measure));
}

} // namespace

TEST_CASE("The command and the view rank heads as transformers does, and the inspector agrees",
          "[ranking][cli]") {
    const QString measure = GENERATE("entropy", "previous", "self", "first", "induction", "cell", "muting");
    INFO(measure.toStdString());
    const QJsonValue facts = recordedHeads("families/llama");
    const QJsonValue recorded = measure == "muting" ? facts["muting"]["decoder"] : facts["measures"][measure];
    Scene scene = rankedBy(measure);
    QStringList options{"--text", scene.text, "--by", measure};
    if (measure == "cell") {
        options << "--query"
                << "6"
                << "--key"
                << "2";
        scene.controls["sentence.query"] = 6;
        scene.controls["sentence.key"] = 2;
    } else if (measure == "muting") {
        options << "--target"
                << "che";
        scene.controls["sentence.target"] = "che";
    }
    const std::vector<double> printed = valuesPrinted(rankedLlama(options));
    const Matrix shown = buildSlide(scene).numbers->values;
    for (int rank = 0; rank < 8; ++rank) {
        const auto index = static_cast<int>(4 * shown(rank, 0) + shown(rank, 1));
        CHECK(printed[index] == Approx(recorded[index].toDouble()).margin(1e-3));
        CHECK(shown(rank, 2) == Approx(printed[index]).margin(1e-6));
    }
    explore::controls::inspectedHead.set({shown(0, 0), shown(0, 1)})(scene);
    CHECK(onScreen(scene).figure.inspected.section('\n', 0, 0).endsWith(formatOperand(shown(0, 2))));
    checkFitsEverywhere(scene);
}

TEST_CASE("Over a file, a head's number is its mean over the lines that have one", "[ranking][cli]") {
    const Scratch folder;
    const QString path = folder.write("texts.txt", "\xEF\xBB\xBF"
                                                   "a red car.\r\n\r\nxyz\r\nabab\r\n");
    const Outcome outcome = rankedLlama({"--input", path, "--by", "induction"});
    CHECK(outcome.err.contains("leaves out 1 of 3 texts. Line 3"));
    const std::vector<double> mean = valuesPrinted(outcome);
    const std::vector<double> one = valuesPrinted(rankedLlama({"--text", "a red car.", "--by", "induction"}));
    const std::vector<double> other = valuesPrinted(rankedLlama({"--text", "abab", "--by", "induction"}));
    for (int head = 0; head < 8; ++head)
        CHECK(mean[head] == Approx((one[head] + other[head]) / 2));

    const QJsonObject saved = toJson(edited(rankedBy("induction"), explore::rankOverFile(path)));
    CHECK(!QJsonDocument(saved).toJson().contains(folder.path().toUtf8()));
    QFile::remove(path);
    const Slide slide = buildSlide(sceneFromJson(saved));
    CHECK(slide.numbers->values(0, 2) == Approx(std::ranges::max(mean)));
    CHECK(slide.noticeText().contains("Line 3"));
    checkFitsEverywhere(edited(slide.scene, explore::controls::inspectedHead.set({1, 1})));
}

TEST_CASE("A word forced into one sentence isn't forced into a file's", "[ranking]") {
    const Scratch folder;
    Scene scene = sceneAt("explore/ranking", "She has a red car.", "en-fr");
    explore::rankOverFile(folder.write("texts.txt", "Go.\n"))(scene);
    const Matrix plain = buildSlide(scene).numbers->values;
    scene.whatIf.words[0] = 95;
    CHECK(buildSlide(scene).numbers->values == plain);
}

TEST_CASE("A muted head that names no kind is of the kind that a ranking shows", "[ranking][cli]") {
    const Scratch folder;
    const auto ranked = [&](const QString& head) {
        REQUIRE(
            runAttnlab({"export", "--view", "ranking", "--by", "induction", "--model", "en-fr-transformer",
                        "--text", "a red car a red car", "--mute", head, "-o", folder.filePath("r.csv")})
                .status == 0);
        return folder.read("r.csv").toStdString();
    };
    CHECK(ranked("0.1") == ranked("encoder:0.1"));
    CHECK(ranked("0.1") != ranked("cross:0.1"));
}

TEST_CASE("A ranking that has no numbers says why", "[ranking][cli]") {
    const Scratch folder;
    const std::pair<QStringList, const char*> refusals[] = {
        {{"--text", "abc", "--by", "induction"}, "No token repeats"},
        {{"--text", "abc", "--by", "cell"}, "--query and --key"},
        {{"--text", "abc", "--by", "self", "--key", "1"}, "--by cell"},
        {{"--text", "abc", "--by", "cell", "--query", "3", "--key", "0"}, "no query 3"},
        {{"--text", "abc", "--by", "self", "--kind", "cross"}, "no cross attention"},
        {{"--input", folder.write("long.txt", "a\n" + QByteArray(99, 'a')), "--by", "self"},
         "Line 2: The text is too long"},
        {{"--input", folder.write("old.txt", "caf\xE9"), "--by", "self"}, "--encoding"}};
    for (const auto& [options, cause] : refusals) {
        const Outcome outcome = rankedLlama(options);
        CHECK(outcome.status != 0);
        CHECK(outcome.out == "");
        CHECK_THAT(outcome.err.toStdString(), Catch::Contains(cause));
    }
    const Slide once = onScreen(rankedBy("induction", questionAt("ranking", "families/llama", "abc")));
    CHECK(says(once.figure, "No token repeats"));
    CHECK(onScreen(edited(once.scene, controlNamed(once, "Repeat the sentence").press)).numbers);
}

TEST_CASE("Imported heads are ranked by what their weights can tell", "[ranking]") {
    const Scratch folder;
    Matrix weights = Matrix::Identity(3, 3);
    weights.row(2) << 0, 0.75F, 0.25F;
    Scene scene = edited(viewAt("ranking"),
                         importAttention(folder.write("a.npy", QByteArray::fromStdString(toNpy(weights)))));
    importTokens(folder.write("tokens.txt", "a\nb\na\n"))(scene);
    scene.step = "explore/ranking";
    CHECK(buildSlide(rankedBy("induction", scene)).numbers->values(0, 2) == 0.75F);
    CHECK_THROWS_WITH(buildSlide(rankedBy("muting", scene)), Catch::Contains("needs a model"));
}

TEST_CASE("Two clicked words rank the heads, and a clicked head opens on their cell", "[ranking][window]") {
    const Window window(rankedBy("cell", viewAt("ranking")));
    const auto clickChip = [&](const QString& key) {
        const std::vector<Mark>& marks = window.slide().figure.marks;
        const auto chip = std::ranges::find_if(
            marks, [&](const Mark& mark) { return mark.key.startsWith(key) && mark.key.contains("token2"); });
        REQUIRE(chip != marks.end());
        window.clickAt(boundsOf(chip->shape).center());
    };
    clickChip("queries");
    clickChip("keys");
    const Matrix ranks = window.slide().numbers->values;
    const Site best{Kind::Cross, Stage::Weights, static_cast<int>(ranks(0, 0)),
                    static_cast<int>(ranks(0, 1))};
    CHECK(ranks(0, 2) == window.slide().traces[0]->row(best, 2)(2));
    window.clickAt(hotspotTipped(window.slide().figure, window.slide().numbers->rowLabels[0]).area.center());
    CHECK(window.scene().step == "explore/stages");
    CHECK(window.scene().pin == Pin{0, {best, 2, 2}});
}

TEST_CASE("A long job fills in, stays stopped, goes on, and is whole in an export", "[ranking][window]") {
    const Scratch folder;
    const QString path = folder.write("many.txt", QByteArray("a red car.\nthe cat\n").repeated(20));
    const Scene scene = edited(rankedBy("self"), explore::rankOverFile(path));
    const Slide part = buildSlide(
        scene, {.onScreen = true, .onProgress = [](const Progress& progress) { return progress.done < 1; }});
    CHECK(says(part.figure, "only 1 of 40 texts"));
    CHECK(part.numbers->values == buildSlide(rankedBy("self")).numbers->values);
    CHECK(!buildSlide(scene).noticeText().contains("so far"));

    Window window(rankedBy("muting"));
    Workspace& workspace = window.workspace;
    // At the first word of progress, which comes before any slide does.
    const auto stopping = QObject::connect(&workspace, &Workspace::progressed, &workspace, [&] {
        if (workspace.progress() && !workspace.isJobStopped())
            workspace.setJobStopped(true);
    });
    answerFileDialog(folder.write("more.txt", QByteArray("a red car.\n").repeated(1000)));
    window.click("rankedTexts");
    QObject::disconnect(stopping);
    REQUIRE(workspace.isJobStopped());
    const int done = workspace.progress()->done;
    CHECK(says(window.slide().figure, QString("only %1 of 1000 texts").arg(done)));
    window.click("smallestFirst");
    CHECK(workspace.progress()->done == done);
    window.find<QPushButton>("stopJob")->click();
    window.settle();
    CHECK(!workspace.progress());
    CHECK(!window.slide().noticeText().contains("so far"));
}

} // namespace attnlab::test
