#include "ui/window/lecture/lecture_panel.h"

#include "ui/window/lecture/slide_list.h"
#include "ui/window/style.h"

#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QShortcut>

namespace attnlab {
namespace {

template <class Editor>
Editor* labelledEditor(const char* name, const QString& label) {
    auto* editor = new Editor;
    editor->setObjectName(name);
    editor->setAccessibleName(label);
    editor->setPlaceholderText(label);
    return editor;
}

QLabel* makeAdvice() {
    QLabel* advice =
        makeLabel(i18n("Set up any step or view as you want to show it, then add it here. The Lecture "
                       "menu can also start from the course, or from an example."),
                  "quiet");
    advice->setWordWrap(true);
    advice->setAlignment(Qt::AlignCenter);
    return advice;
}

} // namespace

LecturePanel::LecturePanel(Workspace& workspace)
    : workspace_(workspace),
      lectureTitle_(labelledEditor<QLineEdit>("lectureTitle", i18n("The lecture’s title"))),
      list_(new SlideList(workspace.theme(), 216)), advice_(makeAdvice()),
      title_(labelledEditor<QLineEdit>("slideTitle", i18n("Your own title for this slide"))),
      notes_(labelledEditor<QPlainTextEdit>("slideNotes", i18n("Your notes for this slide"))) {
    setObjectName("lecturePanel");
    setFixedWidth(270);
    list_->setObjectName("slides");
    list_->setDragDropMode(QAbstractItemView::InternalMove);
    notes_->setTabChangesFocus(true);
    notes_->setMaximumHeight(140);
    notes_->setMinimumHeight(54);
    notes_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    needSelection_ = {title_, notes_};
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(10, 12, 10, 12);
    rows->addWidget(lectureTitle_);
    rows->addWidget(list_, 4);
    rows->addWidget(advice_, 4);
    rows->addWidget(title_);
    rows->addWidget(notes_, 1);
    rows->addLayout(makeButtons());

    connectEditors();
    const auto open = [this] {
        if (list_->currentRow() >= 0)
            workspace_.showLectureSlide(list_->currentRow());
        select(workspace_.position().value_or(list_->currentRow()));
    };
    connect(list_, &QListWidget::currentRowChanged, this, open);
    connect(list_, &QListWidget::itemClicked, this, open);
    connect(list_->model(), &QAbstractItemModel::rowsMoved, this,
            [this](const QModelIndex&, int from, int, const QModelIndex&, int before) {
                moveSlide(from, before > from ? before - 1 : before);
            });
    // Not QKeySequence::Delete, which is Ctrl+D too.
    new QShortcut(Qt::Key_Delete, list_, this, &LecturePanel::deleteSlide, Qt::WidgetShortcut);
    connect(&workspace, &Workspace::lectureChanged, this, &LecturePanel::showLecture);
    connect(&workspace, &Workspace::draftChanged, this, &LecturePanel::showSelected);
    connect(&workspace, &Workspace::sceneChanged, this,
            [this] { select(workspace_.position().value_or(list_->currentRow())); });
    showLecture();
}

QLayout* LecturePanel::makeButtons() {
    auto* grid = new QGridLayout;
    const auto add = [&](const char* name, const QString& text, const QString& tip, int row, int column,
                         int span, const std::function<void()>& act) {
        QPushButton* button = makeButton(text);
        button->setObjectName(name);
        button->setToolTip(tip);
        button->setAccessibleName(tip);
        connect(button, &QPushButton::clicked, this, act);
        grid->addWidget(button, row, column, 1, span);
        needSelection_ << button;
    };
    add("slideUp", "↑", i18n("Move the slide up"), 0, 0, 1, [this] { moveSlideBy(-1); });
    add("slideDown", "↓", i18n("Move the slide down"), 0, 1, 1, [this] { moveSlideBy(1); });
    add("replaceSlide", i18n("Update"), i18n("Update the slide to what is shown"), 0, 2, 1,
        [this] { replaceSlide(); });
    add("deleteSlide", i18n("Delete"), i18n("Delete the slide"), 0, 3, 1, [this] { deleteSlide(); });
    add("presentLecture", i18n("Present from the start"), i18n("Present the lecture from its start"), 1, 0, 4,
        [this] { emit presentRequested(); });
    grid->setSpacing(4);
    return grid;
}

void LecturePanel::connectEditors() {
    connect(lectureTitle_, &QLineEdit::textEdited, this, [this](const QString& title) {
        Lecture lecture = workspace_.lecture();
        lecture.title = title;
        workspace_.editLecture(lecture, workspace_.position(), "lecture title");
    });
    connect(title_, &QLineEdit::textEdited, this, [this](const QString& title) {
        editSelected("slide title", [&](LectureSlide& slide) { slide.setTitle(title); });
    });
    connect(notes_, &QPlainTextEdit::textChanged, this, [this] {
        editSelected("slide notes", [this](LectureSlide& slide) { slide.setNotes(notes_->toPlainText()); });
    });
}

void LecturePanel::editSelected(const QString& gesture, const std::function<void(LectureSlide&)>& edit) {
    if (list_->currentRow() < 0)
        return;
    Lecture lecture = workspace_.lecture();
    edit(lecture.slides[list_->currentRow()]);
    workspace_.editLecture(lecture, workspace_.position(), gesture);
}

void LecturePanel::addSlide() {
    Lecture lecture = workspace_.lecture();
    if (lecture.size() >= maxLectureSlides)
        return emit workspace_.failed(i18n("A lecture holds at most %1 slides.", maxLectureSlides));
    const int row = list_->currentRow() < 0 ? lecture.size() : list_->currentRow() + 1;
    if (!workspace_.attempt([&] { lecture.slides.insert(row, LectureSlide(sceneToStore())); }))
        return;
    // Whoever picks slides from the course wants Next to stay in the course.
    workspace_.editLecture(
        lecture, SlidePlace{workspace_.scene(), workspace_.position() ? std::optional(row) : std::nullopt});
    select(row);
}

void LecturePanel::replaceSlide() {
    Lecture lecture = workspace_.lecture();
    if (selection() >= 0 && workspace_.attempt([&] { lecture.slides[selection()].setScene(sceneToStore()); }))
        workspace_.editLecture(lecture, SlidePlace{workspace_.scene(), workspace_.position()});
}

/// A lesson's build-up starts at its beginning, unless its slider was moved.
Scene LecturePanel::sceneToStore() const {
    Scene scene = workspace_.scene();
    const SlidePtr slide = workspace_.slide();
    const bool mayBuildUp = !slide || slide->scene.step != scene.step || slide->walkedSlider() != nullptr;
    if (mayBuildUp && Workspace::placeOf(scene.step) == "lessons")
        scene.controls[enteredByNext] = true;
    return scene;
}

int LecturePanel::selection() const {
    return list_->currentRow();
}

void LecturePanel::deleteSlide() {
    const int row = list_->currentRow();
    if (row < 0)
        return;
    Lecture lecture = workspace_.lecture();
    lecture.slides.removeAt(row);
    const int neighbour = std::min(row, lecture.size() - 1);
    if (workspace_.position() && neighbour >= 0)
        workspace_.editLecture(lecture, placeOfSlide(lecture, neighbour, workspace_.scene()));
    else
        workspace_.editLecture(lecture, std::nullopt);
    select(neighbour);
}

void LecturePanel::moveSlideBy(int rows) {
    if (list_->currentRow() >= 0)
        moveSlide(list_->currentRow(), std::clamp(list_->currentRow() + rows, 0, list_->count() - 1));
}

void LecturePanel::moveSlide(int from, int to) {
    Lecture lecture = workspace_.lecture();
    lecture.slides.move(from, to);
    workspace_.editLecture(lecture, workspace_.position() ? std::optional(to) : std::nullopt);
    select(to);
}

void LecturePanel::select(int row) {
    if (row != list_->currentRow()) {
        const QSignalBlocker quiet(list_);
        list_->setCurrentRow(row);
    }
    showSelected();
}

void LecturePanel::showLecture() {
    const Lecture& lecture = workspace_.lecture();
    if (lectureTitle_->text() != lecture.title) {
        lectureTitle_->setText(lecture.title);
        lectureTitle_->setCursorPosition(0);
    }
    list_->showLecture(lecture);
    list_->setVisible(lecture.size() > 0);
    advice_->setVisible(lecture.size() == 0);
    select(
        workspace_.position().value_or(list_->currentRow() < 0 ? lecture.size() - 1 : list_->currentRow()));
}

void LecturePanel::showSelected() {
    const LectureSlide slide =
        workspace_.lecture().slides.value(list_->currentRow(), LectureSlide(QJsonValue()));
    if (title_->text() != slide.title()) {
        title_->setText(slide.title());
        title_->setCursorPosition(0);
    }
    if (notes_->toPlainText() != slide.notes()) {
        const QSignalBlocker quiet(notes_);
        notes_->setPlainText(slide.notes());
    }
    list_->markChanged(workspace_.draft() ? workspace_.position() : std::nullopt);
    for (QWidget* widget : needSelection_)
        widget->setEnabled(list_->currentRow() >= 0);
}

} // namespace attnlab
