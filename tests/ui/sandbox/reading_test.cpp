#include "tests/ui/support/program.h"
#include "tests/ui/support/window.h"
#include "ui/figures/faults.h"
#include "ui/library/imports.h"
#include "ui/sandbox/matrices.h"
#include "ui/window/import/file_reader.h"
#include "ui/window/import/open_file.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSignalSpy>
#include <QTableWidget>

using namespace attnlab;
using namespace attnlab::test;

namespace {

void waitUntil(const std::function<bool()>& condition) {
    REQUIRE(QTest::qWaitFor(condition, 60'000));
}

void awaitCause(const Window& ui, const QString& words) {
    waitUntil([&] {
        const auto* cause = ui.window.findChild<QLabel*>("cause");
        return cause && cause->text().contains(words);
    });
    CHECK(!ui.find<QPushButton>("open")->isEnabled());
}

void chooseReading(const Window& ui, const QString& box, const QString& words) {
    auto* choices = ui.find<QComboBox>(box);
    choices->setCurrentIndex(choices->findText(words, Qt::MatchContains));
}

void confirmReading(const Window& ui) {
    waitUntil([&] { return ui.find<QPushButton>("open")->isEnabled(); });
    ui.find<QPushButton>("open")->click();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

} // namespace

TEST_CASE("The window asks how to read a table, and lets the answer be changed", "[reading][window]") {
    Window ui(sceneAt("attention/states"));
    const Scratch folder;
    const auto shows = [&](int rows) {
        return !importName(ui.slide().scene).isEmpty() && ui.slide().numbers->rows() == rows;
    };
    openFile(ui.workspace, folder.write("a.csv", "\xB1\xEA\xCC\xE2\n0,1,2\n5,8,3\n3,9,4\n4,6,6\n"));
    awaitCause(ui, "encoding");
    chooseReading(ui, "encoding", "GBK");
    awaitCause(ui, "Line 2");
    const auto* lines = ui.find<QTableWidget>("lines");
    CHECK(lines->item(0, 0)->text() == "标题");
    CHECK(lines->item(0, 0)->font().strikeOut());
    CHECK(!lines->item(1, 0)->font().bold());
    chooseReading(ui, "header", "Holds labels");
    waitUntil([&] { return lines->item(1, 0)->font().bold(); });
    confirmReading(ui);
    waitUntil([&] { return shows(3); });

    auto* again = ui.find<QAction>("read again");
    emit qobject_cast<QMenu*>(again->parent())->aboutToShow();
    again->trigger();
    chooseReading(ui, "header", "no labels");
    confirmReading(ui);
    waitUntil([&] { return shows(4); });

    FileReader::of(ui.workspace)
        .read({folder.write("t.txt", "il\na\ncr\xE9\xE9\n"), ReadingDialog::Content::Tokens});
    awaitCause(ui, "Line 3");
    chooseReading(ui, "encoding", "1252");
    confirmReading(ui);
    waitUntil([&] { return ui.slide().numbers->columnLabels.last() == "créé"; });
}

TEST_CASE("A lecture is known by its content", "[reading][window]") {
    Workspace workspace(sceneAt("attention/states"));
    const Scratch folder;
    QFile::copy("tests/ui/lectures/fixtures/version-1.attnlab", folder.filePath("Week 6.1"));
    const QSignalSpy chosen(&workspace, &Workspace::lectureFileChosen);
    openFile(workspace, folder.write("Week 6.2", "0.5,0.5"));
    CHECK(chosen.isEmpty());
    openFile(workspace, folder.filePath("Week 6.1"));
    CHECK(chosen.size() == 1);
}

TEST_CASE("A Sandbox cell reads a fraction, and keeps its number after a bad entry", "[reading][window]") {
    const Window ui(sceneAt(sandbox::stepId));
    auto* table = ui.find<QTableWidget>("X");
    const auto enter = [&](const std::string& text, Qt::Key end) {
        table->setFocus();
        table->setCurrentCell(0, 1);
        for (const char c : text)
            ui.press(static_cast<Qt::Key>(c));
        ui.press(end);
        QCoreApplication::processEvents();
        return sandbox::inputOf(ui.scene()).X(0, 1);
    };
    CHECK(enter("1/3", Qt::Key_Return) == 1.0 / 3);
    CHECK(enter("7/0", Qt::Key_Return) == 1.0 / 3);
    waitUntil([&] { return ui.message().contains("7/0"); });
    CHECK(enter("7", Qt::Key_Escape) == 1.0 / 3);
    CHECK(parseNumber("−½") == -0.5);
    for (const char* bad : {"1½", "1/2/3", "1/", "1/inf"})
        CHECK_THROWS_AS(parseNumber(bad), Error);

    table->setFocus();
    table->setCurrentCell(0, 0);
    QGuiApplication::clipboard()->setText("tensor([[0.1, 1],\n [2, 3]], grad_fn=<AddBackward0>)");
    ui.press(Qt::Key_V, Qt::ControlModifier);
    CHECK(sandbox::inputOf(ui.scene()).X == PreciseMatrix{{0.1, 1}, {2, 3}});
}

TEST_CASE("What is half typed in the Sandbox never reaches the next slide", "[reading][window]") {
    Scene other = sceneAt(sandbox::stepId);
    sandbox::change([](AttendInput& input) { input.X(0, 0) = 42; })(other);
    const Scene next = GENERATE_COPY(sceneAt("attention/query"), other);
    const QString field = GENERATE("X", "tokens");
    const Qt::Key lastKey = GENERATE(Qt::Key_Escape, Qt::Key_Return);
    Window ui(sceneAt(sandbox::stepId));
    ui.workspace.openLecture({.slides = {LectureSlide(sceneAt(sandbox::stepId)), LectureSlide(next)}});
    ui.settle();
    ui.find<QTableWidget>("X")->setCurrentCell(0, 0);
    ui.find(field)->setFocus();
    ui.press(Qt::Key_7);
    REQUIRE(qobject_cast<QLineEdit*>(QApplication::focusWidget())->isModified());

    ui.workspace.showLectureSlide(1);
    ui.settle();
    if (next.step == sandbox::stepId)
        ui.press(lastKey);
    QCoreApplication::processEvents();
    CHECK(ui.workspace.position() == 1);
    CHECK((ui.scene() == next));
}

TEST_CASE("The Sandbox's stages stay level with the labels that they share", "[reading][layout]") {
    AttendInput input = parseAttendInput(sandbox::presets()[0].json);
    setLength(input, sandbox::Queries, 4);
    input.tokens = {"I", "love", "deep", GENERATE("learning", "internationalisation")};
    Scene scene = sceneAt(sandbox::stepId);
    sandbox::open(input)(scene);
    const Slide slide = buildSlide(scene);
    CHECK(layoutFaults(slide.figure).value(0) == "");
    QList<QRectF> stages;
    for (const CellGrid& grid : slide.figure.grids)
        if (isQueryByKey(grid.origin.site.stage))
            stages << (grid.cell(0, 0) | grid.cell(3, 3));
    REQUIRE(stages.size() == 3);
    for (const QRectF& stage : stages) {
        CHECK(stage.top() == Approx(stages[0].top()));
        CHECK(stage.height() == Approx(stages[0].height()));
    }
}
