#include "tests/ui/support/scenes.h"

#include <random>

namespace attnlab::test {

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

bool isUnderTest(const QString& step) {
    return step.startsWith(qEnvironmentVariable("ATTNLAB_STEPS"));
}

QStringList seededSentences(const QString& pair, int count) {
    const QList<QStringList> english{
        {"", "", "", "Yesterday ", "I think ", "Why ", "If it rains, "},
        {"she ", "Tom ", "we ", "my grandmother ", "the students ", "nobody ", "the old dog "},
        {"likes ", "bought ", "doesn't want ", "saw ", "will read ", "has lost ", "", "gave Mary "},
        {"a red car", "it", "the book", "three green apples", "her blue bag", "a xylophone", "tea", ""},
        {"", "", " at school", " every morning", " because he was tired"},
        {".", ".", "?", ""}};
    const QList<QStringList> chinese{{"", "", "", "昨天", "我觉得", "为什么", "如果下雨，"},
                                     {"我", "汤姆", "我们", "我奶奶", "学生们", "她", "那只狗"},
                                     {"", "", "在家", "每天", "真的不"},
                                     {"喜欢", "买了", "想要", "看见了", "吃", "丢了", ""},
                                     {"洋葱", "一辆红色的车", "这本书", "三个苹果", "魑魅", "茶", ""},
                                     {"。", "。", "吗？", ""}};
    std::mt19937 random(7);
    QStringList sentences;
    while (sentences.size() < count) {
        QString sentence;
        for (const QStringList& phrases : pair == "zh-en" ? chinese : english)
            sentence += phrases[static_cast<qsizetype>(random() % phrases.size())];
        sentences << sentence.simplified();
    }
    return sentences;
}

} // namespace attnlab::test
