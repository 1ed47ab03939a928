#include "tests/ui/support/program.h"
#include "tests/ui/support/window.h"
#include "ui/exercises/homework.h"
#include "ui/exercises/notation.h"

#include <QAction>
#include <QApplication>
#include <QButtonGroup>
#include <QComboBox>
#include <QDialog>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QSpinBox>
#include <QStackedWidget>
#include <QTimer>

namespace attnlab::test {
namespace {

struct Practising {
    explicit Practising(const QString& step) : ui(sceneAt(step)) {
        ui.find<QAction>("practise")->trigger();
        dialog = ui.find<QDialog>("practice");
        REQUIRE(QTest::qWaitForWindowExposed(dialog));
    }

    QScrollArea& page() const {
        return *qobject_cast<QScrollArea*>(dialog->findChild<QStackedWidget*>()->currentWidget());
    }
    QLineEdit& cell(qsizetype step, qsizetype index) const {
        return *page().findChild<QLineEdit*>(QString("cell %1 %2").arg(step).arg(index));
    }
    void press(const QString& name) const { QTest::mouseClick(ui.find(name), Qt::LeftButton); }
    void fillIn(const exercises::Exercise& exercise) const {
        for (qsizetype step = 0; step < exercise.parts.size(); ++step) {
            const exercises::Part& part = exercise.parts[step];
            if (part.isChoice())
                page()
                    .findChild<QButtonGroup*>(QString("choices %1").arg(step))
                    ->button(part.rightChoice())
                    ->click();
            else
                for (qsizetype i = 0; i < part.answer.values.size(); ++i)
                    cell(step, i).setText(exercises::written(part.answer.values(i)));
        }
    }
    /// Those in view whose names begin so.
    QString said(const QString& name) const {
        QStringList texts;
        for (const QLabel* label : dialog->findChildren<QLabel*>())
            if (label->isVisible() && label->objectName().startsWith(name))
                texts << label->text();
        return texts.join('\n');
    }

    Window ui;
    QDialog* dialog = nullptr;
};

} // namespace

TEST_CASE("Practice shows the first step that went wrong, and keeps what was typed", "[exercises][window]") {
    const Practising student("attention/softmax");
    const exercises::Exercise softmax = exercises::makeSheets({.lesson = "attention"})[0].exercises[0];
    student.fillIn(softmax);
    const QString sum = student.cell(1, 0).text();
    student.cell(1, 0).setText("99");
    student.cell(2, 0).setText("99");
    student.cell(2, 3).setFocus();
    QTest::keyClick(&student.cell(2, 3), Qt::Key_Return);
    CHECK(student.said("verdict") == "Step (b) is the first that went wrong.");
    CHECK(student.dialog->focusWidget() == &student.cell(1, 0));
    CHECK(student.said("working").isEmpty());
    student.press("showWorking");
    CHECK(student.said("working 1").contains(sum));

    student.press("nextExercise");
    CHECK((student.said("working") + student.said("verdict")).isEmpty());
    student.press("previousExercise");
    CHECK(student.cell(1, 0).text() == "99");
    student.cell(1, 0).setText(QString(sum).replace('.', ','));
    CHECK(student.said("verdict").isEmpty());
    student.press("check");
    CHECK(student.said("verdict").startsWith("Step (c)"));
}

TEST_CASE("Every kind can be solved in the window, and fits its width", "[exercises][window]") {
    const Practising student("attention/softmax");
    student.dialog->resize(920, 820);
    student.ui.find<QComboBox>("exerciseLesson")->setCurrentIndex(0);
    student.ui.find<QDoubleSpinBox>("exerciseSeed")->setValue(202612345678);
    const exercises::Sheet sheet = exercises::makeSheets({.seed = 202612345678})[0];
    for (const exercises::Exercise& exercise : sheet.exercises) {
        INFO(exercise.kind.toStdString());
        student.fillIn(exercise);
        student.press("check");
        QApplication::processEvents();
        CHECK(student.said("verdict") == "Every step is right.");
        CHECK(student.page().horizontalScrollBar()->maximum() == 0);
        student.press("nextExercise");
    }
    CHECK(student.said("practiceProgress") == QString("%1 of %1 solved").arg(sheet.exercises.size()));
}

TEST_CASE("The window exports a sheet for each student, with the answers apart", "[exercises][window]") {
    const Scratch folder;
    const Window ui(sceneAt("encoder/norm"));
    QTimer::singleShot(0, &ui.window, [&] {
        ui.window.findChild<QSpinBox*>("students")->setValue(2);
        ui.window.findChild<QComboBox*>("exerciseFormat")->setCurrentIndex(1);
        answerFileDialog(folder.filePath("week.html"));
        ui.window.findChild<QDialog*>("exportExercises")->accept();
    });
    ui.find<QAction>("export exercises")->trigger();
    REQUIRE(QTest::qWaitFor([&] { return ui.message().contains("Saved"); }, 60000));
    CHECK(QDir(folder.path()).entryList(QDir::Files) ==
          QStringList{"week-1.html", "week-2.html", "week-answers.html"});
    CHECK(folder.read("week-2.html").contains("Count the parameters"));
    CHECK(folder.read("week-answers.html").contains("Worked answers, sheet 2"));
}

} // namespace attnlab::test
