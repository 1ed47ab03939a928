#include "ui/markdown/pieces.h"

#include "ui/words/i18n.h"

#include <QRegularExpression>

namespace attnlab::markdown {
namespace {

constexpr int mostPieces = 100'000;
constexpr const char* piecePattern = R"re(
    ^(?:[\ \t>]|[-*+]\ |\d+[.)]\ ){0,40}+ \K (?<fence>`{3,}+(?=[^`\n]*+$)|~{3,}+)
        (?: (?<language>[^\n]*+) \n (?<code>(?s:.*?)) ^[\ \t>]*+ \k<fence>[`~]*+ [\ \t]*+$ | (?<openFence>) )
  | `\$\$(?<quotedFormula>[^`]+?)\$\$`
  | (?<ticks>`++) (?: [^\n]{0,2000}? (?<!`)\k<ticks>(?!`) )?
  | <!-- (?: (?<comment>(?s:.*?)) --> | (?<openComment>) )
  | <aside\s+class=["']notes["'][^<>]*+> (?: (?<aside>(?s:.*?)) </aside> | (?<openAside>) )
  | <style\b[^<>]*+> (?: (?s:.*?) </style> (?<style>) | (?<openStyle>) )
  | ^[\ \t]*+ \K \$\$ (?: (?<block>(?s:.*?)) (?: (?<!\\)\$\$ | (?<openBlock>\n---+[\ \t]*\n|\z) ) )
  | \$\$ (?<displayed>(?:[^$\n]++|\n(?!\n))++) \$\$
  | ^[\ \t]*+ \K \\\[ (?<bracketed>[\ \n](?:[^\\\n]++|\\[^\[\]]|\n(?!\n))*+) \\\] (?=[\ \t]*+$)
  | \\\( (?<rounded>(?:[^\\\n]++|\\[^()\n])++) \\\)
  | \\[\\$`<!]
  | \$ (?!\s) (?<inline>(?:[^$`\\\n]++|\\.|\n(?![-*\#\n]))++) (?<!\s) \$ (?!\d)
  | !\[ (?<options>[^\[\]\n]*+) \] \( (?<address> <[^<>\n]*+>[^()\n]*+ | (?:[^()\n]++|\([^()\n]*+\))*+ ) \)
  | (?i: <img\s (?<attributes>[^<>]*+) > )
  | (?i: <(?<tag>/?(?:br|b|strong|i|em|sub|sup|code|kbd|del|u|mark|small|big|span|font|a|
                      h[1-6]|ul|ol|li|div|p|center|section|figure|figcaption)) (?:\s[^<>]*+|/)? > )
)re";

QRegularExpression attributeNamed(const QString& name) {
    return QRegularExpression("(?:^|\\s)" + name + R"re(\s*+=\s*+(?|"([^"]*+)"|'([^']*+)'|([^\s"']++)))re",
                              QRegularExpression::CaseInsensitiveOption);
}

/// Without the angle brackets and the title that CommonMark allows.
QString bareAddress(const QString& written) {
    static const QRegularExpression titled(
        R"(^(?|<([^<>]*)>.*|(\S+)\s+["'].*["']|((?!attnlab:)(?=.*"$).*\S)\s+".*")$)");
    const QRegularExpressionMatch match = titled.match(written.trimmed());
    return match.hasMatch() ? match.captured(1) : written.trimmed();
}

Piece pieceFrom(const QRegularExpressionMatch& match, int line) {
    const auto has = [&](const char* group) { return match.capturedStart(QString(group)) >= 0; };
    const auto text = [&](const char* group) { return match.captured(QString(group)); };
    const auto piece = [&](Piece::Kind kind, const QString& content = {}, const QString& options = {}) {
        return Piece{kind, match.capturedStart(), match.capturedEnd(), line, content, options};
    };
    for (const auto& [group, opening, closing] : {std::tuple("openFence", text("fence"), text("fence")),
                                                  {"openComment", "<!--", "-->"},
                                                  {"openAside", "<aside>", "</aside>"},
                                                  {"openStyle", "<style>", "</style>"},
                                                  {"openBlock", "$$", "$$"}})
        if (has(group))
            throw Error("Line %1: %2", line, i18n("This %1 has no closing %2.", opening, closing));
    if (text("language").trimmed() == "math")
        return piece(Piece::Kind::DisplayedFormula, '\n' + text("code"));
    for (const char* group : {"quotedFormula", "block", "displayed", "bracketed"})
        if (has(group))
            return piece(Piece::Kind::DisplayedFormula,
                         has("displayed") ? text(group).replace("\n>", "\n") : text(group));
    for (const char* group : {"rounded", "inline"})
        if (has(group))
            return piece(Piece::Kind::Formula, text(group));
    if (has("comment") || has("aside"))
        return piece(Piece::Kind::Comment, text("comment") + text("aside"));
    if (has("address"))
        return piece(Piece::Kind::Picture, bareAddress(text("address")), text("options"));
    if (has("attributes")) {
        static const QRegularExpression source = attributeNamed("src"), width = attributeNamed("width"),
                                        height = attributeNamed("height");
        const auto value = [&](const QRegularExpression& name) {
            return name.match(text("attributes")).captured(1);
        };
        return piece(Piece::Kind::Picture, value(source), "w:" + value(width) + " h:" + value(height));
    }
    if (has("tag"))
        return piece(Piece::Kind::Tag, text("tag").toLower());
    return piece(has("style") ? Piece::Kind::Hidden : Piece::Kind::Code);
}

} // namespace

QList<Piece> piecesOf(const QString& text, int firstLine) {
    static const QRegularExpression pattern(piecePattern, QRegularExpression::ExtendedPatternSyntaxOption |
                                                              QRegularExpression::MultilineOption);
    QList<Piece> pieces;
    qsizetype counted = 0;
    int line = firstLine;
    QRegularExpressionMatchIterator matches = pattern.globalMatch(text);
    while (matches.hasNext()) {
        const QRegularExpressionMatch match = matches.next();
        line += static_cast<int>(QStringView(text).mid(counted, match.capturedStart() - counted).count('\n'));
        counted = match.capturedStart();
        if (pieces.size() == mostPieces)
            throw Error("Line %1: %2", line,
                        i18n("A lecture holds at most %1 formulas, pictures, comments and bits of code.",
                             mostPieces));
        pieces << pieceFrom(match, line);
    }
    // PCRE has given up. To go on would show the notes after this place as words on the slides.
    if (!matches.isValid())
        throw Error("Line %1: %2", line,
                    i18n("A formula, comment or block of code here or further on is too long to be read."));
    return pieces;
}

} // namespace attnlab::markdown
