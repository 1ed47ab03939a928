#include "ui/explore/tokens/words.h"

#include "ui/figures/table.h"
#include "ui/words/i18n.h"

#include <QRegularExpression>

namespace attnlab::explore {
namespace {

/// How a list of labels shows where its words end.
enum class WordMarks {
    Flags,       ///< By Token::continues.
    Spaces,      ///< ·the, as checkpoints' traces have it.
    Dots,        ///< un ·believ ·able, as the bundled models' traces have it.
    Hashes,      ///< un ##believ ##able
    TrailingAts, ///< un@@ believ@@ able
    WordEnds,    ///< un believ able</w>
};

WordMarks wordMarksOf(const std::vector<Token>& tokens, bool imported) {
    const auto any = [&](const char* pattern) {
        const QRegularExpression mark(QString::fromUtf8(pattern));
        return std::ranges::any_of(tokens,
                                   [&](const Token& token) { return asText(token.text).contains(mark); });
    };
    if (!imported || std::ranges::any_of(tokens, &Token::continues))
        return WordMarks::Flags;
    if (any("^⟨/?s⟩$"))
        return WordMarks::Dots;
    if (any("^##[^#]"))
        return WordMarks::Hashes;
    // One dot alone may be a real one, in a list of whole words.
    if (any(R"(^·.|\(2/[2-4]\))") || std::ranges::count(tokens, "·", &Token::text) > 1)
        return WordMarks::Spaces;
    return any(".@@$") ? WordMarks::TrailingAts : any(".</w>$") ? WordMarks::WordEnds : WordMarks::Flags;
}

/// As makeReadable() decides it, but from the labels that it made.
bool joinsUnspaced(const QString& before, const QString& label) {
    static const QString letter = R"((?![\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}])[\p{L}\p{M}\p{Nd}])";
    static const QRegularExpression ends(letter + R"((\(\d/\d\))?$)");
    static const QRegularExpression starts("^◌?" + letter);
    static const QRegularExpression restOfCharacter(R"(^(⟨[^⟩]+⟩|◌?.)\([2-4]/[2-4]\))");
    return label.contains(restOfCharacter) || (before.contains(ends) && label.contains(starts));
}

bool continuesWord(const Token& before, const Token& token, WordMarks marks) {
    if (before.special || token.special || before.segment != token.segment)
        return false;
    const QString last = asText(before.text);
    const QString label = asText(token.text);
    switch (marks) {
    case WordMarks::Flags:
        return token.continues;
    case WordMarks::Spaces:
        return joinsUnspaced(last, label);
    case WordMarks::Dots:
        return label.size() > 1 && label.startsWith(u'·');
    case WordMarks::Hashes:
        return label.size() > 2 && label.startsWith("##");
    case WordMarks::TrailingAts:
        return last.endsWith("@@");
    case WordMarks::WordEnds:
        return !last.endsWith("</w>");
    }
    return false;
}

/// 魑(1/3)魑(2/3)魑(3/3) is 魑.
QString withWholeCharacters(QString text) {
    static const QRegularExpression pieces(R"((⟨[^⟩]+⟩|◌?.)\(1/([2-4])\)(\1\([23]/\2\))*\1\(\2/\2\))");
    return text.replace(pieces, R"(\1)").replace(QRegularExpression("(?<=.)◌"), "");
}

} // namespace

QList<int> wordOfEach(const std::vector<Token>& tokens, bool imported) {
    const WordMarks marks = wordMarksOf(tokens, imported);
    // A word whose first piece has no form with a space gets the space as a piece. WordPiece and the bundled
    // models have no pieces for spaces.
    const auto dropsSpaces = [](const Token& token) {
        return token.text == "[CLS]" || token.text == "⟨s⟩" || token.text == "⟨/s⟩";
    };
    const bool dotIsSpace =
        (!imported || marks == WordMarks::Spaces || std::ranges::any_of(tokens, &Token::continues)) &&
        std::ranges::none_of(tokens, dropsSpaces);
    QList<int> words;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const Token& token = tokens[index];
        const bool spaced = index > 0 && tokens[index - 1].text == "·" && (dotIsSpace || index == 1) &&
                            !token.special && !token.text.starts_with("·");
        words << (index == 0
                      ? 0
                      : words.last() + (spaced || continuesWord(tokens[index - 1], token, marks) ? 0 : 1));
    }
    return words;
}

QString wordLabel(const std::vector<Token>& tokens, const QList<int>& pieces, bool imported) {
    // Worked out only for a label that has a mark to lose, since it reads every token.
    const auto marksAre = [&](WordMarks marks) { return wordMarksOf(tokens, imported) == marks; };
    QString word;
    for (const int index : pieces) {
        QString piece = labelOf(tokens[index]);
        if (index != pieces.first() && piece.startsWith("##"))
            piece.remove(0, 2);
        else if (index != pieces.first() && piece.startsWith(u'·') && marksAre(WordMarks::Dots))
            piece.remove(0, 1);
        if (index != pieces.last() && piece.endsWith("@@") && marksAre(WordMarks::TrailingAts))
            piece.chop(2);
        if (piece.endsWith("</w>") && marksAre(WordMarks::WordEnds))
            piece.chop(4);
        word += piece;
    }
    return pieces.size() > 1 ? withWholeCharacters(word) : word;
}

bool readsRightToLeft(const QStringList& labels) {
    int lead = 0;
    for (const QString& label : labels) {
        const bool special = (label.startsWith('[') && label.endsWith(']')) ||
                             (label.startsWith('<') && label.endsWith('>')) ||
                             (label.startsWith(u'⟨') && label.endsWith(u'⟩') && !label.endsWith("?⟩"));
        const auto letter = std::ranges::find_if(label, [](QChar unit) { return unit.isLetter(); });
        if (!special && letter != label.end())
            lead += letter->direction() == QChar::DirL ? -1 : 1;
    }
    return lead > 0;
}

} // namespace attnlab::explore
