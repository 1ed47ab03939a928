#include "ui/library/choices.h"

#include "ui/library/models.h"
#include "ui/library/pocket_sentences.h"
#include "ui/words/i18n.h"

namespace attnlab {
namespace {

/// Empty if the scene's sentence is the user's own.
QString counterpartIn(const LanguagePack& pack, const Scene& scene) {
    const qsizetype place = exampleSentences(scene.pair).indexOf(scene.text);
    return place < 0 ? QString() : pack.examples.value(place, pack.examples.first());
}

bool showsPocketExample(const Scene& scene) {
    const std::optional<BundledModel> bundled = bundledModel(scene.model);
    return bundled && bundled->pocket && pocketSentences(bundled->pair).examples.contains(scene.text);
}

} // namespace

Scene defaultScene() {
    const QString source = language() == Language::Chinese ? "zh" : "en";
    const LanguagePack& pack = packReading(source);
    return {.pair = pack.pair, .model = BundledModel{pack.pair}.name(), .text = pack.examples.first()};
}

void chooseModel(Scene& scene, const QString& name) {
    if (name != scene.model && showsPocketExample(scene))
        scene.text = exampleSentences(scene.pair).first();
    const bool changes = name != scene.model;
    scene.setModel(name);
    const std::optional<BundledModel> bundled = bundledModel(name);
    if (!bundled || !changes)
        return;
    if (bundled->pocket) {
        if (const PocketSentences readable = pocketSentences(bundled->pair); !readable.include(scene.text))
            scene.text = readable.examples.first();
    } else if (const QString other = counterpartIn(languagePack(bundled->pair), scene); !other.isEmpty()) {
        scene.text = other;
    }
    scene.pair = bundled->pair;
}

void choosePair(Scene& scene, const QString& pair) {
    if (languagePack(pair).pair == scene.pair)
        return;
    const std::optional<BundledModel> bundled = bundledModel(scene.model);
    const BundledModel same{pair, bundled ? bundled->architecture : Architecture::Transformer};
    const QString other = counterpartIn(languagePack(pair), scene);
    chooseModel(scene, (bundledModel(same.name()) ? same : BundledModel{pair}).name());
    // The pack may lack that model, or the scene may have had it already.
    if (!other.isEmpty())
        scene.setText(other);
    scene.pair = pair;
}

void preferEnglishExample(Scene& scene) {
    const QString source = "en"; // Named, or GCC 13 takes the result for a reference to it.
    const LanguagePack& english = packReading(source);
    if (const QString other = counterpartIn(english, scene);
        !other.isEmpty() && languagePack(scene.pair).source != english.source) {
        scene.setText(other);
        scene.pair = english.pair;
    }
}

QStringList examplesFor(const Scene& scene) {
    const std::optional<BundledModel> bundled = bundledModel(scene.model);
    return bundled && bundled->pocket && scene.chapter() == "explore"
               ? pocketSentences(bundled->pair).examples
               : exampleSentences(scene.pair);
}

} // namespace attnlab
