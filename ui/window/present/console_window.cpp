#include "ui/window/present/console_window.h"

#include "ui/course/catalogue.h"
#include "ui/window/banner.h"
#include "ui/window/control_bar.h"
#include "ui/window/layouts.h"
#include "ui/window/lecture/thumbnails.h"
#include "ui/window/sentence_field.h"
#include "ui/window/style.h"

#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QTextBrowser>
#include <QTime>
#include <QVBoxLayout>

namespace attnlab {
namespace {

/// What the next key press will show.
class NextPreview : public QWidget {
public:
    explicit NextPreview(Workspace& workspace) : workspace_(workspace) {
        setObjectName("upNext");
        keepProportions(*this);
        connect(&workspace, &Workspace::slideChanged, this, [this] { update(); });
        connect(&painter_, &ThumbnailPainter::painted, this, [this] {
            setAccessibleName(thumbnail_ ? thumbnail_->title : QString());
            update();
        });
    }

    int heightForWidth(int width) const override {
        return qRound(width * slideSize.height() / slideSize.width());
    }

protected:
    void paintEvent(QPaintEvent*) override {
        if (const std::optional<SlidePlace> next = workspace_.slidePlace(1);
            !workspace_.isBusy() && next != next_) {
            next_ = next;
            thumbnail_ = next ? painter_.request(*next, workspace_.lecture(), workspace_.theme(),
                                                 qRound(width() * devicePixelRatioF()))
                              : nullptr;
        }
        QPainter painter(this);
        const QRect place({}, slideSize.toSize().scaled(size(), Qt::KeepAspectRatio));
        (thumbnail_ ? *thumbnail_ : Thumbnail{.failure = i18n("The end")})
            .paint(painter, place, workspace_.theme());
    }

private:
    Workspace& workspace_;
    ThumbnailPainter painter_;
    std::optional<SlidePlace> next_;
    ThumbnailPtr thumbnail_;
};

} // namespace

ConsoleWindow::ConsoleWindow(Slideshow& slideshow, const QList<QAction*>& actions)
    : SlideshowWindow(slideshow), status_(new QLabel), timer_(makeButton({})), answer_(makeLabel()),
      notes_(new QTextBrowser) {
    setObjectName("console");
    setWindowTitle(i18n("Attention Lab: the lecturer’s screen"));
    auto* tools = new QHBoxLayout;
    tools->setContentsMargins(20, 0, 20, 12);
    tools->addWidget(makeToolRow(actions));
    tools->addStretch();
    auto* middle = new QHBoxLayout;
    middle->addWidget(makePlaceTools(slideshow.workspace()));
    middle->addWidget(stage(), 5);
    aside_ = makeAside();
    middle->addWidget(aside_, 3);
    auto* rows = tightLayout<QVBoxLayout>(this);
    rows->addWidget(makeHeader());
    rows->addWidget(new Banner(slideshow.workspace(), this));
    rows->addLayout(middle, 1);
    rows->addWidget(new ControlBar(slideshow.workspace(), this));
    rows->addLayout(tools);

    connect(&slideshow.workspace(), &Workspace::slideChanged, this, &ConsoleWindow::showSlide);
    connect(&slideshow, &Slideshow::changed, this, &ConsoleWindow::showStatus);
    connect(&tick_, &QTimer::timeout, this, &ConsoleWindow::showStatus);
    tick_.start(250);
    showSlide();
    showStatus();
}

void ConsoleWindow::keepOutOf(const QRegion& seenByOthers) {
    seenByOthers_ = seenByOthers;
    guardNotes();
}

void ConsoleWindow::guardNotes() {
    aside_->setHidden(seenByOthers_.intersects(geometry()));
}

void ConsoleWindow::moveEvent(QMoveEvent*) {
    guardNotes();
}

void ConsoleWindow::resizeEvent(QResizeEvent* event) {
    SlideshowWindow::resizeEvent(event);
    guardNotes();
}

QWidget* ConsoleWindow::makeHeader() {
    auto* header = new QFrame;
    header->setObjectName("topBar");
    status_->setObjectName("status");
    status_->setStyleSheet("font-size: 20px");
    timer_->setObjectName("timer");
    timer_->setStyleSheet("font-size: 24px; font-weight: bold; min-width: 76px");
    timer_->setToolTip(i18n("Restart the timer"));
    timer_->setAccessibleName(timer_->toolTip());
    connect(timer_, &QPushButton::clicked, &slideshow(), &Slideshow::restartClock);
    auto* row = new QHBoxLayout(header);
    row->setContentsMargins(20, 8, 20, 8);
    row->setSpacing(20);
    row->addWidget(sentence(), 1);
    row->addWidget(status_);
    row->addWidget(timer_);
    return header;
}

QWidget* ConsoleWindow::makeAside() {
    auto* aside = new QFrame;
    aside->setObjectName("sidebar");
    aside->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    const Theme& theme = slideshow().workspace().theme();
    answer_->setObjectName("answer");
    answer_->setWordWrap(true);
    answer_->setStyleSheet("font-size: 18px; border-radius: 8px; padding: 8px; background: " +
                           theme.tint(theme.key).name());
    notes_->setObjectName("speakerNotes");
    notes_->setAccessibleName(i18n("Notes"));
    notes_->setFocusPolicy(Qt::TabFocus);
    notes_->setStyleSheet("#speakerNotes { font-size: 20px; border: none; background: transparent; }");
    auto* rows = new QVBoxLayout(aside);
    rows->setContentsMargins(18, 12, 18, 12);
    rows->addWidget(makeLabel(i18n("Up next"), "quiet"));
    rows->addWidget(new NextPreview(slideshow().workspace()));
    rows->addWidget(answer_);
    rows->addWidget(makeLabel(i18n("Notes"), "quiet"));
    rows->addWidget(notes_, 1);
    return aside;
}

void ConsoleWindow::showSlide() {
    const SlidePtr slide = slideshow().workspace().slide();
    answer_->setVisible(slide && !slide->answer.isEmpty());
    if (!slide)
        return;
    answer_->setText(i18n("Answer: %1", slide->answer));
    if (notes_->toPlainText() != slide->notes)
        notes_->setPlainText(slide->notes);
}

void ConsoleWindow::showStatus() {
    const Workspace& workspace = slideshow().workspace();
    QStringList facts;
    if (slideshow().blank().isValid())
        facts << i18n("The audience’s screen is blank");
    if (const std::optional<int> place = slideshow().placeInProgramme())
        facts << i18n("Slide %1 of %2", *place + 1,
                      workspace.position() ? workspace.lecture().size() : courseStepIds().size());
    facts << QTime::currentTime().toString("HH:mm");
    status_->setText(facts.join("   ·   "));
    const qint64 seconds = slideshow().elapsedSeconds();
    timer_->setText(asText(seconds / 60) + ':' + asText(seconds % 60).rightJustified(2, '0'));
}

} // namespace attnlab
