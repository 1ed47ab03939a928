#include "ui/window/exercises/exercise_form.h"

#include "ui/exercises/notation.h"
#include "ui/window/style.h"

#include <QButtonGroup>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace attnlab {
namespace {

QLabel* formulaLabel(const QString& text, const char* role = "") {
    QLabel* label = makeLabel(exercises::asHtml(text), role);
    label->setTextFormat(Qt::RichText);
    return label;
}

QLabel* wrappingLabel(const QString& text, const char* role = "") {
    QLabel* label = formulaLabel(text, role);
    label->setWordWrap(true);
    return label;
}

QWidget* matrixBracket(const char* openSide) {
    auto* bracket = new QFrame;
    bracket->setFixedWidth(5);
    bracket->setStyleSheet(QString("border: 1px solid palette(text); border-%1: none").arg(openSide));
    return bracket;
}

/// A matrix in brackets, with its labels. `cells` go row by row.
QLayout* matrixLayout(const exercises::Grid& grid, const QList<QWidget*>& cells) {
    const int rows = static_cast<int>(grid.values.rows()), columns = static_cast<int>(grid.values.cols());
    auto* layout = new QGridLayout;
    layout->setSpacing(4);
    layout->setAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    for (int i = 0; i < grid.rows.size(); ++i)
        layout->addWidget(formulaLabel(grid.rows[i], "quiet"), i + 1, 0, Qt::AlignRight);
    for (int j = 0; j < grid.columns.size(); ++j)
        layout->addWidget(formulaLabel(grid.columns[j], "quiet"), 0, j + 2, Qt::AlignHCenter);
    for (int i = 0; i < cells.size(); ++i)
        layout->addWidget(cells[i], i / columns + 1, i % columns + 2,
                          grid.columns.isEmpty() ? Qt::AlignRight : Qt::AlignHCenter);
    if (cells.size() > 1) {
        layout->addWidget(matrixBracket("right"), 1, 1, rows, 1);
        layout->addWidget(matrixBracket("left"), 1, columns + 2, rows, 1);
    }
    return layout;
}

QLayout* givensLayout(const QList<exercises::Given>& givens) {
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    for (const exercises::Given& given : givens) {
        QList<QWidget*> cells;
        for (const QString& number : exercises::writtenCells(given.grid.values)) {
            cells << makeLabel(number);
            cells.last()->setContentsMargins(4, 0, 4, 0);
        }
        if (!given.name.isEmpty())
            row->addWidget(formulaLabel(given.name + " ="));
        row->addLayout(matrixLayout(given.grid, cells));
        row->addSpacing(18);
    }
    row->addStretch(1);
    return row;
}

QString workedStep(const exercises::Part& part) {
    QStringList lines;
    if (part.isChoice())
        lines << "<b>" + exercises::asHtml(part.choices[part.rightChoice()]) + "</b>";
    for (const QString& line : part.working)
        lines << exercises::asHtml(line);
    if (part.counts && part.answer.values.size() > 1)
        for (int i = 0; i < part.answer.values.rows(); ++i)
            lines << '[' + exercises::writtenCells(part.answer.values.row(i)).join(", ") + ']';
    return lines.join("<br>");
}

} // namespace

ExerciseForm::ExerciseForm(const exercises::Sheet& sheet, qsizetype index, const Theme& theme)
    : exercise_(sheet.exercises[index]), theme_(theme) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 4, 12, 4);
    column->setSpacing(14);
    QLabel* title = makeLabel(exercises::heading(sheet, index));
    title->setStyleSheet("font-size: 19px; font-weight: bold");
    column->addWidget(title);
    column->addWidget(wrappingLabel(exercise_.question));
    if (!exercise_.givens.isEmpty())
        column->addLayout(givensLayout(exercise_.givens));
    if (!exercise_.code.isEmpty()) {
        QLabel* code = makeLabel(exercise_.code.join('\n'));
        code->setStyleSheet("font-family: monospace; padding: 8px; background: palette(alternate-base)");
        column->addWidget(code);
    }
    for (qsizetype i = 0; i < exercise_.parts.size(); ++i)
        column->addLayout(makeStep(i));
    column->addStretch(1);
    clearVerdict();
    setShowsWorking(false);
}

QLayout* ExerciseForm::makeStep(qsizetype index) {
    const exercises::Part& part = exercise_.parts[index];
    StepFields& step = steps_.emplaceBack();
    auto* column = new QVBoxLayout;
    column->setSpacing(5);
    column->addWidget(wrappingLabel(exercises::letterOf(index) + ' ' + part.label));
    if (part.isChoice()) {
        step.choices = new QButtonGroup(this);
        step.choices->setObjectName(QString("choices %1").arg(index));
        auto* row = new QHBoxLayout;
        for (int i = 0; i < part.choices.size(); ++i) {
            QPushButton* button = makeButton(part.choices[i]);
            button->setCheckable(true);
            button->setAutoDefault(false);
            step.choices->addButton(button, i);
            row->addWidget(button);
        }
        row->addStretch(1);
        column->addLayout(row);
        connect(step.choices, &QButtonGroup::idToggled, this, &ExerciseForm::clearVerdict);
    } else {
        const int columns = static_cast<int>(part.answer.values.cols());
        for (int i = 0; i < part.answer.values.size(); ++i) {
            auto* field = new QLineEdit;
            field->setObjectName(QString("cell %1 %2").arg(index).arg(i));
            field->setAccessibleName(exercises::cellName(part, i / columns, i % columns));
            field->setAlignment(Qt::AlignCenter);
            field->setFixedWidth(84);
            connect(field, &QLineEdit::textChanged, this, &ExerciseForm::clearVerdict);
            step.cells << field;
        }
        column->addLayout(matrixLayout(part.answer, {step.cells.begin(), step.cells.end()}));
    }
    step.verdict = wrappingLabel({});
    step.verdict->setObjectName(QString("verdict %1").arg(index));
    step.working = wrappingLabel({}, "quiet");
    step.working->setObjectName(QString("working %1").arg(index));
    step.working->setText(workedStep(part));
    column->addWidget(step.verdict);
    column->addWidget(step.working);
    return column;
}

QList<QStringList> ExerciseForm::typed() const {
    QList<QStringList> texts;
    for (const StepFields& step : steps_) {
        QStringList& cells = texts.emplaceBack();
        if (step.choices && step.choices->checkedId() >= 0)
            cells << QString::number(step.choices->checkedId());
        for (const QLineEdit* field : step.cells)
            cells << field->text();
    }
    return texts;
}

QWidget* ExerciseForm::check() {
    using enum exercises::Verdict::Outcome;
    clearVerdict();
    const exercises::Verdict verdict = exercises::mark(exercise_, typed());
    solved_ = verdict.outcome == Right;
    const bool faulty = verdict.outcome == Wrong || verdict.outcome == Unreadable;
    const QColor colour = faulty ? theme_.positive : theme_.weight;
    const QString wash = "background: " + theme_.tint(colour, 0.14).name();
    const StepFields& step = steps_[verdict.part];
    const QString message =
        (exercises::messageFor(verdict.outcome, verdict.part) + ' ' + verdict.hint).trimmed();
    step.verdict->setText(exercises::asHtml(message));
    step.verdict->setStyleSheet("border-radius: 8px; padding: 6px 10px; " + wash);
    step.verdict->show();
    if (step.choices || solved_)
        return step.verdict;
    if (faulty)
        for (const qsizetype cell : verdict.cells)
            step.cells[cell]->setStyleSheet("border: 2px solid " + colour.name() + "; padding: 4px 7px; " +
                                            wash);
    // A screen reader hears the verdict with the field that takes the focus.
    QLineEdit* first = step.cells[verdict.cells.first()];
    first->setAccessibleDescription(exercises::asPlainText(message));
    first->setFocus();
    return step.verdict;
}

void ExerciseForm::clearVerdict() {
    solved_ = false;
    for (const StepFields& step : steps_) {
        step.verdict->hide();
        for (QLineEdit* field : step.cells) {
            field->setStyleSheet({});
            field->setAccessibleDescription({});
        }
    }
}

void ExerciseForm::setShowsWorking(bool shows) {
    showsWorking_ = shows;
    for (const StepFields& step : steps_)
        step.working->setVisible(shows);
}

} // namespace attnlab
