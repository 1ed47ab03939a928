#include "ui/window/main_window.h"

#include "ui/window/access/focus.h"
#include "ui/window/ahead/look_ahead.h"
#include "ui/window/banner.h"
#include "ui/window/control_bar.h"
#include "ui/window/figure/figure_view.h"
#include "ui/window/figure/inspector_panel.h"
#include "ui/window/help/manual.h"
#include "ui/window/help/welcome.h"
#include "ui/window/import/open_file.h"
#include "ui/window/layouts.h"
#include "ui/window/lecture/lecture_menus.h"
#include "ui/window/lecture/lecture_panel.h"
#include "ui/window/lecture/own_slide_editor.h"
#include "ui/window/menus.h"
#include "ui/window/models/model_chooser.h"
#include "ui/window/places.h"
#include "ui/window/present/presentation.h"
#include "ui/window/ranking/texts_button.h"
#include "ui/window/sentence_field.h"
#include "ui/window/step_keys.h"
#include "ui/window/style.h"
#include "ui/window/top_bar.h"
#include "ui/window/train/training_keeper.h"
#include "ui/words/resources.h"

#include <QApplication>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLibraryInfo>
#include <QMenuBar>
#include <QScreen>
#include <QTextBrowser>

namespace attnlab {

MainWindow::MainWindow(Workspace& workspace) : workspace_(workspace), document_(workspace, *this) {
    setWindowTitle("Attention Lab");
    setWindowIcon(QIcon(resourcePath("icons/attnlab.svg")));
    new LookAhead(workspace, this);
    buildInterface();
    qApp->installEventFilter(this);
    acceptDroppedFiles(*this, workspace);
    const QMargins roomForFrame(2, 36, 2, 4);
    resize(QSize(1560, 920).boundedTo(screen()->availableSize().shrunkBy(roomForFrame)));
    // Queued, because the action that asks for the change is among what is replaced.
    connect(&workspace, &Workspace::appearanceChanged, this, &MainWindow::buildInterface,
            Qt::QueuedConnection);
    connect(&workspace, &Workspace::slideChanged, this, &MainWindow::showNotes);
    connect(&workspace, &Workspace::sceneChanged, this, [this] { setResumeOffered(false); });
    connect(
        &workspace, &Workspace::modelFolderChosen, this,
        [this](const QString& folder) { openPretrainedModel(workspace_, this, folder); },
        Qt::QueuedConnection);
    connect(&document_, &LectureDocument::opened, this, [this] {
        setLectureShown(true);
        setWelcomeShown(false);
    });
}

MainWindow::~MainWindow() = default;

void MainWindow::buildInterface() {
    QCoreApplication::removeTranslator(&qtTranslator_);
    if (language() == Language::Chinese &&
        qtTranslator_.load("qtbase_zh_CN", QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
        QCoreApplication::installTranslator(&qtTranslator_);
    const int selection = lecturePanel_ ? lecturePanel_->selection() : -1;
    lecturePanel_ = nullptr;
    delete takeCentralWidget();
    delete menuWidget();
    applyStyle(workspace_.theme());

    const Menus menus = makeMenus(*this, workspace_);
    setMenuBar(menus.bar);
    auto* central = new QWidget;
    auto* rows = tightLayout<QVBoxLayout>(central);
    auto* columns = tightLayout<QHBoxLayout>();
    sentence_ = new SentenceField(workspace_);
    connect(sentence_, &QLineEdit::returnPressed, this, [this] { figure_->setFocus(); });
    rows->addWidget(makeTopBar(workspace_, sentence_, menus.exports, [this] { present(); }));
    rows->addLayout(columns, 1);
    sidebar_ = makeSidebar();
    columns->addWidget(sidebar_);
    columns->addWidget(makeStageColumn(), 1);
    setCentralWidget(central);
    if (selection >= 0)
        lecturePanel_->select(selection);
    setLectureShown(lectureShown_);
    setWelcomeShown(welcomeShown_);
    resumeOffer_->setVisible(resumeOffered_);
    figure_->setFocus();
    showNotes();
}

QWidget* MainWindow::makeSidebar() {
    auto* sidebar = new QFrame;
    sidebar->setObjectName("sidebar");
    auto* stack = new QVBoxLayout(sidebar);
    stack->setContentsMargins(12, 14, 12, 8);
    for (const Place& place : places()) {
        QWidget* panel = place.makeSidebar(workspace_);
        stack->addWidget(panel, 1);
        followPlace(workspace_, place, panel, [panel](bool here) { panel->setVisible(here); });
    }
    stack->addWidget(makeMarkdownReminder(workspace_), 1);
    lectureButtons_ = makeLectureButtons(*this, workspace_);
    stack->addWidget(lectureButtons_);
    return sidebar;
}

QWidget* MainWindow::makeStageColumn() {
    auto* column = new QWidget;
    figure_ = new FigureView(workspace_);
    figure_->setObjectName("figure");
    figure_->setFocusPolicy(Qt::StrongFocus);
    figure_->setMinimumSize(240, 135); // Or a hint and the notes would leave it nothing in a small window.
    notes_ = new QTextBrowser;
    notes_->setObjectName("notes");
    notes_->setAccessibleName(i18n("Explanation"));
    notes_->setFocusPolicy(Qt::TabFocus);
    notes_->setFixedHeight(132);
    auto* controls = new ControlBar(workspace_, column);
    QPushButton* more = makeButton(i18n("Explanation"));
    more->setObjectName("explanation");
    more->setCheckable(true);
    connect(more, &QPushButton::clicked, this, &MainWindow::toggleNotes);
    controls->addTrailingWidget(makeRankedTextsButton(workspace_));
    controls->addTrailingWidget(more);

    lecturePanel_ = new LecturePanel(workspace_);
    connect(lecturePanel_, &LecturePanel::presentRequested, this, &MainWindow::presentLecture);

    // The controls run on under the lecture, since they need the width.
    auto* rows = tightLayout<QVBoxLayout>(column);
    auto* columns = tightLayout<QHBoxLayout>();
    auto* stage = tightLayout<QVBoxLayout>();
    rows->addLayout(columns, 1);
    rows->addWidget(controls);
    columns->addLayout(stage, 1);
    columns->addWidget(lecturePanel_);
    welcome_ = makeWelcome([this] { document_.openExample(); }, [this] { openManual(); },
                           [this] { setWelcomeShown(false); });
    resumeOffer_ = makeResumeOffer([this] { present(); }, [this] { setResumeOffered(false); });
    stage->addWidget(welcome_);
    stage->addWidget(resumeOffer_);
    stage->addWidget(new Banner(workspace_, column));
    stage->addWidget(figure_, 1);
    stage->addWidget(makeInspectorPanel(workspace_));
    stage->addWidget(makeOwnSlideEditor(workspace_, document_));
    stage->addWidget(notes_);
    return column;
}

void MainWindow::showNotes() {
    const QString notes = workspace_.slide() ? workspace_.slide()->notes : QString();
    if (notes != notes_->toPlainText())
        notes_->setPlainText(notes);
    notes_->setVisible(notesOpen_ && !notes.isEmpty());
    auto* more = findChild<QPushButton*>("explanation");
    more->setVisible(!notes.isEmpty());
    more->setChecked(notesOpen_);
}

void MainWindow::toggleNotes() {
    notesOpen_ = !notesOpen_;
    showNotes();
}

void MainWindow::openManual() {
    workspace_.attempt([this] { showManual(*this); });
}

void MainWindow::setWelcomeShown(bool shown) {
    welcomeShown_ = shown;
    welcome_->setVisible(shown);
}

void MainWindow::setResumeOffered(bool offered) {
    if (std::exchange(resumeOffered_, offered) != offered)
        resumeOffer_->setVisible(offered);
}

void MainWindow::focusSentence() {
    sentence_->setFocus();
    sentence_->selectAll();
}

void MainWindow::setLectureShown(bool shown) {
    lectureShown_ = shown;
    lecturePanel_->setVisible(shown);
    const bool folded = shown && isNarrow();
    sidebar_->setVisible(!folded);
    if (QWidget* holder = folded ? lecturePanel_ : sidebar_; lectureButtons_->parentWidget() != holder) {
        lectureButtons_->parentWidget()->layout()->removeWidget(lectureButtons_);
        holder->layout()->addWidget(lectureButtons_);
        lectureButtons_->show();
    }
}

void MainWindow::resizeEvent(QResizeEvent*) {
    if (lecturePanel_)
        setLectureShown(lectureShown_);
}

// Text fields would take Ctrl+D for Delete, though the menu gives it to the theme.
bool MainWindow::eventFilter(QObject*, QEvent* event) {
    return event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->keyCombination() ==
                                                            QKeyCombination(Qt::ControlModifier, Qt::Key_D);
}

void MainWindow::present() {
    if (presentation_)
        return;
    setResumeOffered(false);
    presentation_ = std::make_unique<Presentation>(workspace_);
    const auto leave = [this, geometry = saveGeometry()] {
        restoreGeometry(geometry);
        show();
        presentation_.reset();
        activateWindow();
        figure_->setFocus();
    };
    // Queued, because the window that asks is among what goes.
    connect(presentation_.get(), &Presentation::leaveRequested, this, leave, Qt::QueuedConnection);
    hide();
}

void MainWindow::presentLecture() {
    if (workspace_.lecture().slides.isEmpty())
        return emit workspace_.failed(i18n("The lecture has no slides yet."));
    workspace_.showLectureSlide(0);
    present();
}

bool MainWindow::focusNextPrevChild(bool next) {
    orderTabsByLayout(*this);
    return QMainWindow::focusNextPrevChild(next);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(TrainingKeeper::of(workspace_).settleUnsavedModel(this) &&
                       document_.settleUnsavedWork());
    if (event->isAccepted())
        document_.finishSaving();
}

// Only keys that no field or control has used arrive here.
void MainWindow::keyPressEvent(QKeyEvent* event) {
    const auto step = [this](int direction) { direction > 0 ? workspace_.next() : workspace_.back(); };
    if (event->key() == Qt::Key_Escape)
        figure_->setFocus();
    else if (!useStepKey(*event, workspace_, *figure_, step))
        QMainWindow::keyPressEvent(event);
}

} // namespace attnlab
