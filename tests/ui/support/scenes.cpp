#include "tests/ui/support/scenes.h"

#include "ui/figures/faults.h"
#include "ui/scene/examples.h"
#include "ui/scene/scene_json.h"

#include <QJsonDocument>

namespace attnlab::test {
namespace {

std::vector<Scene> variationsOf(const Slide& slide) {
    std::vector<Scene> scenes;
    const auto vary = [&](const Edit& edit) {
        Scene scene = slide.scene;
        edit(scene);
        scenes.push_back(scene);
    };
    if (!slide.answer.isEmpty())
        vary([](Scene& scene) { scene.answerRevealed = true; });
    for (const Control& control : slide.controls) {
        if (control.type == Control::Type::Slider)
            for (const double end : {control.low, control.high})
                vary(control.set(end));
        if (control.type == Control::Type::Toggle)
            vary(setControl(control.name, !control.value.toBool()));
        if (control.type == Control::Type::Button)
            vary(control.press);
        const auto choices = static_cast<int>(control.choices.size());
        for (int choice = 0; choice<choices; choice += choices> 4 ? choices - 1 : 1)
            if (choice != control.value.toInt())
                vary(control.set(choice));
    }
    return scenes;
}

void checkSlide(const Slide& slide) {
    const QStringList faults = layoutFaults(slide.figure) + layoutFaults(slide.navigator);
    INFO((language() == Language::Chinese ? "--lang zh " : "--lang en ")
         << QJsonDocument(toJson(slide.scene)).toJson(QJsonDocument::Compact).toStdString());
    CHECK(faults.mid(0, 4).join('\n').toStdString() == "");
}

} // namespace

Scene sceneAt(const QString& step, const QString& text, const QString& pair) {
    return {.step = step, .pair = pair, .model = pair + "-transformer", .text = text};
}

QStringList textsOf(const Figure& figure) {
    QStringList texts;
    for (const Mark& mark : figure.marks)
        if (const auto* text = std::get_if<TextMark>(&mark.shape))
            texts << text->text;
    return texts;
}

void checkLayoutOf(const QString& step) {
    for (const Language wanted : {Language::English, Language::Chinese}) {
        const InLanguage scope(wanted);
        for (const auto& [pair, shortest] : {std::pair("zh-en", "好"), {"en-fr", "Go"}}) {
            const QStringList examples = exampleSentences(pair);
            for (const QString& text : {QString(shortest), examples.first(), examples.last()}) {
                const Slide slide = buildSlide(sceneAt(step, text, pair));
                checkSlide(slide);
                for (const Scene& scene : variationsOf(slide))
                    checkSlide(buildSlide(scene));
            }
        }
    }
}

} // namespace attnlab::test
