#include "ui/widgets/model_chooser.h"

#include "ui/hub/cache.h"
#include "ui/scene/examples.h"
#include "ui/scene/models.h"
#include "ui/widgets/open_model_dialog.h"
#include "ui/widgets/style.h"

#include <QFileDialog>
#include <QMenu>

namespace attnlab {
namespace {

/// Most published models read only English, so a Chinese example makes way for its counterpart.
Edit pretrainedChoice(const QString& name) {
    return [name](Scene& scene) {
        if (scene.chapter() != "explore")
            scene.setStep("explore/stages");
        scene.setModel(name);
        if (const qsizetype example = exampleSentences("zh-en").indexOf(scene.text); example >= 0) {
            scene.setText(exampleSentences("en-fr").value(example, scene.text));
            scene.pair = "en-fr";
        }
    };
}

} // namespace

ModelChooser::ModelChooser(Workspace& workspace, QWidget* parent)
    : QPushButton(parent), workspace_(workspace) {
    setObjectName("model");
    setFocusPolicy(Qt::TabFocus);
    setMenu(makeMenuFor(*this));
    connect(menu(), &QMenu::aboutToShow, this, &ModelChooser::fillMenu);
    connect(&workspace, &Workspace::sceneChanged, this, &ModelChooser::showChoice);
    showChoice();
}

void ModelChooser::showChoice() {
    const Scene& scene = workspace_.scene();
    const std::optional<BundledModel> bundled = bundledModel(scene.model);
    const QString name = choosesPair() ? pairTitle(scene.pair) : bundled ? bundled->title() : scene.model;
    setAccessibleName(choosesPair() ? i18n("Languages: %1", name) : i18n("Model: %1", name));
    setText(fontMetrics().elidedText(name, Qt::ElideLeft, 300).replace('&', "&&") + " ▾");
}

void ModelChooser::fillMenu() {
    menu()->clear();
    const auto offer = [this](const QString& title, bool current, const Edit& edit) {
        QAction* action = menu()->addAction(title, this, [this, edit] { workspace_.apply(edit); });
        action->setCheckable(true);
        action->setChecked(current);
    };
    if (choosesPair()) {
        for (const QString& pair : languagePairs())
            offer(pairTitle(pair), pair == workspace_.scene().pair,
                  [pair](Scene& scene) { scene.setPair(pair); });
        return;
    }
    for (const BundledModel& model : bundledModels())
        offer(model.title(), model.name() == workspace_.scene().model,
              [model](Scene& scene) { scene.setModel(model.name()); });
    menu()->addSeparator();
    for (const QString& name : cachedModels())
        offer(name, name == workspace_.scene().model, pretrainedChoice(name));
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
        [&workspace](const QString& opened) { workspace.apply(pretrainedChoice(opened)); }, parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
    if (!name.isEmpty())
        dialog->enter(name);
}

} // namespace attnlab
