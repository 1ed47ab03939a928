#include "tests/ui/support/program.h"
#include "tests/ui/support/window.h"
#include "ui/export/picture.h"
#include "ui/window/export/export_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>
#include <QSignalSpy>

namespace attnlab::test {

TEST_CASE("An SVG's font weights are whole hundreds, and its title is bold", "[export]") {
    const Slide slide = buildSlide(sceneAt("attention/softmax"));
    const QString svg = toSvg(slide.figure, slide.title, {.outlineText = false});
    QSet<QString> weights;
    for (const auto& found : QRegularExpression(R"-(font-weight="(\w+)")-").globalMatch(svg))
        weights << found.captured(1);
    CHECK(weights == QSet<QString>{"400", "700"});
}

TEST_CASE("The export dialog leaves out footer and notices, and opens as it was last used",
          "[export][window]") {
    QSettings().remove("export");
    Window ui(sceneAt("explore/heatmap", "我喜欢吃洋葱。", "en-fr"));
    const Scratch folder;
    const auto savedFrom = [&](const ExportDialog& dialog, const QString& name) {
        QSignalSpy done(&ui.workspace, &Workspace::informed);
        answerFileDialog(folder.filePath(name));
        dialog.findChild<QPushButton*>("save")->click();
        REQUIRE((done.size() == 1 || done.wait(60'000)));
        return QString(folder.read(name + ".svg"));
    };
    const ExportDialog first(ui.workspace, &ui.window);
    first.findChild<QComboBox*>("format")->setCurrentText("SVG");
    QTest::keyClick(first.findChild<QComboBox*>("preset"), Qt::Key_Down);
    first.findChild<QDoubleSpinBox*>("width")->setValue(88.5);
    first.findChild<QCheckBox*>("outline")->click();
    const QString whole = savedFrom(first, "whole");
    CHECK((whole.contains("looks Chinese") && whole.contains("Trained model")));

    const ExportDialog second(ui.workspace, &ui.window);
    CHECK((savedFrom(second, "again") == whole));
    second.findChild<QCheckBox*>("withFooter")->click();
    second.findChild<QCheckBox*>("withNotices")->click();
    const QString bare = savedFrom(second, "bare");
    CHECK(bare.contains(R"(width="88.5mm")"));
    CHECK((!bare.contains("looks Chinese") && !bare.contains("Trained model")));
    QSettings().remove("export");
}

} // namespace attnlab::test
