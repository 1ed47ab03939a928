#pragma once

#include "ui/page/page.h"

namespace attnlab::lessons::embeddings {

/// Vectors learned from contexts alone, and the counts they were learned from. See resources/vectors.
struct WordVectors {
    /// Two words, and how often they stood within two places of each other.
    struct Meeting {
        int first = 0;
        int second = 0;
        int count = 0;
    };

    explicit WordVectors(const LanguagePack& pack);
    std::size_t bytes() const;

    /// How often each word stood beside this one.
    Vector neighbourCounts(int word) const;
    /// Some words' vectors, for which the inspector says where they come from.
    Table rowsOf(const std::vector<int>& indices) const;
    QStringList labels(const std::vector<int>& indices) const;

    QString language;
    QStringList words;
    Matrix vectors; ///< A row of length 1 for each word.
    std::vector<Meeting> meetings;
    Vector totals; ///< Each word's neighbours in all.
};

/// Those of the scene's source language, credited in the footer.
std::shared_ptr<const WordVectors> wordVectors(Page& page);

/// Adds a field for words, and returns between `fewest` and `most` known ones. Unknown words get a hint, and
/// the initial words make up any shortfall.
std::vector<int> chooseWords(Page& page, const WordVectors& known, const TextField& field,
                             const QString& initial, int fewest, int most);

/// The arithmetic of two words' cosine, for the inspector.
QString cosineWorking(const WordVectors& known, const Matrix& unitRows, int first, int second);

/// The words of one of the pack's lesson examples: at least `fewest` that have vectors, or it throws.
QString exampleWords(const Page& page, const WordVectors& known, const QString& name, int fewest,
                     int column = 0);

/// The known ones among the words of a text, each once.
std::vector<int> knownWords(const WordVectors& known, const QString& text, QStringList* unknown = nullptr);

} // namespace attnlab::lessons::embeddings
