#include "ui/window/lecture/lecture_panel.h"

#include "ui/course/own_words.h"
#include "ui/lessons/common/stand_in.h"
#include "ui/window/lecture/lecture_menus.h"
#include "ui/window/lecture/slide_fields.h"
#include "ui/window/lecture/slide_list.h"
#include "ui/window/saved_figure.h"
#include "ui/window/style.h"

#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QShortcut>

namespace attnlab {
namespace {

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
    : workspace_(workspace), shown_(workspace.lecture()),
      lectureTitle_(labelledEditor<QLineEdit>("lectureTitle", i18n("The lecture’s title"))),
      list_(new SlideList(workspace.theme(), 104, SlideList::Labels::Beside)), advice_(makeAdvice()),
      fields_(new SlideFields(std::bind_front(&LecturePanel::editSelected, this))) {
    setObjectName("lecturePanel");
    setFixedWidth(270);
    list_->setObjectName("slides");
    list_->setDragDropMode(QAbstractItemView::InternalMove);
    list_->setContextMenuPolicy(Qt::CustomContextMenu);
    needSelection_ = {fields_};
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(10, 12, 10, 12);
    rows->addWidget(lectureTitle_);
    rows->addWidget(list_, 7);
    rows->addWidget(advice_, 7);
    rows->addWidget(fields_, 1);
    rows->addLayout(makeButtons());

    connect(lectureTitle_, &QLineEdit::textEdited, this, [this](const QString& title) {
        Lecture lecture = workspace_.lecture();
        lecture.title = title;
        workspace_.editLecture(lecture, workspace_.position(), "lecture title");
    });
    connect(list_, &QWidget::customContextMenuRequested, this, &LecturePanel::showMenuAt);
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
    connect(&workspace, &Workspace::lectureChanged, this, [this] {
        // Outside the lecture too, a figure that is one of its slides has the lecturer's words.
        const Scene& scene = workspace_.scene();
        if (!workspace_.position() &&
            (slideWordedOn(scene, workspace_.lecture()) || slideWordedOn(scene, shown_)))
            workspace_.rebuild();
        shown_ = workspace_.lecture();
    });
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
        button->setStyleSheet("padding: 6px 4px");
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
    add("presentLecture", "▶ " + i18n("From the start"), i18n("Present the lecture from its start"), 1, 2, 2,
        [this] { emit presentRequested(); });
    add("addOwnSlide", "+ " + i18n("Own slide"), i18n("Add a slide of your own"), 1, 0, 2,
        [this] { addOwnSlide(); });
    needSelection_.removeLast();
    grid->setSpacing(4);
    return grid;
}

void LecturePanel::showMenuAt(QPoint point) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const int row = list_->indexAt(point).row(); row >= 0)
        workspace_.showLectureSlide(row);
    fillSlideMenu(*menu, *this, workspace_);
    menu->popup(list_->viewport()->mapToGlobal(point));
}

void LecturePanel::editSelected(const QString& gesture, bool visible,
                                const std::function<void(LectureSlide&)>& edit) {
    const int row = list_->currentRow();
    if (row < 0)
        return;
    Lecture lecture = workspace_.lecture();
    edit(lecture.slides[row]);
    // The words are seen as they are typed. On a figure that was just added, Next can still follow the
    // course.
    const bool inView = workspace_.position() || slideWordedOn(workspace_.scene(), lecture) == row ||
                        slideWordedOn(workspace_.scene(), workspace_.lecture()) == row;
    if (visible && !inView)
        workspace_.showLectureSlide(row);
    workspace_.editLecture(lecture, workspace_.position(), gesture);
}

bool LecturePanel::hasRoom() {
    if (workspace_.lecture().size() >= maxLectureSlides)
        emit workspace_.failed(i18n("A lecture holds at most %1 slides.", maxLectureSlides));
    return workspace_.lecture().size() < maxLectureSlides;
}

void LecturePanel::insertAndShow(const LectureSlide& slide) {
    Lecture lecture = workspace_.lecture();
    const int row = selection() < 0 ? lecture.size() : selection() + 1;
    lecture.slides.insert(row, slide);
    workspace_.editLecture(lecture, placeOfSlide(lecture, row, workspace_.scene()));
}

void LecturePanel::addOwnSlide() {
    if (!hasRoom() || !workspace_.keepDraft())
        return;
    const Lecture& lecture = workspace_.lecture();
    const QString title = lecture.slides.isEmpty() ? lecture.title.simplified() : QString();
    insertAndShow(LectureSlide(ownScene(
        {.pair = workspace_.scene().pair, .model = workspace_.scene().model, .text = workspace_.scene().text},
        "# " + title)));
    if (auto* text = window()->findChild<QWidget*>("ownMarkdown"))
        text->setFocus();
}

void LecturePanel::duplicateSlide() {
    if (selection() >= 0 && hasRoom() && workspace_.keepDraft())
        insertAndShow(workspace_.lecture().slides[selection()]);
}

void LecturePanel::addSlide() {
    if (!hasRoom())
        return;
    Lecture lecture = workspace_.lecture();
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
    requireLiveFigure(workspace_);
    Scene scene = workspace_.scene();
    const SlidePtr slide = workspace_.slide();
    if (slide)
        lessons::keepStandIn(*slide, scene);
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
    showInField(*lectureTitle_, lecture.title);
    list_->showLecture(lecture);
    list_->setVisible(lecture.size() > 0);
    advice_->setVisible(lecture.size() == 0);
    select(
        workspace_.position().value_or(list_->currentRow() < 0 ? lecture.size() - 1 : list_->currentRow()));
}

void LecturePanel::showSelected() {
    fields_->showSlide(workspace_.lecture().slides.value(list_->currentRow(), LectureSlide(QJsonValue())));
    list_->markChanged(workspace_.draft() ? workspace_.position() : std::nullopt);
    for (QWidget* widget : needSelection_)
        widget->setEnabled(list_->currentRow() >= 0);
}

} // namespace attnlab
