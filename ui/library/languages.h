#pragma once

// A language pair is a folder with a pack.json, which docs/languages.md describes.

#include <QHash>
#include <QRegularExpression>
#include <QStringList>

namespace attnlab {

/// A text that a pack gives in each of the interface's languages.
struct PackText {
    QString english;
    QString chinese;

    QString shown() const;
};

struct LanguagePack {
    QString pair; ///< The folder's name.
    QString folder;
    int order = 0;
    PackText title;
    QString source; ///< The code of the language that it reads.
    PackText sourceName;
    QString script;
    QRegularExpression letter; ///< Of that script.
    double lettersPerCharacter = 1;
    QStringList examples; ///< The running example first, a long one last.
    QStringList trainedOn;
    QHash<QString, QList<QStringList>> lessonExamples; ///< Rows of texts, none of them empty.
    QString vectors; ///< A path, to which ".words" and ".safetensors" are added.
    QString qualityByLength;

    /// A sentence that suits a step's point, or else the running example.
    QString example(const QString& name) const;
    /// What a step can't do without: that many rows and texts in each, or more. Throws an Error otherwise.
    QList<QStringList> exampleRows(const QString& name, int rows, int columns) const;
    QStringList exampleRow(const QString& name, int columns) const {
        return exampleRows(name, 1, columns)[0];
    }
    /// For what else a step assumes of its example.
    void requireOfExample(const QString& name, bool suits) const;
    bool wasTrainedOn(const QString& text) const;
};

/// Throws an Error that names the file and the fault.
LanguagePack readLanguagePack(const QString& folder);

/// The program's and the user's, as they were at the first call. Never empty: it throws an Error instead.
const QList<LanguagePack>& languagePacks();
/// Why the others can't be used.
QStringList languagePackFaults();
/// Throws an Error if there is none, or it is damaged.
const LanguagePack& languagePack(const QString& pair);
/// The first that reads the language with this code, or else the first of all.
const LanguagePack& packReading(const QString& source);
/// The first whose script `text` is written in; null if that can't be told.
const LanguagePack* packSuitedTo(const QString& text);

QStringList languagePairs();
QString pairTitle(const QString& pair);
QStringList exampleSentences(const QString& pair);

} // namespace attnlab
