#include "ui/scene/scene.h"

#include "ui/scene/controls.h"
#include "ui/scene/sources.h"

namespace attnlab {
namespace {

void forgetControls(Scene& scene, Scope scope) {
    for (const QString& name : scene.controls.keys())
        if (const Declaration* declaration = declarationOf(scene.chapter(), name);
            declaration && declaration->scope == scope)
            scene.controls.remove(name);
}

void forgetTokens(Scene& scene) {
    forgetControls(scene, Scope::Sentence);
    scene.pin.reset();
    scene.whatIf.scores.clear();
    scene.whatIf.weights.clear();
    scene.whatIf.words.clear();
    std::erase_if(scene.whatIf.patches, [](const Patch& patch) { return patch.row.has_value(); });
}

} // namespace

const Import* Scene::import() const {
    const auto* imported = std::get_if<Imported>(&source);
    return imported ? imported->import.get() : nullptr;
}

void Scene::setStep(const QString& id) {
    const QString before = chapter();
    const bool isCheckpoint = !model.startsWith(pair + '-');
    if (isCheckpoint && checkpointUse(id) != checkpointUse(step))
        forgetControls(*this, Scope::Model);
    forgetControls(*this, Scope::Step);
    step = id;
    answerRevealed = false;
    if (chapter() != before) {
        controls = {};
        source = ModelRun{};
        whatIf = {};
    }
    if (chapter() != before || chapter() != "explore")
        pin.reset();
}

void Scene::setText(const QString& sentence) {
    if (sentence != text)
        forgetTokens(*this);
    text = sentence;
}

void Scene::setModel(const QString& name) {
    // An import's layers and tokens are not the model's, even if that was chosen before it.
    if (import())
        source = ModelRun{};
    else if (name == model)
        return;
    model = name;
    forgetTokens(*this);
    whatIf = {};
    forgetControls(*this, Scope::Model);
}

Edit setControl(const QString& name, const QJsonValue& value) {
    return [=](Scene& scene) { scene.controls[name] = value; };
}

} // namespace attnlab
