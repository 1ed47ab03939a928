#include "tests/ui/walk/hand.h"

#include "ui/library/languages.h"
#include "ui/words/resources.h"

#include <QDir>

namespace attnlab::test {
namespace {

QStringList oddTexts() {
    return {"",
            "   ",
            ".",
            "<b>bold</b> &amp; <img src=x>",
            "%1 %2 %s \\n $x^2$ {_}",
            "[MASK] <mask> </s> <|endoftext|> <unk>",
            "👩‍👩‍👧 🧅🧅",
            "مرحبا שלום \u202eabc\u202c",
            "e\u0301\u0301\u0301 \u200b\ufeff\u00ad",
            "魑魅魍魉 𠀀 ｆｕｌｌ",
            "a\tb\u2028c\x01",
            QString(QChar(0xd83d)),
            QString(300, 'w'),
            QString("word ").repeated(3000),
            QString("我").repeated(700)};
}

QStringList markdownBlocks() {
    return {"# A title",
            "## 标题 with $q_i$",
            "- **One**\n  - *two*\n1. `three`",
            R"($$\alpha_j = \frac{\exp e_j}{\sum_{k=1}^{n} \sqrt{e_k}}$$)",
            R"($$\begin{pmatrix} a & b \\ c & \hat{d} \end{pmatrix}$$)",
            "| a | b |\n|---|--:|\n| 1 | $x^2$ |",
            "```python\ndef f(q):\n    return q  # why\n```",
            "> A quotation",
            "<!-- A note. -->",
            "![w:200](colour.png)",
            "![bg right](colour.png)",
            "![](attnlab:attention/softmax?text=She has a red car.)",
            "![](attnlab:explore/heatmap?kind=cross&layer=1)"};
}

QStringList entriesOf(const QString& folder) {
    QStringList paths;
    for (const QFileInfo& entry : QDir(folder).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot))
        paths << entry.absoluteFilePath();
    return paths;
}

} // namespace

QString Hand::anyExample() {
    const QStringList examples = exampleSentences(ui_.scene().pair);
    return any(examples.first(examples.size() - 1));
}

QString Hand::anySentence() {
    if (chance(25))
        return any(oddTexts());
    const QString pair = chance(88) ? ui_.scene().pair : any<QString>({"zh-en", "en-fr"});
    const QStringList examples = exampleSentences(pair);
    if (chance(60))
        return chance(4) ? examples.last() : any(examples.first(examples.size() - 1));
    // A sentence that no cache has seen.
    const QString words = examples.join(' ');
    return words.mid(below(words.size()), 1 + below(pair == "zh-en" ? 9 : 30));
}

QString Hand::anyEntry() {
    if (chance(35))
        return anySentence();
    return any<QString>({"0", "1", "2.5", "−3", "0,5", "-0", "1e30", "-1e308", "1e-320", "nan", "inf", "１２",
                         "king", "cat dog", "猫", "zh-en-attention", "en-fr-transformer", "no/such-model"});
}

QString Hand::anyMarkdown() {
    QStringList blocks;
    for (int count = below(5); count >= 0; --count) {
        const QString block = chance(15) ? anySentence().left(400) : any(markdownBlocks());
        blocks << (chance(15) ? block.left(below(block.size() + 1)) : block); // Half typed.
    }
    return blocks.join("\n\n");
}

QString Hand::writeMarkdownLecture() {
    QFile::copy("tests/fixtures/pictures/colour.png", folder_.filePath("colour.png"));
    QStringList slides{"# Week 6"};
    for (int count = below(4); count >= 0; --count)
        slides << (chance(60) ? anyMarkdown() : "![](attnlab:" + any(courseStepIds()) + ')');
    return folder_.write("week.md", slides.join("\n\n---\n\n").toUtf8());
}

QString Hand::anyTextFile() {
    QStringList lines;
    const bool pairs = chance(40);
    for (int count = any<int>({0, 3, 40}); count > 0; --count)
        lines << anyExample() + asText(count) + (pairs ? '\t' + anyExample() : QString());
    return folder_.write(pairs ? "pairs.tsv" : "lines.txt", lines.join('\n').toUtf8());
}

QString Hand::anyPicture() {
    return QDir("tests/fixtures/pictures")
        .absoluteFilePath(
            any<QString>({"colour.png", "grey.png", "palette.png", "transparent.png", "turned.jpg"}));
}

QString Hand::anyFile() {
    if (chance(80))
        return any(
            entriesOf("tests/fixtures/" + any<QString>({"families", "families", "families", "classifiers",
                                                        "pictures", "arrays", "arrays", "tables"})));
    return any(entriesOf(folder_.path()) << folder_.filePath("missing.npy"));
}

} // namespace attnlab::test
