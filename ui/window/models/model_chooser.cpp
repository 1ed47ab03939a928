#include "ui/window/models/model_chooser.h"

#include "core/training/toy_tasks.h"
#include "ui/course/catalogue.h"
#include "ui/course/without_checkpoint.h"
#include "ui/explore/chat.h"
#include "ui/library/checkpoint_fit.h"
#include "ui/library/choices.h"
#include "ui/library/hub/cache.h"
#include "ui/library/models.h"
#include "ui/scene/import.h"
#include "ui/scene/sources.h"
#include "ui/window/models/open_model_dialog.h"
#include "ui/window/style.h"

#include <QFileDialog>
#include <QMenu>

namespace attnlab {
namespace {

Edit pretrainedChoice(const QString& name) {
    return [name](Scene& scene) {
        if (checkpointUse(scene.step) == CheckpointUse::None)
            scene.setStep("explore/stages");
        chooseModel(scene, name);
        if (!isTinyModel(name)) // Those read Chinese too.
            preferEnglishExample(scene);
        explore::preferChat(scene);
    };
}

/// One that a lesson has trained itself.
bool isToyModel(const Model& model) {
    return std::ranges::count(toyTaskNames, model.info().name) > 0;
}

/// The one that a lesson shows unless a checkpoint that fits is chosen; empty if it shows none.
QString tinyModelIn(const SlidePtr& slide) {
    const ModelPtr model = slide && !slide->traces.empty() ? slide->traces.front()->model() : nullptr;
    if (model && isToyModel(*model))
        return i18n("Trained just now: %1", model->info().name);
    return model && isTinyModel(asText(model->info().name)) ? asText(model->info().name) : QString();
}

} // namespace

ModelChooser::ModelChooser(Workspace& workspace, QWidget* parent)
    : QPushButton(parent), workspace_(workspace) {
    setObjectName("model");
    setFocusPolicy(Qt::TabFocus);
    setMenu(makeMenuFor(*this));
    connect(menu(), &QMenu::aboutToShow, this, &ModelChooser::fillMenu);
    connect(&workspace, &Workspace::sceneChanged, this, &ModelChooser::showChoice);
    connect(&workspace, &Workspace::slideChanged, this, &ModelChooser::showChoice);
    showChoice();
}

void ModelChooser::setRoom(int pixels) {
    room_ = pixels;
    showChoice();
}

bool ModelChooser::showsCheckpoint() const {
    const SlidePtr slide = workspace_.slide();
    return slide && slide->scene.model == workspace_.scene().model && !bundledModel(slide->scene.model) &&
           std::ranges::any_of(slide->traces, [](const TracePtr& trace) {
               return trace->model() && !trace->model()->info().family.empty() &&
                      !isToyModel(*trace->model());
           });
}

void ModelChooser::showChoice() {
    const Scene& scene = workspace_.scene();
    const std::optional<BundledModel> bundled = scene.import() ? std::nullopt : bundledModel(scene.model);
    const QString tiny = choosesPair() ? tinyModelIn(workspace_.slide()) : QString();
    const bool namesPair = choosesPair() && !showsCheckpoint() && tiny.isEmpty();
    if (choosesPair() && showsCheckpoint() && !workspace_.isBusy())
        checkpoint_ = scene.model;
    const QString source = scene.import() ? importName(scene) : scene.model;
    const QString name = !tiny.isEmpty() ? tiny
                         : namesPair     ? pairTitle(scene.pair)
                         : bundled       ? bundled->title()
                                         : source;
    setAccessibleName(namesPair ? i18n("Languages: %1", name) : i18n("Model: %1", name));
    setToolTip(asTooltip(name));
    // What goes first is a checkpoint's owner or folder, and a bundled model's languages.
    QString label = name;
    if (fontMetrics().horizontalAdvance(name) > room_ && !namesPair && tiny.isEmpty())
        label = bundled ? bundled->kindTitle() : name.section('/', -1, -1, QString::SectionSkipEmpty);
    setText(fontMetrics().elidedText(label, Qt::ElideRight, room_).replace('&', "&&") + " ▾");
}

void ModelChooser::fillMenu() {
    menu()->clear();
    const auto offer = [this](const QString& title, bool current, const Edit& edit) {
        QAction* action = menu()->addAction(QString(title).replace('&', "&&"), this, [this, edit] {
            workspace_.apply(edit);
            workspace_.rebuild();
        });
        action->setCheckable(true);
        action->setChecked(current);
    };
    const Scene& current = workspace_.scene();
    QStringList checkpoints = cachedModels();
    if (choosesPair()) {
        const bool checkpoint = showsCheckpoint();
        for (const QString& pair : languagePairs())
            offer(pairTitle(pair), !checkpoint && pair == workspace_.scene().pair,
                  [pair, checkpoint](Scene& scene) {
                      checkpoint ? chooseModel(scene, BundledModel{pair}.name()) : choosePair(scene, pair);
                  });
        if (checkpointUse(current.step) == CheckpointUse::None) {
            if (!bundledModel(current.model) && courseStepIds().contains(current.step)) {
                menu()->addSeparator();
                menu()->addAction(whyNoCheckpoint(stepNamed(current.step)))->setEnabled(false);
            }
            return;
        }
        if (!checkpoint_.isEmpty() && !isTinyModel(checkpoint_) && !checkpoints.contains(checkpoint_))
            checkpoints << checkpoint_;
    } else {
        for (const BundledModel& model : bundledModels())
            offer(model.title(), model.name() == current.model,
                  [model](Scene& scene) { chooseModel(scene, model.name()); });
    }
    menu()->addSeparator();
    const auto offerCheckpoint = [&](const QString& name, const QString& title) {
        offer(title, name == current.model && (!choosesPair() || showsCheckpoint()), pretrainedChoice(name));
    };
    for (const TinyModel& model : tinyModels())
        offerCheckpoint(model.name, model.title);
    for (const QString& name : checkpoints)
        offerCheckpoint(name, name);
    menu()->addSeparator();
    menu()
        ->addAction(i18n("Open by name…"), this, [this] { openPretrainedModel(workspace_, window()); })
        ->setObjectName("openByName");
    menu()->addAction(i18n("Open folder…"), this, &ModelChooser::chooseFolder);
}

void ModelChooser::chooseFolder() {
    const QString folder = QFileDialog::getExistingDirectory(window(), i18n("Open a model’s folder"));
    if (!folder.isEmpty())
        openPretrainedModel(workspace_, window(), folder);
}

void openPretrainedModel(Workspace& workspace, QWidget* parent, const QString& name) {
    auto* dialog = new OpenModelDialog(
        [&workspace, isGiven = !name.isEmpty()](const QString& opened) {
            workspace.apply([&](Scene& scene) {
                if (isGiven && !misfitOf(openModel(opened)->info(), checkpointUse(scene.step)).isEmpty())
                    scene.setStep("explore/stages");
                pretrainedChoice(opened)(scene);
            });
            workspace.rebuild(); // The same folder may hold new weights.
        },
        parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
    if (!name.isEmpty())
        dialog->enter(name);
}

} // namespace attnlab
