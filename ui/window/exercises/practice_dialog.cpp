#include "ui/window/exercises/practice_dialog.h"

#include "ui/exercises/notation.h"
#include "ui/window/access/focus.h"
#include "ui/window/exercises/exercise_form.h"
#include "ui/window/exercises/sheet_chooser.h"
#include "ui/window/style.h"
#include "ui/words/i18n.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>
#include <QStackedWidget>
#include <QTimer>

namespace attnlab {

PracticeDialog::PracticeDialog(const QString& lesson, const Theme& theme, QWidget* parent)
    : QDialog(parent), theme_(theme), chooser_(new SheetChooser(lesson, this)), stack_(new QStackedWidget),
      progress_(makeLabel({}, "quiet")) {
    setObjectName("practice");
    setWindowTitle(i18n("Practice"));
    progress_->setObjectName("practiceProgress");
    auto* top = new QHBoxLayout;
    for (const auto& [text, field] : chooser_->fields()) {
        QLabel* label = makeLabel(text);
        label->setBuddy(field);
        top->addWidget(label);
        top->addWidget(field);
        top->addSpacing(8);
    }
    top->addStretch(1);
    QLabel* rules = makeLabel(exercises::instructions(), "quiet");
    rules->setWordWrap(true);

    auto* bottom = new QHBoxLayout;
    const auto addButton = [&](const char* name, const QString& text, const char* role, auto act) {
        QPushButton* button = makeButton(text, role);
        button->setObjectName(name);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, act);
        bottom->addWidget(button);
        return button;
    };
    addButton("check", i18n("Check my answer"), "primary", [this] { check(); });
    working_ = addButton("showWorking", i18n("Show the worked answer"), "",
                         [this](bool shows) { form().setShowsWorking(shows); });
    working_->setCheckable(true);
    bottom->addStretch(1);
    bottom->addWidget(progress_);
    back_ = addButton("previousExercise", i18n("Previous exercise"), "", [this] { goTo(index_ - 1); });
    next_ = addButton("nextExercise", i18n("Next exercise"), "", [this] { goTo(index_ + 1); });

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 16, 20, 16);
    column->setSpacing(12);
    column->addLayout(top);
    column->addWidget(rules);
    column->addWidget(stack_, 1);
    column->addLayout(bottom);
    resize(QSize(920, 820).boundedTo(screen()->availableSize() * 0.92));
    connect(chooser_, &SheetChooser::changed, this, &PracticeDialog::openSheet);
    openSheet();
    if (auto* first = form().findChild<QLineEdit*>())
        first->setFocus();
}

// A half-typed number is taken when its field loses the focus, which may be as the window goes.
PracticeDialog::~PracticeDialog() {
    chooser_->disconnect(this);
}

void PracticeDialog::openSheet() {
    sheet_ = exercises::makeSheets(chooser_->homework()).first();
    qDeleteAll(std::exchange(visited_, {}));
    goTo(0);
}

void PracticeDialog::goTo(qsizetype index) {
    index_ = index;
    if (!visited_.contains(index)) {
        auto* area = new QScrollArea;
        area->setFrameShape(QFrame::NoFrame);
        area->setWidgetResizable(true);
        area->setWidget(new ExerciseForm(sheet_, index, theme_));
        stack_->addWidget(area);
        visited_[index] = area;
    }
    stack_->setCurrentWidget(visited_[index]);
    working_->setChecked(form().showsWorking());
    back_->setEnabled(index > 0);
    next_->setEnabled(index + 1 < sheet_.exercises.size());
    showProgress();
}

void PracticeDialog::check() {
    QWidget* verdict = form().check();
    // Once the layout has made room for it.
    QTimer::singleShot(0, verdict,
                       [area = visited_[index_], verdict] { area->ensureWidgetVisible(verdict); });
    showProgress();
}

void PracticeDialog::showProgress() {
    const auto solved = std::ranges::count_if(findChildren<ExerciseForm*>(), &ExerciseForm::isSolved);
    progress_->setText(i18n("%1 of %2 solved", solved, sheet_.exercises.size()));
}

ExerciseForm& PracticeDialog::form() const {
    return *static_cast<ExerciseForm*>(visited_[index_]->widget());
}

void PracticeDialog::keyPressEvent(QKeyEvent* event) {
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) &&
        stack_->isAncestorOf(focusWidget()))
        check();
    else
        QDialog::keyPressEvent(event);
}

bool PracticeDialog::focusNextPrevChild(bool next) {
    orderTabsByLayout(*this);
    return QDialog::focusNextPrevChild(next);
}

} // namespace attnlab
