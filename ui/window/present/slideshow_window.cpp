#include "ui/window/present/slideshow_window.h"

#include "ui/window/access/focus.h"
#include "ui/window/access/speech.h"
#include "ui/window/figure/figure_view.h"
#include "ui/window/figure/inspector_panel.h"
#include "ui/window/layouts.h"
#include "ui/window/places.h"
#include "ui/window/present/overlay.h"
#include "ui/window/sentence_field.h"
#include "ui/window/step_keys.h"
#include "ui/window/style.h"

#include <QAction>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <QScreen>

namespace attnlab {

SlideshowWindow::SlideshowWindow(Slideshow& slideshow)
    : slideshow_(slideshow), figure_(new FigureView(slideshow.workspace())), stage_(new QWidget),
      sentence_(new SentenceField(slideshow.workspace())), remark_(makeLabel()) {
    figure_->setObjectName("figure");
    figure_->setFocusPolicy(Qt::StrongFocus);
    new Overlay(slideshow, *figure_);
    auto* rows = tightLayout<QVBoxLayout>(stage_);
    rows->addWidget(figure_, 1);
    rows->addWidget(makeInspectorPanel(slideshow.workspace()));
    // However much the inspector asks for, a full-screen window can't grow.
    stage_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    connect(sentence_, &QLineEdit::returnPressed, this, &SlideshowWindow::returnToFigure);
    remark_->setObjectName("remark");
    remark_->setParent(this);
    remark_->setAttribute(Qt::WA_TransparentForMouseEvents);
    remark_->hide();
    remarkExpiry_.setSingleShot(true);
    remarkExpiry_.setInterval(2500);
    connect(&remarkExpiry_, &QTimer::timeout, remark_, &QWidget::hide);
}

void SlideshowWindow::showOn(QScreen& target) {
    if (isVisible() && screen() == &target && geometry() == target.geometry())
        return;
    // Window managers don't move a window that is already full screen.
    hide();
    setWindowState(Qt::WindowNoState);
    setScreen(&target);
    setGeometry(target.geometry());
    showFullScreen();
}

void SlideshowWindow::focusSentence() {
    returnToFigure();
    activateWindow();
    sentence_->setFocus();
    sentence_->selectAll();
}

void SlideshowWindow::returnToFigure() {
    figure_->setFocus();
    if (QWidget* sheet = std::exchange(sheet_, nullptr)) {
        sheet->hide();
        sheet->deleteLater();
    }
}

void SlideshowWindow::toggleSheet(QWidget* sheet) {
    std::unique_ptr<QWidget> offered(sheet);
    const bool wasUp = sheet_ && sheet_->objectName() == sheet->objectName();
    returnToFigure();
    if (wasUp)
        return;
    sheet_ = offered.release();
    sheet_->setParent(this);
    sheet_->setAutoFillBackground(true);
    sheet_->setGeometry(rect());
    sheet_->show();
    activateWindow();
    sheet_->setFocus();
}

void SlideshowWindow::remark(const QString& text) {
    remark_->setText(text);
    remark_->adjustSize();
    remark_->move((width() - remark_->width()) / 2, height() * 2 / 3);
    remark_->show();
    tellScreenReader(*remark_, QAccessible::Alert);
    remark_->raise();
    remarkExpiry_.start();
}

void SlideshowWindow::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) {
        const bool typing = qobject_cast<QLineEdit*>(focusWidget()) != nullptr;
        sheet_ || typing ? returnToFigure() : emit leaveRequested();
    } else if (sheet_ || !useStepKey(*event, slideshow_.workspace(), *figure_,
                                     [this](int direction) { slideshow_.step(direction); })) {
        QWidget::keyPressEvent(event);
    }
}

void SlideshowWindow::resizeEvent(QResizeEvent*) {
    if (sheet_)
        sheet_->setGeometry(rect());
    remark_->move((width() - remark_->width()) / 2, height() * 2 / 3);
}

bool SlideshowWindow::focusNextPrevChild(bool next) {
    if (sheet_)
        return true; // What it covers is out of reach.
    orderTabsByLayout(*this);
    return QWidget::focusNextPrevChild(next);
}

void SlideshowWindow::closeEvent(QCloseEvent* event) {
    event->ignore();
    emit leaveRequested();
}

QWidget* makePlaceTools(Workspace& workspace) {
    auto* tools = new QWidget;
    tools->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    auto* row = new QHBoxLayout(tools);
    row->setContentsMargins({});
    for (const Place& place : places()) {
        if (Workspace::placeOf(place.firstStep) == "lessons")
            continue;
        auto* sidebar = new QFrame;
        sidebar->setObjectName("sidebar");
        (new QHBoxLayout(sidebar))->addWidget(place.makeSidebar(workspace));
        row->addWidget(sidebar);
        followPlace(workspace, place, sidebar, [sidebar](bool here) { sidebar->setVisible(here); });
    }
    return tools;
}

QWidget* makeToolRow(const QList<QAction*>& actions) {
    auto* tools = new QWidget;
    tools->setStyleSheet("QPushButton { padding: 6px 8px; }");
    auto* row = new QHBoxLayout(tools);
    row->setContentsMargins({});
    row->setSpacing(4);
    for (QAction* action : actions) {
        const QString label = action->property("button").toString();
        if (label.isEmpty())
            continue;
        QPushButton* button = makeButton(label);
        button->setObjectName(action->objectName());
        button->setAccessibleName(action->text());
        button->setToolTip(
            (action->text() + "   " + action->shortcut().toString(QKeySequence::NativeText)).trimmed());
        button->setCheckable(action->isCheckable());
        row->addWidget(button);
        button->setVisible(action->isEnabled());
        QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
        QObject::connect(action, &QAction::changed, button, [action, button] {
            button->setChecked(action->isChecked());
            button->setVisible(action->isEnabled());
        });
    }
    return tools;
}

} // namespace attnlab
