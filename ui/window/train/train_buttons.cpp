#include "ui/window/train/train_buttons.h"

#include "ui/train/controls.h"
#include "ui/window/layouts.h"
#include "ui/window/style.h"
#include "ui/window/train/training_keeper.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace attnlab {
namespace {

/// Null unless the figure is up.
const Control* trainingSlider(const Workspace& workspace) {
    const SlidePtr slide = workspace.slide();
    return slide && slide->scene.step == train::stepId ? slide->walkedSlider() : nullptr;
}

int stepAskedFor(const Workspace& workspace) {
    return train::controls::trained.in(workspace.scene()).value_or(0);
}

void pauseAt(Workspace& workspace, int step) {
    workspace.setPlaying(false);
    workspace.apply(train::controls::trained.set(step));
}

template <class Act>
QPushButton* addTrainButton(QBoxLayout& row, const char* name, const QString& text, Act act,
                            const char* role = "") {
    QPushButton* button = makeButton(text, role);
    button->setObjectName(QString("train.") + name);
    row.addWidget(button);
    QObject::connect(button, &QPushButton::clicked, button, act);
    return button;
}

QWidget* makeJumpProgress(Workspace& workspace) {
    constexpr int millisecondsBetweenLooks = 400;
    TrainingKeeper& keeper = TrainingKeeper::of(workspace);
    auto* progress = new QWidget;
    auto* row = tightLayout<QHBoxLayout>(progress);
    QLabel* words = makeLabel({}, "quiet");
    words->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    row->addWidget(words, 1);
    addTrainButton(*row, "cancel", i18n("Cancel"), [&] { pauseAt(workspace, keeper.reached().value_or(0)); });
    progress->hide();
    auto* looks = new QTimer(progress);
    looks->setInterval(millisecondsBetweenLooks);
    const auto look = [&, progress, words, looks] {
        const bool jumping =
            workspace.scene().step == train::stepId && workspace.isBusy() && !workspace.isPlaying();
        const int reached = keeper.reached().value_or(0);
        words->setText(i18n("At step %1 of %2…", reached, stepAskedFor(workspace)));
        progress->setVisible(jumping && reached < stepAskedFor(workspace));
        if (!jumping)
            looks->stop();
    };
    looks->callOnTimeout(look);
    QObject::connect(&workspace, &Workspace::sceneChanged, looks, qOverload<>(&QTimer::start));
    QObject::connect(&workspace, &Workspace::slideChanged, progress, &QWidget::hide);
    looks->start();
    return progress;
}

} // namespace

QWidget* makeTrainButtons(Workspace& workspace) {
    auto* buttons = new QWidget;
    auto* rows = tightLayout<QVBoxLayout>(buttons);
    rows->setSpacing(6);
    QPushButton* play = addTrainButton(
        *rows, "play", {}, [&] { workspace.setPlaying(!workspace.isPlaying()); }, "primary");
    play->setToolTip(QKeySequence("Ctrl+Return").toString(QKeySequence::NativeText));
    auto* row = new QHBoxLayout;
    rows->addLayout(row);
    QPushButton* restart =
        addTrainButton(*row, "restart", i18n("Back to step 0"), [&] { pauseAt(workspace, 0); });
    QPushButton* once = addTrainButton(*row, "once", i18n("One step"), [&] {
        pauseAt(workspace, std::min(stepAskedFor(workspace) + 1, qRound(trainingSlider(workspace)->high)));
    });
    rows->addWidget(makeJumpProgress(workspace));

    const auto follow = [&workspace, play, restart, once] {
        const Control* slider = trainingSlider(workspace);
        const double step = slider ? slider->value.toDouble() : 0;
        const bool isOver = slider && step >= slider->high;
        const QString action = workspace.isPlaying() ? i18n("Pause")
                               : isOver              ? i18n("Watch it again")
                               : step > 0            ? i18n("Go on training")
                                                     : i18n("Train");
        play->setText(workspace.isPlaying() ? action : "▶ " + action);
        play->setAccessibleName(action);
        play->setEnabled(slider != nullptr);
        restart->setEnabled(step > 0);
        once->setEnabled(slider && !isOver);
    };
    QObject::connect(&workspace, &Workspace::slideChanged, buttons, follow);
    QObject::connect(&workspace, &Workspace::playingChanged, buttons, follow);
    follow();
    return buttons;
}

QWidget* makeModelButtons(Workspace& workspace) {
    TrainingKeeper& keeper = TrainingKeeper::of(workspace);
    auto* buttons = new QWidget;
    auto* rows = tightLayout<QVBoxLayout>(buttons);
    rows->setSpacing(6);
    addTrainButton(*rows, "explore", i18n("Open in Explore"), [&] { keeper.openInExplore(); });
    addTrainButton(*rows, "save", i18n("Save model…"),
                   [&keeper, buttons] { keeper.askAndSave(buttons->window()); });
    const auto follow = [&workspace, buttons] { buttons->setEnabled(trainingSlider(workspace) != nullptr); };
    QObject::connect(&workspace, &Workspace::slideChanged, buttons, follow);
    follow();
    return buttons;
}

} // namespace attnlab
