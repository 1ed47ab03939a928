#include "ui/window/writing_panel.h"

#include "ui/window/style.h"

#include <QFrame>
#include <QGridLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTimer>

namespace attnlab {
namespace {

class WritingPanel : public QFrame {
public:
    WritingPanel(QWidget& view, Workspace& workspace) : QFrame(&view), workspace_(workspace) {
        setObjectName("writing");
        setAttribute(Qt::WA_NoMousePropagation);
        hide();
        text_->setObjectName("written");
        text_->setReadOnly(true);
        text_->setFocusPolicy(Qt::NoFocus);
        stop_->setObjectName("stopWriting");
        auto* grid = new QGridLayout(this);
        grid->addWidget(count_, 0, 0);
        grid->addWidget(stop_, 0, 1);
        grid->addWidget(text_, 1, 0, 1, 2);
        grid->setColumnStretch(0, 1);

        // A few quick tokens would only make it flicker.
        patience_.setSingleShot(true);
        patience_.setInterval(200);
        connect(&patience_, &QTimer::timeout, this, &QWidget::show);
        connect(stop_, &QPushButton::clicked, this, &WritingPanel::stop);
        connect(&workspace, &Workspace::wrote, this, &WritingPanel::follow);
        connect(&workspace, &Workspace::sceneChanged, this, &WritingPanel::putAway);
        connect(&workspace, &Workspace::slideChanged, this, &WritingPanel::putAway);
    }

private:
    void follow(const Writing& writing) {
        constexpr int margin = 16;
        const QSize room = parentWidget()->size();
        resize(std::min(760, room.width() - 2 * margin), std::min(240, room.height() / 2));
        move((room.width() - width()) / 2, room.height() - height() - margin);
        ending_ = writing.stop;
        count_->setText(i18n("Writing token %1…", writing.tokens));
        stop_->setText(i18n("Stop"));
        stop_->setEnabled(true);
        text_->setAccessibleName(i18n("The text so far"));
        text_->setPlainText(writing.text);
        text_->moveCursor(QTextCursor::End);
        if (isHidden() && !patience_.isActive())
            patience_.start();
    }

    /// The text stays up until its figure is.
    void stop() {
        const bool wasShown = !isHidden();
        if (const Edit ending = ending_)
            workspace_.apply(ending);
        count_->setText(i18n("Stopped. Drawing the figure…"));
        stop_->setEnabled(false);
        setVisible(wasShown && workspace_.isBusy());
    }

    void putAway() {
        ending_ = {};
        patience_.stop();
        hide();
    }

    Workspace& workspace_;
    QLabel* count_ = makeLabel({}, "quiet");
    QPushButton* stop_ = makeButton({}, "primary");
    QPlainTextEdit* text_ = new QPlainTextEdit;
    QTimer patience_;
    Edit ending_;
};

} // namespace

void addWritingPanel(QWidget& view, Workspace& workspace) {
    new WritingPanel(view, workspace);
}

} // namespace attnlab
