#pragma once

#include "ui/exercises/exercise.h"
#include "ui/figures/theme.h"

#include <QDialog>
#include <QMap>

class QLabel;
class QPushButton;
class QScrollArea;
class QStackedWidget;

namespace attnlab {

class ExerciseForm;
class SheetChooser;

/// A student works through a sheet, an exercise at a time.
class PracticeDialog : public QDialog {
public:
    PracticeDialog(const QString& lesson, const Theme& theme, QWidget* parent);
    ~PracticeDialog() override;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    bool focusNextPrevChild(bool next) override;

private:
    void openSheet();
    void goTo(qsizetype index);
    void check();
    void showProgress();
    ExerciseForm& form() const;

    const Theme& theme_;
    SheetChooser* chooser_;
    QStackedWidget* stack_;
    QLabel* progress_;
    QPushButton* back_;
    QPushButton* next_;
    QPushButton* working_;
    exercises::Sheet sheet_;
    QMap<qsizetype, QScrollArea*> visited_; ///< They keep what was typed.
    qsizetype index_ = 0;
};

} // namespace attnlab
