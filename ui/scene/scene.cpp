#include "ui/scene/scene.h"

#include "ui/scene/controls.h"
#include "ui/scene/examples.h"
#include "ui/scene/models.h"
#include "ui/scene/sources.h"
#include "ui/words/i18n.h"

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
}

} // namespace

void Scene::setStep(const QString& id) {
    const QString before = chapter();
    if (!bundledModel(model) && checkpointUse(id) != checkpointUse(step))
        forgetControls(*this, Scope::Model);
    forgetControls(*this, Scope::Step);
    step = id;
    answerRevealed = false;
    if (chapter() != before) {
        controls = {};
        import.reset();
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
    import.reset();
    if (name == model)
        return;
    model = name;
    forgetTokens(*this);
    whatIf = {};
    forgetControls(*this, Scope::Model);
    const std::optional<BundledModel> bundled = bundledModel(name);
    if (!bundled || bundled->pair == pair)
        return;
    // An example makes way for its counterpart; the user's own sentence stays.
    if (const qsizetype example = exampleSentences(pair).indexOf(text); example >= 0)
        text = exampleSentences(bundled->pair).value(example);
    pair = bundled->pair;
}

void Scene::setPair(const QString& languages) {
    if (languages == pair)
        return;
    const std::optional<BundledModel> bundled = bundledModel(model);
    setModel(BundledModel{languages, bundled ? bundled->architecture : Architecture::Transformer}.name());
}

Edit setControl(const QString& name, const QJsonValue& value) {
    return [=](Scene& scene) { scene.controls[name] = value; };
}

Scene defaultScene() {
    const QString pair = language() == Language::Chinese ? "zh-en" : "en-fr";
    return {.pair = pair,
            .model = BundledModel{pair, Architecture::Transformer}.name(),
            .text = exampleSentences(pair).first()};
}

} // namespace attnlab
