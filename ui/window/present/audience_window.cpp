#include "ui/window/present/audience_window.h"

#include "ui/window/banner.h"
#include "ui/window/control_bar.h"
#include "ui/window/layouts.h"
#include "ui/window/sentence_field.h"

#include <QApplication>
#include <QMouseEvent>
#include <QTextBrowser>
#include <QVBoxLayout>
#include <QWindow>

namespace attnlab {
namespace {

/// How near the bottom edge the pointer calls the controls out.
constexpr int callingEdge = 24;

} // namespace

AudienceWindow::AudienceWindow(Slideshow& slideshow, const QList<QAction*>& actions)
    : SlideshowWindow(slideshow), messages_(new QWidget), controls_(new QWidget),
      placeTools_(makePlaceTools(slideshow.workspace())), notes_(new QTextBrowser),
      cover_(new QWidget(this)) {
    setObjectName("audience");
    setWindowTitle(i18n("Attention Lab: the audience’s screen"));
    tightLayout<QVBoxLayout>(messages_)->addWidget(new Banner(slideshow.workspace(), messages_));

    auto* tools = new QHBoxLayout;
    tools->setObjectName("sentenceAndTools");
    tools->setContentsMargins(20, 0, 20, 12);
    tools->setSpacing(12);
    tools->addWidget(sentence(), 1);
    tools->addWidget(makeToolRow(actions));
    auto* bars = tightLayout<QVBoxLayout>(controls_);
    bars->addWidget(new ControlBar(slideshow.workspace(), controls_));
    bars->addLayout(tools);
    controls_->setObjectName("controls");
    controls_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto* middle = new QHBoxLayout;
    middle->addWidget(placeTools_);
    middle->addWidget(stage(), 1);
    auto* rows = tightLayout<QVBoxLayout>(this);
    rows->addWidget(messages_);
    rows->addLayout(middle, 1);
    rows->addWidget(notes_);
    rows->addWidget(controls_);
    notes_->setObjectName("notes");
    notes_->setAccessibleName(i18n("Notes"));
    notes_->setPlaceholderText(i18n("This slide has no notes."));
    notes_->setFocusPolicy(Qt::TabFocus);
    notes_->setFixedHeight(150);
    notes_->hide();
    connect(&slideshow.workspace(), &Workspace::slideChanged, this, &AudienceWindow::showNotes);
    cover_->setObjectName("cover");
    cover_->setAttribute(Qt::WA_StyledBackground);
    cover_->setCursor(Qt::BlankCursor);
    cover_->hide();
    connect(&slideshow, &Slideshow::changed, this, &AudienceWindow::showBlank);
    qApp->installEventFilter(this);
}

void AudienceWindow::setAlone(bool alone) {
    alone_ = alone;
    messages_->setVisible(alone);
    notes_->hide(); // Other eyes may be on this screen now.
    returnToFigure();
}

void AudienceWindow::toggleNotes() {
    showNotes();
    notes_->setVisible(alone_ && notes_->isHidden());
}

void AudienceWindow::showNotes() {
    const SlidePtr slide = slideshow().workspace().slide();
    if (slide && slide->notes != notes_->toPlainText())
        notes_->setPlainText(slide->notes);
}

void AudienceWindow::toggleControls() {
    controlsKept_ = !controlsKept_;
    returnToFigure();
}

void AudienceWindow::focusSentence() {
    SlideshowWindow::focusSentence();
    controls_->show();
}

void AudienceWindow::returnToFigure() {
    SlideshowWindow::returnToFigure();
    controls_->setVisible(alone_ && controlsKept_);
    placeTools_->setVisible(alone_ && controlsKept_);
}

void AudienceWindow::showBlank() {
    const QColor colour = slideshow().blank();
    if (colour.isValid() && cover_->isHidden()) {
        cover_->setStyleSheet("background: " + colour.name());
        cover_->raise();
    }
    cover_->setVisible(colour.isValid());
}

// The window gets every move of the pointer, whichever widget it then goes to.
bool AudienceWindow::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::MouseMove || watched != windowHandle() || !alone_ || controlsKept_)
        return false;
    const auto* mouse = static_cast<QMouseEvent*>(event);
    if (mouse->buttons() != Qt::NoButton || QApplication::activePopupWidget())
        return false;
    if (mouse->position().y() > height() - callingEdge)
        controls_->show();
    else if (mouse->position().y() < controls_->y() - 2 * callingEdge &&
             !controls_->isAncestorOf(focusWidget()))
        controls_->hide();
    return false;
}

void AudienceWindow::resizeEvent(QResizeEvent* event) {
    SlideshowWindow::resizeEvent(event);
    cover_->setGeometry(rect());
    // A 4:3 projector has no room for both on one line.
    findChild<QBoxLayout*>("sentenceAndTools")
        ->setDirection(width() < 1280 ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
}

} // namespace attnlab
