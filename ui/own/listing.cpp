#include "ui/own/listing.h"

#include <QRegularExpression>

namespace attnlab::own {
namespace {

/// One for each character. The common languages are alike enough for a slide.
QList<QColor> syntaxColours(const QString& code, const QString& language, const Theme& theme) {
    static const QStringList hashed{"python", "py", "sh", "bash", "shell", "r", "julia", "yaml", "toml"};
    static const QStringList slashed{"c",          "cpp", "c++",  "cuda", "java", "js",
                                     "javascript", "ts",  "rust", "go",   "json"};
    QList<QColor> colours(code.size(), theme.text);
    if (!hashed.contains(language) && !slashed.contains(language))
        return colours;
    const QRegularExpression token(
        QString(hashed.contains(language) ? "((?<!\\S)#.*)" : R"((//.*|/\*(?s:.*?)\*/))") +
        R"re(|("""(?s:.*?)"""|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')|\b(\d[\d.]*+(?:e-?\d+)?)|\b()re"
        "def|class|return|import|from|as|if|elif|else|for|while|in|is|not|and|or|with|lambda|yield|assert|"
        "try|"
        "except|None|True|False|true|false|null|const|let|var|function|fn|auto|void|int|float|struct)\\b");
    const QColor ofGroup[] = {theme.muted, theme.key, theme.negative, theme.value};
    for (const QRegularExpressionMatch& match : token.globalMatch(code))
        std::fill_n(colours.begin() + match.capturedStart(), match.capturedLength(),
                    ofGroup[match.lastCapturedIndex() - 1]);
    return colours;
}

} // namespace

double drawListing(Shapes& shapes, const QString& code, const QString& language, const QRectF& place,
                   int size, const Theme& theme) {
    const QString text = QString(code).replace('\t', "    ");
    const QList<QColor> colours = syntaxColours(text, language.toLower(), theme);
    const double padding = 0.7 * size, room = place.width() - 2 * padding;
    Lettering lettering{.style = {size}, .monospaced = true};
    double widest = 1;
    for (const QString& line : text.split('\n'))
        widest = std::max(widest, lettering.widthOf(line));
    lettering.style.size =
        std::max(textSize::smallest, static_cast<int>(size * std::min(1.0, room / widest)));
    const double pitch = 1.42 * lettering.style.size;

    const std::size_t panel = shapes.size();
    shapes.push_back(BoxMark{});
    double x = 0, y = place.top() + padding;
    for (qsizetype lineStart = 0, start = 0, end = 0; start < text.size(); start = end) {
        // A stretch of one colour, or as much of it as the line has room for.
        while (end < text.size() && text[end] != '\n' && colours[end] == colours[start] && end - start < 400)
            ++end;
        const auto stretch = [&] { return text.mid(start, end - start); };
        const qsizetype least = x == 0 ? 1 : 0, wanted = end;
        for (double width = 0;
             end - start > least && x + (width = lettering.widthOf(stretch())) > room + 1;) {
            const auto fitting =
                static_cast<qsizetype>(static_cast<double>(end - start) * (room + 1 - x) / width);
            end = std::clamp(start + fitting, start + least, end - 1);
        }
        if (end < text.size() && text[end].isLowSurrogate())
            ++end;
        lettering.style.colour = colours[start];
        const QPointF origin(place.left() + padding, y + 0.74 * pitch);
        lettering.drawOutlines(shapes, stretch(), origin + QPointF(x, 0));
        x += lettering.widthOf(stretch());
        const bool lineEnds = end < text.size() && text[end] == '\n';
        if (lineEnds || end < wanted) {
            lettering.addClearText(shapes, text.mid(lineStart, end - lineStart), origin);
            x = 0;
            y += pitch;
            end += lineEnds ? 1 : 0;
            lineStart = end;
        }
    }
    const double height = y + padding - place.top();
    shapes[panel] =
        BoxMark{{place.topLeft(), QSizeF(place.width(), height)}, {theme.panel, theme.rule, 1}, 8};
    return height;
}

} // namespace attnlab::own
