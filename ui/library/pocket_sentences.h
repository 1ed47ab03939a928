#pragma once

#include <QStringList>

namespace attnlab {

/// All that a pocket model can read: one word from each list. An empty word leaves that place out.
struct PocketSentences {
    QList<QStringList> choices;
    QString separator;
    QStringList examples; ///< A few, of which the first is the one to start with.

    /// Whatever its capitals.
    bool include(const QString& text) const;
};

/// Throws an Error if the pair has no pocket model.
PocketSentences pocketSentences(const QString& pair);
/// From a sentences.json.
PocketSentences readPocketSentences(const QString& path);

} // namespace attnlab
