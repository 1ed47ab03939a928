#include "tests/ui/walk/hand.h"

#include "ui/library/languages.h"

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

QStringList entriesOf(const QString& folder) {
    QStringList paths;
    for (const QFileInfo& entry : QDir(folder).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot))
        paths << entry.absoluteFilePath();
    return paths;
}

} // namespace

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

QString Hand::anyFile() {
    if (chance(60))
        return any(entriesOf("tests/fixtures/families"));
    if (chance(70))
        return any(entriesOf("tests/fixtures/arrays"));
    return any(entriesOf(folder_.path()) << folder_.filePath("missing.npy"));
}

} // namespace attnlab::test
