#pragma once

#include <QList>
#include <QString>

namespace attnlab::markdown {

/// A stretch of a source that CommonMark's rules must not take apart. Slides differ from documents here:
/// a formula's lines may begin with "+", a picture's path may hold spaces, and <eos> is a word, not a tag.
struct Piece {
    enum class Kind { Code, Formula, DisplayedFormula, Comment, Picture, Tag, Hidden };

    Kind kind = Kind::Code;
    qsizetype start = 0;
    qsizetype end = 0;
    int line = 1;    ///< Where its content begins.
    QString content; ///< The LaTeX, the comment's words, the picture's address, or a tag's name such as "/b".
    QString options; ///< What stands in a picture's brackets.
};

/// In order. `text` has only \n for line ends. Throws an Error that names the line of one that never ends.
QList<Piece> piecesOf(const QString& text, int firstLine = 1);

} // namespace attnlab::markdown
