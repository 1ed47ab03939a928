#include "ui/window/train/train_sidebar.h"

#include "ui/train/controls.h"
#include "ui/window/style.h"
#include "ui/window/train/train_buttons.h"
#include "ui/window/train/training_keeper.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QScrollArea>
#include <QSpinBox>

#include <set>

namespace attnlab {
namespace {

class TrainSidebar : public QWidget {
public:
    explicit TrainSidebar(Workspace& workspace) : workspace_(workspace), grid_(new QGridLayout(this)) {
        namespace controls = train::controls;
        using train::Plan;
        grid_->setContentsMargins(0, 0, 4, 0);
        grid_->setVerticalSpacing(6);
        for (int column = 0; column < columns; ++column)
            grid_->setColumnStretch(column, 1);
        addTask();
        addAcross(makeTrainButtons(workspace));

        beginGroup();
        const std::set<double> rates{0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 100};
        addChooser(controls::layers, 2, {1, 2, 3, 4, 6},
                   [](const Plan& plan) { return plan.settings.layers; });
        addChooser(controls::heads, 2, {1, 2, 4, 8}, [](const Plan& plan) { return plan.settings.heads; });
        addChooser(controls::width, 2, {8, 16, 32, 64, 128, 256},
                   [](const Plan& plan) { return plan.settings.width; });
        addChooser(controls::learningRate, 3, rates,
                   [](const Plan& plan) { return plan.settings.learningRate; });
        addCounter(controls::steps, 3, [](const Plan& plan) { return plan.settings.steps; });
        addCounter(controls::seed, 2, [](const Plan& plan) { return static_cast<int>(plan.settings.seed); });
        addSwitch(controls::positions, row_, &TrainingSettings::positions);
        addSwitch(controls::mask, row_ + 1, &TrainingSettings::mask);
        row_ += 2;
        column_ = 0;

        beginGroup();
        addComparison();
        const auto [label, box] =
            addChooser(controls::otherRate, columns, rates, [](const Plan& plan) { return plan.otherRate; });
        followers_ << [label = label, box = box](const Plan& plan) {
            label->setVisible(plan.change == "learningRate");
            box->setVisible(plan.change == "learningRate");
        };

        beginGroup();
        addAcross(makeModelButtons(workspace));
        grid_->setRowStretch(row_, 1);
        connect(&workspace, &Workspace::sceneChanged, this, &TrainSidebar::followScene);
        followScene();
    }

private:
    static constexpr int columns = 6;

    void change(const Edit& edit) {
        workspace_.setPlaying(false);
        workspace_.apply(train::changeSetting(edit));
    }

    // Not at every step of a run, which would undo what is being typed or chosen meanwhile.
    void followScene() {
        QJsonObject settings = workspace_.scene().controls;
        settings[train::controls::trained.name] = 0;
        if (workspace_.scene().step == train::stepId && std::exchange(shown_, settings) != settings)
            follow();
    }

    void follow() {
        const train::Plan plan(workspace_.scene());
        for (const auto& show : followers_)
            show(plan);
    }

    void addAcross(QWidget* widget) { grid_->addWidget(widget, row_++, 0, 1, columns); }
    void beginGroup() { grid_->setRowMinimumHeight(row_++, 8); }

    /// Under its name, beside the one before while there is room.
    QLabel* place(const Declaration& control, QWidget* widget, int span) {
        QLabel* label = makeLabel(i18n(control.label), "quiet");
        label->setBuddy(widget);
        widget->setObjectName("train." + control.name);
        widget->setAccessibleName(label->text());
        widget->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        if (qobject_cast<QComboBox*>(widget))
            widget->setFocusPolicy(Qt::TabFocus);
        grid_->addWidget(label, row_, column_, 1, span);
        grid_->addWidget(widget, row_ + 1, column_, 1, span);
        column_ = (column_ + span) % columns;
        row_ += column_ == 0 ? 2 : 0;
        return label;
    }

    void addTask() {
        using train::controls::task;
        auto* box = new QComboBox;
        for (const Option& option : task.options)
            box->addItem(i18n(option.label));
        place(task, box, columns);
        QLabel* file = makeLabel({}, "quiet");
        file->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        addAcross(file);
        connect(box, &QComboBox::activated, this,
                [this](int index) { chooseTask(task.options[index].name); });
        followers_ << [box, file](const train::Plan& plan) {
            box->setCurrentIndex(task.indexOf(plan.task));
            file->setText(plan.file);
            file->setVisible(plan.isOwn());
        };
    }

    void chooseTask(const QString& task) {
        workspace_.setPlaying(false);
        if (task != "corpus" && task != "pairs") {
            if (task != train::Plan(workspace_.scene()).task)
                workspace_.apply(train::chooseTask(task));
            return;
        }
        follow(); // The task changes only once the file is read.
        const QString path = QFileDialog::getOpenFileName(
            this, task == "pairs" ? i18n("Open a table of sentences and their translations")
                                  : i18n("Open a text, with an example on each line"));
        if (!path.isEmpty())
            TrainingKeeper::of(workspace_).openFile(window(), path, task == "pairs");
    }

    /// A scene may have a value that isn't among the usual ones.
    std::pair<QLabel*, QComboBox*> addChooser(const Declaration& control, int span,
                                              const std::set<double>& usual,
                                              const std::function<double(const train::Plan&)>& valueIn) {
        auto* box = new QComboBox;
        box->setMaxVisibleItems(16);
        connect(box, &QComboBox::activated, this, [this, box, name = control.name] {
            change(setControl(name, box->currentData().toDouble()));
        });
        followers_ << [box, usual, valueIn](const train::Plan& plan) {
            box->clear();
            std::set<double> values = usual;
            values.insert(QString::number(valueIn(plan)).toDouble());
            for (const double value : values)
                box->addItem(QString::number(value), value);
            box->setCurrentText(QString::number(valueIn(plan)));
        };
        return {place(control, box, span), box};
    }

    void addCounter(const Integer& control, int span, const std::function<int(const train::Plan&)>& valueIn) {
        auto* box = new QSpinBox;
        box->setRange(qRound(control.range.low), qRound(std::min(control.range.high, 2e9)));
        box->setKeyboardTracking(false);
        place(control, box, span);
        connect(box, &QSpinBox::valueChanged, this,
                [this, &control](int value) { change(control.set(value)); });
        followers_ << [box, valueIn](const train::Plan& plan) {
            const QSignalBlocker quiet(box);
            box->setValue(valueIn(plan));
        };
    }

    void addSwitch(const Toggle& control, int row, bool TrainingSettings::*setting) {
        auto* box = new QCheckBox(i18n(control.label));
        box->setObjectName("train." + control.name);
        box->setFocusPolicy(Qt::TabFocus);
        grid_->addWidget(box, row, columns / 2, 1, columns / 2);
        connect(box, &QCheckBox::clicked, this, [this, &control](bool on) { change(control.set(on)); });
        followers_ << [box, setting](const train::Plan& plan) { box->setChecked(plan.settings.*setting); };
    }

    void addComparison() {
        using train::controls::compare;
        auto* box = new QComboBox;
        place(compare, box, columns);
        connect(box, &QComboBox::activated, this,
                [this](int index) { change(compare.set(compare.options[index].name)); });
        followers_ << [box](const train::Plan& plan) {
            box->clear();
            for (const QString& option : compare.optionNames())
                box->addItem(option == "nothing" ? i18n("no other run")
                             : option == "learningRate"
                                 ? i18n("another learning rate")
                                 : train::Plan::describe(option, plan.changed(option)));
            box->setCurrentIndex(compare.indexOf(plan.change));
        };
    }

    Workspace& workspace_;
    QGridLayout* grid_;
    int row_ = 0;
    int column_ = 0;
    QJsonObject shown_;
    QList<std::function<void(const train::Plan&)>> followers_;
};

} // namespace

QWidget* makeTrainSidebar(Workspace& workspace) {
    auto* scroller = new QScrollArea;
    scroller->setWidget(new TrainSidebar(workspace));
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setFixedWidth(280);
    return scroller;
}

} // namespace attnlab
