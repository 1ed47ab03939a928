#include "ui/window/exercises/sheet_chooser.h"

#include "ui/course/course.h"
#include "ui/words/i18n.h"

#include <QComboBox>
#include <QSpinBox>

namespace attnlab {

SheetChooser::SheetChooser(const QString& lesson, QWidget* dialog)
    : QObject(dialog), lesson_(new QComboBox(dialog)), count_(new QSpinBox(dialog)),
      seed_(new QDoubleSpinBox(dialog)) {
    lesson_->setObjectName("exerciseLesson");
    lesson_->addItem(i18n("The whole course"), "all");
    for (const Chapter& chapter : course())
        if (!exercises::kindsOf(chapter.name).isEmpty())
            lesson_->addItem(i18n(chapter.title), chapter.name);
    lesson_->setCurrentIndex(std::max(0, lesson_->findData(lesson)));
    count_->setObjectName("exerciseCount");
    count_->setRange(1, exercises::mostExercises);
    count_->setKeyboardTracking(false);
    seed_->setObjectName("exerciseSeed");
    seed_->setDecimals(0);
    seed_->setRange(0, static_cast<double>(exercises::largestSeed));
    seed_->setValue(1);
    seed_->setKeyboardTracking(false);

    const auto takeOneOfEach = [this] {
        const QSignalBlocker blocker(count_);
        constexpr int fewestOffered = 3;
        const QStringList kinds = exercises::kindsOf(lesson_->currentData().toString());
        count_->setValue(std::max(fewestOffered, static_cast<int>(kinds.size())));
        emit changed();
    };
    takeOneOfEach();
    connect(lesson_, &QComboBox::currentIndexChanged, this, takeOneOfEach);
    connect(count_, &QSpinBox::valueChanged, this, &SheetChooser::changed);
    connect(seed_, &QDoubleSpinBox::valueChanged, this, &SheetChooser::changed);
}

QList<std::pair<QString, QWidget*>> SheetChooser::fields() const {
    return {{i18n("From the lesson"), lesson_},
            {i18n("Exercises on a sheet"), count_},
            {i18n("Sheet number"), seed_}};
}

exercises::Homework SheetChooser::homework() const {
    return {.lesson = lesson_->currentData().toString(),
            .count = count_->value(),
            .seed = static_cast<qint64>(seed_->value())};
}

} // namespace attnlab
