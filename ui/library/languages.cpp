#include "ui/scene/examples.h"

#include "ui/scene/models.h"
#include "ui/words/i18n.h"

namespace attnlab {

QStringList exampleSentences(const QString& pair) {
    if (pair == "zh-en")
        return {"我喜欢吃洋葱。",
                "我真的不喜欢吃洋葱。",
                "我爱你。",
                "他每天早上在公园里跑步。",
                "你昨天为什么没有来？",
                "我昨天在图书馆看书，我哥哥在家里做饭，我们晚上一起看了电影。"};
    return {"She has a red car.",
            "I am a student.",
            "I really don't like to eat onions.",
            "He runs in the park every morning.",
            "Why didn't you come yesterday?",
            QString("My brother bought a new house last year, but he still lives with our parents because he "
                    "is afraid of the dark.")};
}

QString trainingDataNote(const QString& model, const QString& text) {
    // The first three examples of each pair are in training/extra. The others are in no training file.
    constexpr int trainedOn = 3;
    const auto letters = [](QString sentence) {
        sentence.removeIf([](QChar character) { return !character.isLetterOrNumber(); });
        return sentence.toLower();
    };
    if (const std::optional<BundledModel> bundled = bundledModel(model))
        for (const QString& example : exampleSentences(bundled->pair).first(trainedOn))
            if (letters(example) == letters(text))
                return i18n("a training sentence");
    return {};
}

QString pairSuitedTo(const QString& text) {
    int han = 0;
    int latin = 0;
    for (const char32_t character : text.toUcs4()) {
        han += QChar::script(character) == QChar::Script_Han;
        latin += QChar::script(character) == QChar::Script_Latin;
    }
    // A character says about as much as three letters.
    if (han > 0 && han * 3 >= latin)
        return "zh-en";
    return han == 0 && latin > 0 ? "en-fr" : "";
}

} // namespace attnlab
