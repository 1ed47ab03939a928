#include "ui/widgets/banner.h"

#include "ui/widgets/access/speech.h"
#include "ui/widgets/figure_edits.h"
#include "ui/widgets/style.h"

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
    connect(&expiry_, &QTimer::timeout, this, &Banner::showHint);
    connect(dismiss, &QPushButton::clicked, this, [this] {
        dismissed_ = text_->text();
        hide();
    });
    connect(action_, &QPushButton::clicked, this,
            [this] { applyOffered(workspace_, workspace_.slide()->scene, Edit(remedy_)); });
    connect(&workspace, &Workspace::slideChanged, this, &Banner::showHint);
    connect(&workspace, &Workspace::failed, this, [this](const QString& message) { say({message}, true); });
    connect(&workspace, &Workspace::informed, this, [this](const QString& message) {
        if (message.isEmpty())
            return;
        say({message}, false);
        expiry_.start();
    });
    showHint();
}

void Banner::showHint() {
    const SlidePtr slide = workspace_.slide();
    say(slide && slide->hint && slide->hint->text != dismissed_ ? *slide->hint : Hint{}, false);
}

void Banner::say(const Hint& hint, bool error) {
    expiry_.stop();
    const bool isNews = error || hint.text != text_->text();
    text_->setText(hint.text);
    action_->setText(QString(hint.action).replace('&', "&&"));
    action_->setVisible(static_cast<bool>(hint.remedy));
    remedy_ = hint.remedy;
    setProperty("error", error);
    style()->polish(this);
    setVisible(!hint.text.isEmpty());
    if (isNews && isVisible())
        tellScreenReader(*text_, QAccessible::Alert);
}

} // namespace attnlab
