#include "ui/markdown/slides.h"

#include "ui/markdown/pieces.h"
#include "ui/words/i18n.h"

#include <QRegularExpression>

namespace attnlab::markdown {
namespace {

constexpr int mostLines = 200'000;
/// Every later slide inherits it.
constexpr int longestDirective = 2'000;

QString withoutQuotes(const QString& value) {
    const bool quoted =
        value.size() > 1 && value.front() == value.back() && (value[0] == '"' || value[0] == '\'');
    return quoted ? value.mid(1, value.size() - 2) : value;
}

/// Only the outermost keys, and of them only those that do something here. A value runs to its line's end,
/// colons and all, as Marp's loose YAML allows.
Directives directivesIn(const QString& text, int line) {
    static const QRegularExpression entry(
        R"(^(_?(?:marp|headingDivider|title|class|header|footer))[ \t]*+:(.*+))",
        QRegularExpression::MultilineOption);
    Directives directives;
    for (const QRegularExpressionMatch& match : entry.globalMatch(text)) {
        const QString value = withoutQuotes(match.captured(2).trimmed());
        if (value.size() > longestDirective)
            throw Error("Line %1: %2", line + text.left(match.capturedStart()).count('\n'),
                        i18n("“%1” may have at most %2 characters.", match.captured(1), longestDirective));
        directives[match.captured(1)] = value;
    }
    return directives;
}

QString withLinesTrimmed(const QString& text) {
    QStringList lines = text.trimmed().split('\n');
    for (QString& line : lines)
        line = line.trimmed();
    return lines.join('\n');
}

bool isForTheProgram(const QString& comment) {
    static const QRegularExpression start(
        R"(^(_?(marp|theme|style|headingDivider|lang|math|size|title|author|description|keywords|url|image|)"
        R"(paginate|header|footer|class|color|transition|background[A-Z]\w*)\s*:|)"
        R"(\.(slide|element)\b|fit$|prettier-ignore|markdownlint-))");
    return comment.contains(start);
}

/// Leaves an empty line for each that it takes. A file may also just begin with a rule.
Directives takeFrontMatter(QString& text) {
    static const QRegularExpression fenced(R"(\A\s*---+[ \t]*\n((?s:.*?))^(?:---+|\.\.\.)[ \t]*$)",
                                           QRegularExpression::MultilineOption);
    static const QRegularExpression firstEntry(R"(\A(#.*\n)*+\s*+[a-z_][\w-]*[ \t]*:(\s|\z))");
    const QRegularExpressionMatch match = fenced.match(text);
    if (!match.hasMatch() || !match.captured(1).contains(firstEntry))
        return {};
    const Directives directives =
        directivesIn(match.captured(1), 1 + static_cast<int>(text.left(match.capturedStart(1)).count('\n')));
    text.replace(0, match.capturedEnd(), QString(match.captured().count('\n'), '\n'));
    return directives;
}

/// Three dashes always part slides. More of them straight under words underline a heading.
bool partsSlides(const QString& line, bool afterWords) {
    static const QRegularExpression rule(R"(^ {0,3}([-*_])[ \t]*+(?:\1[ \t]*+){2,200}$)"),
        dashes(R"(^ {0,3}--+[ \t]*$)");
    if (line.contains(dashes))
        return line.trimmed() == "---" || !afterWords;
    return line.contains(rule);
}

class Splitter {
public:
    Splitter(Document& document, int mostSlides)
        : document_(document), inherited_(document.frontMatter), mostSlides_(mostSlides) {}

    void split(const QString& text) {
        static const QRegularExpression notesStart(R"(^\s*notes?:)",
                                                   QRegularExpression::CaseInsensitiveOption);
        static const QRegularExpression heading(R"(^(#{1,6})\s)");
        const QList<Piece> pieces = piecesOf(text);
        auto piece = pieces.begin();
        int divider = inherited_.value("headingDivider").toInt();
        bool afterWords = false;
        qsizetype start = 0;
        for (int number = 1; const QString& line : text.split('\n')) {
            for (; piece != pieces.end() && piece->end <= start; ++piece)
                if (piece->kind == Piece::Kind::Comment)
                    divider = directivesIn(piece->content.trimmed(), piece->line)
                                  .value("headingDivider", asText(divider))
                                  .toInt();
            const bool free = piece == pieces.end() || piece->start >= start;
            const qsizetype level = free ? heading.match(line).capturedLength(1) : 0;
            if (free && partsSlides(line, afterWords)) {
                finishSlide(number + 1);
            } else if (free && !inNotes_ && inherited_.value("marp") != "true" && line.contains(notesStart)) {
                inNotes_ = true; // To Marp, such a line is part of the slide.
                notes_ = line.section(':', 1) + '\n';
            } else {
                if (level > 0 && level <= divider)
                    finishSlide(number);
                (inNotes_ ? notes_ : text_) += line + '\n';
            }
            afterWords = !line.trimmed().isEmpty();
            start += line.size() + 1;
            ++number;
        }
        finishSlide(0);
    }

private:
    void finishSlide(int nextLine) {
        SlideSource slide = slideSourceOf(text_, line_, inherited_);
        slide.notes = (slide.notes + "\n\n" + notes_.trimmed()).trimmed();
        inherited_ = slide.directives;
        const QStringList names = inherited_.keys();
        for (const QString& name : names)
            if (name.startsWith('_')) // For one slide only.
                slide.directives[name.mid(1)] = inherited_.take(name);
        if (!slide.text.trimmed().isEmpty() || !slide.notes.isEmpty())
            document_.slides << slide;
        if (document_.slides.size() > mostSlides_)
            throw Error("Line %1: %2", line_, i18n("A lecture holds at most %1 slides.", mostSlides_));
        text_.clear();
        notes_.clear();
        inNotes_ = false;
        line_ = nextLine;
    }

    Document& document_;
    Directives inherited_;
    int mostSlides_;
    QString text_;
    QString notes_;
    bool inNotes_ = false;
    int line_ = 1;
};

} // namespace

SlideSource slideSourceOf(const QString& text, int firstLine, const Directives& inherited) {
    SlideSource slide{.line = firstLine, .directives = inherited};
    QStringList notes;
    qsizetype done = 0;
    for (const Piece& piece : piecesOf(text, firstLine)) {
        if (piece.kind != Piece::Kind::Comment && piece.kind != Piece::Kind::Hidden)
            continue;
        slide.text += text.mid(done, piece.start - done) +
                      QString(text.mid(piece.start, piece.end - piece.start).count('\n'), '\n');
        done = piece.end;
        if (const QString comment = withLinesTrimmed(piece.content); isForTheProgram(comment))
            slide.directives.insert(directivesIn(comment, piece.line));
        else if (!comment.isEmpty())
            notes << comment;
    }
    slide.text += text.mid(done);
    slide.notes = notes.join("\n\n");
    return slide;
}

bool isCentred(const Directives& directives) {
    static const QRegularExpression centring(R"(\b(lead|title|center|centered)\b)");
    return directives.value("_class", directives.value("class")).contains(centring);
}

Document documentOf(QString text, int mostSlides) {
    if (text.count('\n') + text.count('\r') - text.count("\r\n") > mostLines)
        throw Error("A lecture may have at most %1 lines.", mostLines);
    text.replace("\r\n", "\n").replace('\r', '\n');
    Document document{takeFrontMatter(text)};
    Splitter(document, mostSlides).split(text);
    return document;
}

} // namespace attnlab::markdown
