#include "ui/widgets/model_chooser.h"

#include "ui/scene/models.h"

#include <QMenu>

namespace attnlab {

ModelChooser::ModelChooser(Workspace& workspace, QWidget* parent)
    : QPushButton(parent), workspace_(workspace) {
    setObjectName("model");
    setAccessibleName(i18n("Model"));
    setFocusPolicy(Qt::TabFocus);
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, &ModelChooser::fillMenu);
    connect(&workspace, &Workspace::sceneChanged, this, &ModelChooser::showChoice);
    showChoice();
}

void ModelChooser::showChoice() {
    const Scene& scene = workspace_.scene();
    const std::optional<BundledModel> bundled = bundledModel(scene.model);
    const QString name = choosesPair() ? pairTitle(scene.pair) : bundled ? bundled->title() : scene.model;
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
}

} // namespace attnlab
