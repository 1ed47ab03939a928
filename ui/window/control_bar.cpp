#include "ui/window/control_bar.h"

#include "ui/window/figure/figure_edits.h"
#include "ui/window/style.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QSlider>

namespace attnlab {

namespace {

/// As wide as its text, within limits, but narrower where the bar is crowded.
class YieldingField : public QLineEdit {
public:
    QSize sizeHint() const override { return {maximumWidth(), QLineEdit::sizeHint().height()}; }
};

QPushButton* makeSuggestionButton(const QStringList& choices, const std::function<void(QString)>& choose) {
    QPushButton* button = makeMenuButton(i18n("Choose"));
    button->setObjectName("suggestions");
    for (const QString& choice : choices)
        button->menu()->addAction(choice)->setData(choice);
    // The menu may still be open when the next slide takes the control away.
    QObject::connect(button->menu(), &QMenu::triggered, button, [button, choose](const QAction* action) {
        if (!button->signalsBlocked())
            choose(action->data().toString());
    });
    return button;
}

void moveControlItems(QLayout& from, int first, QLayout& to) {
    while (QLayoutItem* item = from.takeAt(first))
        to.addItem(item);
}

/// The index of the first item of the first control that ends past `room`. A spacer follows each control.
int firstItemPast(const QLayout& line, int room) {
    int start = 0;
    for (int index = 0; index < line.count(); ++index) {
        room -= line.itemAt(index)->sizeHint().width() + line.spacing();
        if (line.itemAt(index)->spacerItem())
            start = index + 1;
        else if (room < 0 && start > 0)
            return start;
    }
    return line.count();
}

} // namespace

ControlBar::ControlBar(Workspace& workspace, QWidget* parent)
    : QFrame(parent), workspace_(workspace), back_(makeButton(i18n("‹ Back"))),
      next_(makeButton(i18n("Next ›"), "primary")), reset_(makeButton(i18n("Reset"))),
      resume_(makeButton({})), panel_(new QWidget), controls_(new QHBoxLayout), overflow_(new QHBoxLayout),
      row_(new QHBoxLayout) {
    setObjectName("controlBar");
    // The controls take a row of their own rather than widen the window.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    back_->setAccessibleName(i18n("Back"));
    next_->setAccessibleName(i18n("Next"));
    back_->setObjectName("back");
    next_->setObjectName("next");
    reset_->setObjectName("reset");
    resume_->setObjectName("resumeLecture");
    panel_->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    auto* lines = new QVBoxLayout(panel_);
    lines->setContentsMargins(0, 0, 0, 0);
    lines->setSpacing(8);
    for (QHBoxLayout* line : {controls_, overflow_}) {
        line->setSpacing(8);
        auto* flushLeft = new QHBoxLayout;
        flushLeft->setSpacing(0);
        flushLeft->addLayout(line);
        flushLeft->addStretch(1);
        lines->addLayout(flushLeft);
    }
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins(20, 12, 20, 12);
    rows->setSpacing(8);
    rows->addLayout(row_);
    row_->addWidget(back_);
    row_->addWidget(next_);
    row_->addSpacing(12);
    row_->addWidget(panel_);
    row_->addWidget(reset_);
    row_->addStretch();
    row_->addWidget(resume_);
    connect(resume_, &QPushButton::clicked, this, [this] {
        if (const std::optional<SlidePlace> left = workspace_.lectureLeftAt())
            workspace_.show(*left);
    });
    connect(&workspace, &Workspace::sceneChanged, this, &ControlBar::showWayBack);
    showWayBack();
    connect(back_, &QPushButton::clicked, &workspace, &Workspace::back);
    connect(next_, &QPushButton::clicked, &workspace, &Workspace::next);
    connect(reset_, &QPushButton::clicked, &workspace, &Workspace::reset);
    connect(&workspace, &Workspace::slideChanged, this, &ControlBar::showSlide);
    showSlide();
}

void ControlBar::addTrailingWidget(QWidget* widget) {
    row_->addWidget(widget);
}

void ControlBar::showWayBack() {
    const std::optional<SlidePlace>& left = workspace_.lectureLeftAt();
    resume_->setText(i18n("Back to slide %1", left ? *left->position + 1 : 1));
    resume_->setVisible(left.has_value());
    arrangeRows();
}

void ControlBar::resizeEvent(QResizeEvent*) {
    arrangeRows();
}

void ControlBar::arrangeRows() {
    const int roomForButtons = 440 + (resume_->isHidden() ? 0 : resume_->sizeHint().width());
    auto* rows = static_cast<QVBoxLayout*>(layout());
    moveControlItems(*overflow_, 0, *controls_);
    const bool ownRow = controls_->sizeHint().width() + roomForButtons > width();
    moveControlItems(*controls_, firstItemPast(*controls_, width() - 2 * rows->contentsMargins().left()),
                     *overflow_);
    if (ownRow == (rows->indexOf(panel_) >= 0))
        return;
    (ownRow ? static_cast<QLayout*>(row_) : rows)->removeWidget(panel_);
    ownRow ? rows->insertWidget(0, panel_, 0, Qt::AlignLeft)
           : row_->insertWidget(row_->indexOf(reset_), panel_);
}

void ControlBar::showSlide() {
    const SlidePtr slide = workspace_.slide();
    if (!slide)
        return;
    back_->setVisible(workspace_.isStepping());
    next_->setVisible(workspace_.isStepping());
    back_->setEnabled(workspace_.slidePlace(-1).has_value());
    next_->setEnabled(workspace_.slidePlace(1).has_value());
    reset_->setEnabled(workspace_.canReset());

    QStringList signature;
    for (const Control& control : slide->controls)
        signature << asText(static_cast<int>(control.type)) << control.name << control.label
                  << asText(control.walked)
                  << (control.type == Control::Type::Field ? control.choices : QStringList());
    if (std::exchange(signature_, signature) != signature)
        remakeWidgets(slide->controls);
    for (qsizetype i = 0; i < refreshers_.size(); ++i)
        refreshers_[i](slide->controls[i]);
    // New widgets count towards the size only once they are shown.
    for (int i = 0; i < controls_->count(); ++i)
        if (QWidget* widget = controls_->itemAt(i)->widget())
            widget->show();
    arrangeRows();
}

void ControlBar::remakeWidgets(const QList<Control>& controls) {
    const QWidget* focused =
        panel_->isAncestorOf(window()->focusWidget()) ? window()->focusWidget() : nullptr;
    // The focus stays with a control that stays, and otherwise returns to the figure.
    if (auto* figure = window()->findChild<QWidget*>("figure"); figure && focused) {
        const QSignalBlocker quiet(window()->focusWidget());
        figure->setFocus();
    }
    moveControlItems(*overflow_, 0, *controls_);
    while (const std::unique_ptr<QLayoutItem> item{controls_->takeAt(0)}) {
        if (QWidget* widget = item->widget()) {
            widget->blockSignals(true);
            widget->hide();
            widget->deleteLater();
        }
    }
    refreshers_.clear();
    for (const Control& control : controls) {
        refreshers_ << addWidgetsFor(control, static_cast<int>(refreshers_.size()));
        controls_->addSpacing(6);
    }
    for (int i = 0; focused && i < controls_->count(); ++i)
        if (QWidget* widget = controls_->itemAt(i)->widget();
            widget && widget->objectName() == focused->objectName() && !widget->inherits("QLineEdit"))
            widget->setFocus(Qt::TabFocusReason);
}

ControlBar::Refresh ControlBar::addWidgetsFor(const Control& control, int index) {
    const auto set = [this, index](const QJsonValue& value) {
        applyControl(workspace_, workspace_.slide()->controls[index].set(value));
    };
    const auto add = [&](QWidget* widget) {
        widget->setObjectName(control.name);
        widget->setAccessibleName(control.label);
        controls_->addWidget(widget);
    };
    if (control.type == Control::Type::Toggle || control.type == Control::Type::Button) {
        QPushButton* button = makeButton(control.label);
        button->setCheckable(control.type == Control::Type::Toggle);
        add(button);
        connect(button, &QPushButton::clicked, this, [this, set, index, button](bool on) {
            button->isCheckable() ? set(on)
                                  : applyControl(workspace_, workspace_.slide()->controls[index].press);
        });
        return [button](const Control& now) { button->setChecked(now.value.toBool()); };
    }
    QLabel* label = makeLabel(control.label, "quiet");
    controls_->addWidget(label);
    if (control.type == Control::Type::Slider)
        return addSlider(control, index);
    if (control.type == Control::Type::Choice) {
        auto* box = new QComboBox;
        box->setFocusPolicy(Qt::TabFocus);
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        add(box);
        label->setBuddy(box); // A combo box is named by its choice, and by the label that points to it.
        connect(box, &QComboBox::activated, this, set);
        return [box](const Control& now) {
            box->clear();
            box->addItems(now.choices);
            box->setCurrentIndex(now.value.toInt());
        };
    }
    auto* field = new YieldingField;
    field->setMinimumWidth(76);
    add(field);
    if (!control.choices.isEmpty())
        controls_->addWidget(makeSuggestionButton(control.choices, set));
    connect(field, &QLineEdit::editingFinished, this, [field, set] {
        if (field->isModified())
            set(field->text());
        field->setModified(false);
    });
    return [field](const Control& now) {
        if (!field->isModified() && field->text() != now.value.toString())
            field->setText(now.value.toString());
        field->setMaximumWidth(
            std::clamp(field->fontMetrics().horizontalAdvance(field->text()) + 50, 130, 340));
    };
}

ControlBar::Refresh ControlBar::addSlider(const Control& control, int index) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName(control.name);
    slider->setAccessibleName(control.label);
    slider->setFocusPolicy(Qt::TabFocus);
    slider->setPageStep(1);
    slider->setFixedSize(150, 22);
    QLabel* readout = makeLabel();
    controls_->addWidget(slider, 1);
    controls_->addWidget(readout);
    connect(slider, &QSlider::sliderReleased, &workspace_, &Workspace::endGesture);
    connect(slider, &QSlider::valueChanged, this, [this, slider, index](int notch) {
        const Control now = workspace_.slide()->controls[index];
        workspace_.setPlaying(false);
        applyControl(workspace_, now.set(now.low + notch * now.step),
                     slider->isSliderDown() ? now.name : QString());
    });
    if (control.walked) {
        QPushButton* play = makeButton(i18n("Play"));
        play->setObjectName("play");
        play->setCheckable(true);
        controls_->addWidget(play);
        connect(play, &QPushButton::clicked, &workspace_, &Workspace::setPlaying);
        connect(&workspace_, &Workspace::playingChanged, play, &QPushButton::setChecked);
    }
    return [slider, readout](const Control& now) {
        const QSignalBlocker quiet(slider);
        slider->setAccessibleDescription(now.readout); // Its own value only counts notches.
        slider->setMaximum(qRound((now.high - now.low) / now.step));
        if (!slider->isSliderDown())
            slider->setValue(qRound((now.value.toDouble() - now.low) / now.step));
        readout->setText(now.readout);
        readout->setMinimumWidth(std::max(readout->minimumWidth(), readout->sizeHint().width()));
    };
}

} // namespace attnlab
