#include "ui/course/sentence_use.h"

#include "ui/course/catalogue.h"

namespace attnlab {

// A step that reads the sentence fails without one, at once, or else shows other words.
bool ignoresSentence(Scene scene, const StopRequested& stop) {
    const auto wordsShown = [&] {
        QStringList words;
        const Slide slide = buildSlide(scene, {}, stop);
        for (const Mark& mark : slide.figure.marks)
            if (const auto* text = std::get_if<TextMark>(&mark.shape))
                words << text->text;
        return words;
    };
    const QString sentence = std::exchange(scene.text, {});
    try {
        const QStringList without = wordsShown();
        scene.text = sentence;
        return without == wordsShown();
    } catch (const Error&) {
        return false;
    }
}

} // namespace attnlab
