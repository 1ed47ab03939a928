#include "ui/window/banner.h"

#include "ui/window/access/speech.h"
#include "ui/window/figure/figure_edits.h"
#include "ui/window/style.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QStyle>

namespace attnlab {

Banner::Banner(Workspace& workspace, QWidget* parent)
    : QFrame(parent), workspace_(workspace), text_(makeLabel()), action_(makeButton({})) {
    setObjectName("banner");
    text_->setObjectName("message");
    text_->setWordWrap(true);
    text_->setMinimumWidth(1);
    action_->setObjectName("remedy");
    QPushButton* dismiss = makeButton("×", "tab");
    dismiss->setAccessibleName(i18n("Dismiss"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(24, 4, 8, 4);
    row->addWidget(text_, 1);
    row->addWidget(action_);
    row->addWidget(dismiss);

    expiry_.setSingleShot(true);
    expiry_.setInterval(4000);
    connect(&expiry_, &QTimer::timeout, this, &Banner::showNotice);
    connect(dismiss, &QPushButton::clicked, this, [this] {
        dismissed_ = text_->text();
        hide();
    });
    connect(action_, &QPushButton::clicked, this,
            [this] { applyOffered(workspace_, workspace_.slide()->scene, Edit(remedy_)); });
    connect(&workspace, &Workspace::slideChanged, this, &Banner::showNotice);
    connect(&workspace, &Workspace::failed, this, [this](const QString& message) {
        // The slide that stands in for a failure may offer a way out of it.
        for (const Notice& notice : workspace_.slide() ? workspace_.slide()->notices : QList<Notice>{})
            if (notice.remedy && message.contains(notice.text))
                return say({message, notice.action, notice.remedy}, true);
        say({message}, true);
    });
    connect(&workspace, &Workspace::informed, this, [this](const QString& message) {
        if (message.isEmpty())
            return;
        say({message}, false);
        expiry_.start();
    });
    showNotice();
}

void Banner::showNotice() {
    const SlidePtr slide = workspace_.slide();
    // The figure itself shows the others.
    for (const Notice& notice : slide ? slide->notices : QList<Notice>{})
        if ((notice.remedy || !notice.drawn) && notice.text != dismissed_)
            return say(notice, false);
    say({}, false);
}

void Banner::say(const Notice& notice, bool error) {
    expiry_.stop();
    const bool isNews = error || notice.text != text_->text();
    text_->setText(notice.text);
    action_->setText(QString(notice.action).replace('&', "&&"));
    action_->setVisible(static_cast<bool>(notice.remedy));
    remedy_ = notice.remedy;
    setProperty("error", error);
    style()->polish(this);
    setVisible(!notice.text.isEmpty());
    if (isNews && isVisible())
        tellScreenReader(*text_, QAccessible::Alert);
}

} // namespace attnlab
