#include "ui/window/exercises/exercise_actions.h"

#include "ui/exercises/export_homework.h"
#include "ui/window/exercises/practice_dialog.h"
#include "ui/window/exercises/sheet_chooser.h"
#include "ui/window/export/save_dialog.h"
#include "ui/window/style.h"
#include "ui/window/workspace.h"
#include "ui/words/i18n.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QMenu>
#include <QMessageBox>
#include <QSpinBox>

namespace attnlab {
namespace {

struct SheetOrder {
    exercises::Homework homework;
    QString format;
    bool answersApart = false;
};

QString accountOf(const SheetOrder& order) {
    const exercises::Homework& homework = order.homework;
    if (homework.students == 1)
        return i18n("The same sheet number always gives the same exercises.");
    const qint64 last = homework.seed + homework.students - 1;
    if (order.format == "html")
        return i18n("Sheets %1 to %2, each in a file of its own.", homework.seed, last);
    if (order.format == "xml")
        return i18n("Sheets %1 to %2, with a category for each exercise. Add a random question from each to "
                    "your quiz.",
                    homework.seed, last);
    return i18n("Sheets %1 to %2, in one file.", homework.seed, last);
}

std::optional<SheetOrder> askWhichSheets(QWidget& window, const QString& lesson) {
    QDialog dialog(&window);
    dialog.setObjectName("exportExercises");
    dialog.setWindowTitle(i18n("Export exercises"));
    auto* chooser = new SheetChooser(lesson, &dialog);
    auto* students = new QSpinBox;
    students->setObjectName("students");
    students->setMinimum(1);
    auto* format = new QComboBox;
    format->setObjectName("exerciseFormat");
    format->addItem(i18n("PDF, to print"), "pdf");
    format->addItem(i18n("Web page that checks the answers"), "html");
    format->addItem("Moodle XML", "xml");
    format->addItem("JSON", "json");
    auto* answers = new QCheckBox(i18n("Worked answers in a second file"));
    answers->setChecked(true);
    QLabel* account = makeLabel({}, "quiet");
    account->setWordWrap(true);
    account->setAlignment(Qt::AlignTop);
    account->setMinimumHeight(2 * account->fontMetrics().lineSpacing());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);

    auto* form = new QFormLayout(&dialog);
    form->setContentsMargins(20, 20, 20, 16);
    form->setSpacing(12);
    for (const auto& [label, field] : chooser->fields())
        form->addRow(label, field);
    form->addRow(i18n("Students, each with their own sheet"), students);
    form->addRow(i18n("Format"), format);
    form->addRow(QString(), answers);
    form->addRow(account);
    form->addRow(buttons);

    const auto order = [&] {
        SheetOrder chosen{chooser->homework(), format->currentData().toString(),
                          answers->isEnabled() && answers->isChecked()};
        chosen.homework.students = students->value();
        return chosen;
    };
    const auto follow = [&] {
        students->setMaximum(
            std::min(exercises::mostStudents, exercises::mostExercises / *chooser->homework().count));
        answers->setEnabled(order().format == "pdf" ||
                            order().format == "html"); // The others hold them anyway.
        account->setText(accountOf(order()));
    };
    // Its connections end before what they use, since a field that loses the focus may still signal.
    const QObject whileOpen;
    QObject::connect(chooser, &SheetChooser::changed, &whileOpen, follow);
    QObject::connect(students, &QSpinBox::valueChanged, &whileOpen, follow);
    QObject::connect(format, &QComboBox::currentIndexChanged, &whileOpen, follow);
    follow();
    return dialog.exec() == QDialog::Accepted ? std::optional(order()) : std::nullopt;
}

/// The save dialog has asked only about the name that was typed into it.
bool mayReplaceOthers(QWidget& window, const QStringList& paths, const QString& typed) {
    QStringList existing;
    for (const QString& path : paths)
        if (path != typed && QFileInfo::exists(path))
            existing << QFileInfo(path).fileName();
    if (existing.isEmpty())
        return true;
    QMessageBox question(
        QMessageBox::Warning, i18n("Export exercises"),
        existing.size() == 1
            ? i18n("%1 already exists. Replace it?", existing[0])
            : i18n("%1 of the files already exist, such as %2. Replace them?", existing.size(), existing[0]),
        QMessageBox::Yes | QMessageBox::No, &window);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::No);
    return question.exec() == QMessageBox::Yes;
}

void askToExportSheets(QWidget& window, Workspace& workspace) {
    const std::optional<SheetOrder> order = askWhichSheets(window, workspace.scene().chapter());
    if (!order)
        return;
    const QString path = askWhereToSave(&window, "exercises-" + order->homework.lesson, order->format);
    if (path.isEmpty())
        return;
    const QString answers =
        order->answersApart ? QString(path).insert(path.lastIndexOf('.'), "-answers") : QString();
    const QStringList sheets = exercises::sheetPaths(order->homework, path);
    if (!mayReplaceOthers(window, sheets + QStringList(answers), path))
        return;
    workspace.runInBackground([homework = order->homework, path, answers, sheets] {
        exercises::exportHomework(homework, path, answers);
        const QString last = sheets.size() > 1 ? " … " + QFileInfo(sheets.last()).fileName() : QString();
        return savedMessage(sheets.first()) + last +
               (answers.isEmpty() ? QString() : '\n' + savedMessage(answers));
    });
}

} // namespace

void fillExercisesMenu(QMenu& menu, QWidget& window, Workspace& workspace) {
    menu.addAction(i18n("Practise…"), &window,
                   [&] {
                       auto* dialog =
                           new PracticeDialog(workspace.scene().chapter(), workspace.theme(), &window);
                       dialog->setAttribute(Qt::WA_DeleteOnClose);
                       dialog->open();
                   })
        ->setObjectName("practise");
    menu.addAction(i18n("Export exercises…"), &window, [&] { askToExportSheets(window, workspace); })
        ->setObjectName("export exercises");
}

} // namespace attnlab
