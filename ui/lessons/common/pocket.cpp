#include "ui/lessons/common/pocket.h"

#include "ui/lessons/common/controls.h"
#include "ui/scene/models.h"
#include "ui/scene/scene_json.h"
#include "ui/words/resources.h"

namespace attnlab::lessons {

Pocket runPocket(Page& page, const Intervention& whatIf) {
    const QString folder = resourcePath("models/" + page.scene().pair + "-pocket");
    const QJsonObject sentences = readJsonFile(folder + "/sentences.json");
    QStringList words;
    int number = 0;
    for (const QJsonValue slot : sentences["slots"].toArray()) {
        const QStringList choices = slot.toVariant().toStringList();
        if (choices.size() == 1) {
            words << choices.first();
            continue;
        }
        const TextField control = controls::pocketWord.at(number++);
        const qsizetype chosen =
            std::max<qsizetype>(0, choices.indexOf(page.value(control).value_or(choices.first())));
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
    Pocket pocket{.model = openModel(folder, page.stop()),
                  .sentence = words.join(sentences["separator"].toString())};
    pocket.trace = page.run(pocket.model, {.text = pocket.sentence.toStdString(), .intervention = whatIf});
    page.addFootnote(i18n("numbers are rounded"));
    return pocket;
}

} // namespace attnlab::lessons
