#include "ui/widgets/main_window.h"

#include "ui/scene/resources.h"
#include "ui/widgets/access/focus.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/control_bar.h"
#include "ui/widgets/figure_view.h"
#include "ui/widgets/inspector_panel.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/lectures/lecture_menus.h"
#include "ui/widgets/lectures/lecture_panel.h"
#include "ui/widgets/menus.h"
#include "ui/widgets/model_chooser.h"
#include "ui/widgets/open_file.h"
#include "ui/widgets/places.h"
#include "ui/widgets/present/presentation.h"
#include "ui/widgets/sentence_field.h"
#include "ui/widgets/step_keys.h"
#include "ui/widgets/style.h"

#include <QApplication>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLibraryInfo>
#include <QMenuBar>
#include <QScreen>
#include <QTextBrowser>

namespace attnlab {
namespace {

/// On a narrow screen it leaves the room to the sentence, and hides buttons that the menus also have.
class TopBar : public QFrame {
public:
    TopBar() {
        setObjectName("topBar");
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setMinimumWidth(860);
    }

    void setDispensable(const QList<QWidget*>& buttons) { dispensable_ = buttons; }

protected:
    void resizeEvent(QResizeEvent*) override {
        for (QWidget* button : dispensable_)
            button->setVisible(width() >= 1150);
    }

private:
    QList<QWidget*> dispensable_;
};

} // namespace

MainWindow::MainWindow(Workspace& workspace) : workspace_(workspace), document_(workspace, *this) {
    setWindowTitle("Attention Lab");
    setWindowIcon(QIcon(resourcePath("icons/attnlab.svg")));
    buildInterface();
    acceptDroppedFiles(*this, workspace);
    const QMargins roomForFrame(2, 36, 2, 4);
    resize(QSize(1560, 920).boundedTo(screen()->availableSize().shrunkBy(roomForFrame)));
    // Queued, because the action that asks for the change is among what is replaced.
    connect(&workspace, &Workspace::appearanceChanged, this, &MainWindow::buildInterface,
            Qt::QueuedConnection);
    connect(&workspace, &Workspace::slideChanged, this, &MainWindow::showNotes);
    connect(
        &workspace, &Workspace::modelFolderChosen, this,
        [this](const QString& folder) { openPretrainedModel(workspace_, this, folder); },
        Qt::QueuedConnection);
    connect(&document_, &LectureDocument::opened, this, [this] { setLectureShown(true); });
}

MainWindow::~MainWindow() = default;

void MainWindow::buildInterface() {
    QCoreApplication::removeTranslator(&qtTranslator_);
    if (language() == Language::Chinese &&
        qtTranslator_.load("qtbase_zh_CN", QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
        QCoreApplication::installTranslator(&qtTranslator_);
    delete takeCentralWidget();
    delete menuWidget();
    applyStyle(workspace_.theme());

    const Menus menus = makeMenus(*this, workspace_);
    setMenuBar(menus.bar);
    auto* central = new QWidget;
    auto* rows = tightLayout<QVBoxLayout>(central);
    auto* columns = tightLayout<QHBoxLayout>();
    rows->addWidget(makeTopBar(menus));
    rows->addLayout(columns, 1);
    columns->addWidget(makeSidebar());
    columns->addWidget(makeStageColumn(), 1);
    setCentralWidget(central);
    setLectureShown(lectureShown_);
    figure_->setFocus();
    showNotes();
}

QWidget* MainWindow::makeTopBar(const Menus& menus) {
    auto* bar = new TopBar;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(14, 8, 14, 10);
    row->setSpacing(8);
    for (const Place& place : places()) {
        QPushButton* tab = makeButton(place.title, "tab");
        tab->setObjectName(Workspace::placeOf(place.firstStep));
        tab->setCheckable(true);
        row->addWidget(tab);
        connect(tab, &QPushButton::clicked, this, [this, tab, place] {
            workspace_.goToPlace(place.firstStep);
            tab->setChecked(true);
        });
        followPlace(workspace_, place, tab, [tab](bool here) { tab->setChecked(here); });
    }
    sentence_ = new SentenceField(workspace_);
    connect(sentence_, &QLineEdit::returnPressed, this, [this] { figure_->setFocus(); });
    QPushButton* languages = makeButton("中 / EN");
    languages->setObjectName("language");
    languages->setAccessibleName(i18n("Switch the interface’s language"));
    connect(languages, &QPushButton::clicked, this, [this] {
        workspace_.switchLanguage(language() == Language::Chinese ? Language::English : Language::Chinese);
    });
    QPushButton* exports = makeMenuButton(i18n("Export"), menus.exports);
    row->addSpacing(12);
    row->addWidget(sentence_, 1);
    auto* models = new ModelChooser(workspace_);
    row->addWidget(models);
    for (const Place& place : places()) {
        if (!place.readsSentence)
            followPlace(workspace_, place, bar, [this, models](bool here) {
                sentence_->setEnabled(!here);
                models->setEnabled(!here);
            });
    }
    row->addSpacing(12);
    row->addWidget(languages);
    row->addWidget(exports);
    bar->setDispensable({languages, exports});
    QPushButton* presenting = makeButton("▶ " + i18n("Present"));
    presenting->setObjectName("present");
    presenting->setAccessibleName(i18n("Present"));
    connect(presenting, &QPushButton::clicked, this, &MainWindow::present);
    row->addWidget(presenting);
    return bar;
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
    stack->addWidget(makeLectureButtons(*this, workspace_));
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
    stage->addWidget(new Banner(workspace_, column));
    stage->addWidget(figure_, 1);
    stage->addWidget(makeInspectorPanel(workspace_));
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

void MainWindow::focusSentence() {
    sentence_->setFocus();
    sentence_->selectAll();
}

void MainWindow::setLectureShown(bool shown) {
    lectureShown_ = shown;
    lecturePanel_->setVisible(shown);
}

void MainWindow::present() {
    if (presentation_)
        return;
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
    event->setAccepted(document_.settleUnsavedWork());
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
