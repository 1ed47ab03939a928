#pragma once

#include <QList>
#include <QString>

#include <vector>

namespace attnlab::markdown {

/// Not counting its comments and pictures' addresses.
constexpr int maxSlideCharacters = 20'000;

struct Emphasis {
    bool bold = false;
    bool italic = false;
    bool code = false;
    bool struck = false;
    bool link = false;
    int raised = 0; ///< 1 in a superscript, −1 in a subscript.

    bool operator==(const Emphasis&) const = default;
};

struct Span {
    enum class Kind { Text, Formula, DisplayedFormula, Picture, Break };

    Kind kind = Kind::Text;
    QString text; ///< Or the LaTeX, or the picture's address.
    Emphasis emphasis;
    int line = 0;    ///< Of a formula or a picture.
    QString options; ///< A picture's, such as "w:300" or "bg right".
};

using Spans = std::vector<Span>;

struct Block {
    enum class Kind { Paragraph, Heading, Code, Quote, Bullets, Numbers, Item, Table, Row, Rule, Columns };

    Kind kind = Kind::Paragraph;
    Spans spans;
    std::vector<Block> children; ///< Items, of a list or of columns; a table's rows; a row's paragraphs.
    int number = 0;              ///< A heading's level, or a list's first number.
    Qt::Alignment alignment = Qt::AlignLeft;
    QString label; ///< The language of code, or the box of a task.
};

using Blocks = std::vector<Block>;

/// One slide's Markdown. Comments are left out. Throws an Error that names the line.
Blocks blocksOf(const QString& text, int firstLine = 1);

/// With formulas as they were typed, and without pictures.
QString plainText(const Spans& spans);
/// Those of every block, at any depth.
Spans spansIn(const Blocks& blocks);
Spans takeSpans(Blocks& blocks, bool (*wanted)(const Span&));
/// Whether it is a paragraph with nothing to show.
bool isBlank(const Block& block);

} // namespace attnlab::markdown
