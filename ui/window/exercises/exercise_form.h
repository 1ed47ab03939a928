#pragma once

#include "ui/exercises/marking.h"
#include "ui/figures/theme.h"

#include <QWidget>

class QButtonGroup;
class QLabel;
class QLineEdit;

namespace attnlab {

/// One exercise, with a field for every number of every step.
class ExerciseForm : public QWidget {
    Q_OBJECT

public:
    ExerciseForm(const exercises::Sheet& sheet, qsizetype index, const Theme& theme);

    /// Marks what is typed, and says so under the first step that went wrong. Returns where that is said.
    QWidget* check();
    bool isSolved() const { return solved_; }
    bool showsWorking() const { return showsWorking_; }
    void setShowsWorking(bool shows);

private:
    struct StepFields {
        QList<QLineEdit*> cells;
        QButtonGroup* choices = nullptr;
        QLabel* verdict = nullptr;
        QLabel* working = nullptr;
    };

    QLayout* makeStep(qsizetype index);
    QList<QStringList> typed() const;
    void clearVerdict();

    exercises::Exercise exercise_;
    const Theme& theme_;
    QList<StepFields> steps_;
    bool solved_ = false;
    bool showsWorking_ = false;
};

} // namespace attnlab
