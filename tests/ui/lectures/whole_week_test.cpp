// A lecturer's real work, from an empty window to the deck.

#include "tests/ui/lectures/samples.h"
#include "tests/ui/support/lecturing.h"
#include "ui/sandbox/matrices.h"
#include "ui/scene/imports.h"
#include "ui/window/import/open_file.h"

#include <QDir>

#include <filesystem>

namespace attnlab::test::whole_week {

TEST_CASE("A mixed lecture is prepared, saved, moved, reopened, presented and exported", "[lectures]") {
    const Scratch folder;
    QDir(folder.path()).mkdir("home");
    std::filesystem::copy("tests/fixtures/families/gpt2", folder.filePath("home/tuned").toStdString());
    std::vector<Matrix> prepared;
    {
        Window ui(sceneAt("attention/softmax", "She has a red car.", "en-fr"));
        const auto addSlide = [&] {
            ui.settle();
            prepared.push_back(ui.slide().numbers.value().values);
            ui.press(Qt::Key_M, Qt::ControlModifier);
        };
        addSlide();
        Scene head = sceneAt("explore/heatmap", "the cat sat", "en-fr");
        head.model = folder.filePath("home/tuned");
        head.controls = {{"layer", 1}, {"head", 1}};
        ui.workspace.show(head);
        addSlide();
        openFile(ui.workspace,
                 folder.write("mine.csv", "query,key,weight\na,a,0.25\na,b,0.75\nb,a,1\nb,b,0\n"));
        REQUIRE(QTest::qWaitFor([&] { return importName(ui.scene()) == "mine.csv"; }, 60'000));
        addSlide();
        ui.workspace.goToPlace(sandbox::stepId);
        addSlide();
        // An edit after Add slide, which Save must keep.
        ui.workspace.apply(sandbox::change([](AttendInput& input) { input.causal = !input.causal; }));
        ui.settle();
        REQUIRE(ui.slide().numbers->values != prepared.back());
        prepared.back() = ui.slide().numbers->values;
        answerFileDialog(folder.filePath("home/Week 6.1"));
        ui.press(Qt::Key_S, Qt::ControlModifier);
    }
    REQUIRE(QDir(folder.path()).rename("home", "hall"));
    REQUIRE(QFile::remove(folder.filePath("mine.csv")));
    const QString path = folder.filePath("hall/Week 6.1.attnlab");
    CHECK_FALSE(bytesOfFile(path).contains(folder.path().toUtf8()));

    Window ui(sceneAt("overview/model"));
    openFile(ui.workspace, path);
    REQUIRE(QTest::qWaitFor([&] { return ui.workspace.lecture().size() == 4; }, 60'000));
    ui.settle();
    ui.press(Qt::Key_F5, Qt::ShiftModifier);
    for (int position = 0; position < 4; ++position) {
        CAPTURE(position);
        REQUIRE(ui.workspace.position() == position);
        CHECK(ui.slide().numbers.value().values == prepared[position]);
        pressInHall(ui, Qt::Key_PageDown, Qt::ControlModifier);
    }
    pressInHall(ui, Qt::Key_Escape);
    CHECK_FALSE(ui.window.isWindowModified());

    for (const char* deck : {"week.pdf", "week.pptx", "week"})
        CHECK(runAttnlab({"export", "--lecture", path, "--lang", "en", "-o", folder.filePath(deck)}).status ==
              0);
    const QString text = runProgram("pdftotext", {folder.filePath("week.pdf"), "-"}).out;
    CHECK(text.count('\f') == 4);
    for (const char* source : {"en-fr-attention", "tuned", "mine.csv", "made by hand"})
        CHECK(text.contains(source));
}

} // namespace attnlab::test::whole_week
