#include "ui/lessons/common/pocket.h"

#include "ui/lessons/common/controls.h"
#include "ui/library/models.h"
#include "ui/library/pocket_sentences.h"

namespace attnlab::lessons {

Pocket runPocket(Page& page, const Intervention& whatIf, const QStringList& opening) {
    const PocketSentences sentences = pocketSentences(page.scene().pair);
    QStringList words;
    int number = 0;
    for (const QStringList& choices : sentences.choices) {
        if (choices.size() == 1) {
            words << choices.first();
            continue;
        }
        const TextField control = controls::pocketWord.at(number++);
        const auto preferred = std::ranges::find_first_of(choices, opening);
        const QString& initial = preferred == choices.end() ? choices.first() : *preferred;
        const qsizetype chosen =
            std::max<qsizetype>(0, choices.indexOf(page.value(control).value_or(initial)));
        words << choices[chosen];
        QStringList shown = choices;
        std::ranges::replace(shown, QString(), QString("–"));
        page.addControl({.type = Control::Type::Choice,
                         .name = control.name,
                         .label = i18n("Word %1", number),
                         .value = chosen,
                         .choices = shown,
                         .store = [=](Scene& scene, double index) {
                             control.set(choices.value(qRound(index)))(scene);
                             scene.pin.reset();
                         }});
    }
    words.removeAll(QString());
    Pocket pocket{.model = openModel(BundledModel::pocketOf(page.scene().pair).name(), page.stop()),
                  .sentence = words.join(sentences.separator)};
    pocket.trace = page.run(pocket.model, {.text = pocket.sentence.toStdString(), .intervention = whatIf});
    page.addFootnote(i18n("numbers are rounded"));
    return pocket;
}

} // namespace attnlab::lessons
