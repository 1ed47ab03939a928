#include "ui/window/progress_panel.h"

#include "ui/window/style.h"

#include <QEvent>
#include <QFrame>
#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

namespace attnlab {
namespace {

class ProgressPanel : public QFrame {
public:
    ProgressPanel(QWidget& view, Workspace& workspace) : QFrame(&view), workspace_(workspace) {
        setObjectName("progress");
        setAttribute(Qt::WA_NoMousePropagation);
        hide();
        bar_->setFixedWidth(120);
        bar_->setTextVisible(false);
        button_->setObjectName("stopJob");
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(10, 4, 4, 4);
        row->addWidget(what_);
        row->addWidget(bar_);
        row->addWidget(button_);

        // A quick job would only make it flicker.
        patience_.setSingleShot(true);
        patience_.setInterval(300);
        connect(&patience_, &QTimer::timeout, this, &QWidget::show);
        connect(button_, &QPushButton::clicked, this,
                [this] { workspace_.setJobStopped(!workspace_.isJobStopped()); });
        connect(&workspace, &Workspace::progressed, this, &ProgressPanel::follow);
        view.installEventFilter(this);
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() == QEvent::Resize)
            place();
        return false;
    }

private:
    void follow() {
        const std::optional<Progress>& progress = workspace_.progress();
        if (!progress) {
            patience_.stop();
            hide();
            return;
        }
        const bool stopped = workspace_.isJobStopped();
        what_->setText(stopped ? i18n("Stopped") : progress->what);
        button_->setText(stopped ? i18n("Go on") : i18n("Stop"));
        bar_->setAccessibleName(progress->what);
        bar_->setRange(0, progress->total);
        bar_->setValue(progress->done);
        place();
        if (isHidden() && !patience_.isActive())
            patience_.start();
    }

    void place() {
        adjustSize();
        move(parentWidget()->width() - width() - 12, 6);
    }

    Workspace& workspace_;
    QLabel* what_ = makeLabel({}, "quiet");
    QProgressBar* bar_ = new QProgressBar;
    QPushButton* button_ = makeButton({}, "primary");
    QTimer patience_;
};

} // namespace

void addProgressPanel(QWidget& view, Workspace& workspace) {
    new ProgressPanel(view, workspace);
}

} // namespace attnlab
