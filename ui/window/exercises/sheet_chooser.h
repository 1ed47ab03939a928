#pragma once

#include "ui/exercises/homework.h"

#include <QObject>

class QComboBox;
class QDoubleSpinBox;
class QSpinBox;
class QWidget;

namespace attnlab {

/// The three fields that name a sheet, for a dialog to lay out.
class SheetChooser : public QObject {
    Q_OBJECT

public:
    /// Starts on `lesson`, or on the whole course if that has no exercises.
    SheetChooser(const QString& lesson, QWidget* dialog);

    /// Each with its label.
    QList<std::pair<QString, QWidget*>> fields() const;
    exercises::Homework homework() const;

signals:
    void changed();

private:
    QComboBox* lesson_;
    QSpinBox* count_;
    QDoubleSpinBox* seed_; ///< A student's number may not fit an int.
};

} // namespace attnlab
