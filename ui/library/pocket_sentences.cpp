#include "ui/library/pocket_sentences.h"

#include "ui/library/models.h"
#include "ui/library/pack_files.h"
#include "ui/words/i18n.h"

#include <QJsonArray>

namespace attnlab {

bool PocketSentences::include(const QString& text) const {
    QStringList places;
    for (QStringList words : choices) {
        for (QString& word : words)
            word = QRegularExpression::escape(word);
        places << "(?:" + words.join('|') + ')';
    }
    return text.simplified().contains(
        QRegularExpression('^' + places.join(" ?") + '$', QRegularExpression::CaseInsensitiveOption));
}

PocketSentences pocketSentences(const QString& pair) {
    return readPocketSentences(BundledModel::pocketOf(pair).folder() + "/sentences.json");
}

PocketSentences readPocketSentences(const QString& path) {
    constexpr int mostExamples = 6;
    constexpr int mostSlots = 16; // Each one that may be left out doubles the ways to match a text.
    const QJsonObject json = readPackJson(path);
    if (json["slots"].toArray().size() > mostSlots)
        throw Error("%1 may have at most %2 “slots”.", path, mostSlots);
    PocketSentences sentences{.separator = json["separator"].toString()};
    for (const QJsonValue words : json["slots"].toArray())
        sentences.choices << words.toVariant().toStringList();
    sentences.examples = QStringList(json["example"].toString()) + json["unseen"].toObject().keys();
    sentences.examples.removeDuplicates();
    sentences.examples = sentences.examples.mid(0, mostExamples);
    if (sentences.choices.isEmpty() || sentences.choices.contains(QStringList()) ||
        !sentences.include(sentences.examples.first()))
        throw Error("%1 needs lists of words as its “slots”, and an “example” that is made of them.", path);
    return sentences;
}

} // namespace attnlab
