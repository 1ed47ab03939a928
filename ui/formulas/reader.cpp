#include "ui/formulas/reader.h"

#include "ui/formulas/formula.h"
#include "ui/words/i18n.h"

#include <QHash>
#include <QScopedValueRollback>

namespace attnlab::formulas {
namespace {

constexpr int deepestNesting = 40;

bool isOperator(Role role) {
    return role >= Role::Function && role <= Role::Integral;
}

bool endsSequence(const QString& token) {
    static const QStringList ends{"", "}", "&", "\\\\", "\\right", "\\middle", "\\end"};
    return ends.contains(token);
}

/// In ems, by TeX's table.
double spaceBetween(Role left, Role right, bool inScript) {
    if (left == Role::Opening || right == Role::Closing || right == Role::Punctuation)
        return 0;
    if (left == Role::Relation || right == Role::Relation)
        return inScript || left == right ? 0 : 0.28;
    if (left == Role::Operation || right == Role::Operation)
        return inScript ? 0 : 0.22;
    if (left == Role::Punctuation)
        return inScript ? 0 : 0.17;
    return isOperator(right) || (isOperator(left) && right != Role::Opening) ? 0.17 : 0;
}

} // namespace

Style Style::at(Level other) const {
    constexpr double shares[] = {1, 1, 0.72, 0.56};
    Style style = *this;
    style.level = other;
    style.size *= shares[static_cast<int>(other)] / shares[static_cast<int>(level)];
    return style;
}

Atom atomOf(const Symbol& symbol, const Style& style) {
    const bool limits = style.displayed() && (symbol.role == Role::Limit || symbol.role == Role::Large);
    if (symbol.role == Role::Large || symbol.role == Role::Integral) {
        const double growth = !style.displayed() ? 1 : symbol.role == Role::Large ? 1.4 : 1.8;
        return {onAxis(lettersOf(symbol.text, {growth * style.size, style.colour}), style), symbol.role,
                limits};
    }
    const bool letter = symbol.role == Role::Ordinary;
    return {lettersOf(letter ? inAlphabet(symbol.text, style.alphabet) : symbol.text, style), symbol.role,
            limits};
}

void Reader::fail(const Message& cause) const {
    throw Error("Line %1: %2",
                firstLine_ + tex_.left(at_).trimmed().count('\n') +
                    tex_.left(tex_.indexOf(tex_.trimmed())).count('\n'),
                i18n(cause));
}

void Reader::refuseNext() {
    const QString token = take();
    fail(token.isEmpty() ? Message("The formula ends too early. A brace, \\right or \\end may be missing.")
                         : Message("“%1” is out of place in the formula.", token));
}

QString Reader::take() {
    while (at_ < tex_.size() && (tex_[at_].isSpace() || tex_[at_] == '%')) {
        // TeX would drop the rest of "50% of it" too, so only a comment that is set apart counts as one.
        if (tex_[at_] == '%' && at_ > 0 && !tex_[at_ - 1].isSpace())
            break;
        if (tex_[at_++] == '%')
            while (at_ < tex_.size() && tex_[at_] != '\n')
                ++at_;
    }
    if (at_ == tex_.size())
        return {};
    const auto atLetter = [this] {
        return at_ < tex_.size() && tex_[at_].unicode() < 128 && tex_[at_].isLetter();
    };
    const qsizetype start = at_++;
    if (tex_[start] == '\\' && atLetter()) {
        while (atLetter())
            ++at_;
    } else if ((tex_[start] == '\\' || tex_[start].isHighSurrogate()) && at_ < tex_.size()) {
        ++at_;
    }
    return tex_.mid(start, at_ - start);
}

QString Reader::peek() {
    const QScopedValueRollback back(at_);
    return take();
}

bool Reader::takeIf(const QString& token) {
    return peek() == token && !take().isEmpty();
}

QString Reader::rawArgument() {
    if (endsSequence(peek()))
        refuseNext();
    if (const QString token = take(); token != "{")
        return token;
    const qsizetype start = at_;
    for (int open = 1; at_ < tex_.size(); ++at_) {
        if (tex_[at_] == '\\' && at_ + 1 < tex_.size()) {
            ++at_;
        } else if (tex_[at_] == '{') {
            ++open;
        } else if (tex_[at_] == '}' && --open == 0) {
            ++at_;
            return tex_.mid(start, at_ - 1 - start);
        }
    }
    refuseNext();
}

bool Reader::changeStyle(Style& style) {
    static const QHash<QString, Style::Level> levels{{"\\displaystyle", Style::Level::Displayed},
                                                     {"\\textstyle", Style::Level::Inline},
                                                     {"\\scriptstyle", Style::Level::Script}};
    static const QHash<QString, Alphabet> alphabets{{"\\rm", Alphabet::Upright},
                                                    {"\\bf", Alphabet::Bold},
                                                    {"\\it", Alphabet::Italic},
                                                    {"\\sf", Alphabet::Sans},
                                                    {"\\cal", Alphabet::Script}};
    // They size or number an equation, which the slide sees to.
    static const QStringList idle{"\\nonumber", "\\notag", "\\small", "\\large", "\\Large", "\\normalsize"};
    const QString token = peek();
    if (levels.contains(token))
        style = style.at(levels[take()]);
    else if (alphabets.contains(token))
        style.alphabet = alphabets[take()];
    else if (takeIf("\\color"))
        style.colour = colour();
    else if (takeIf("\\label"))
        rawArgument();
    else
        return idle.contains(token) && takeIf(token);
    return true;
}

Box Reader::sequence(Style style, bool continues, const QString& until) {
    Box line;
    Role last = continues ? Role::Ordinary : Role::Opening;
    while (!endsSequence(peek()) && peek() != until) {
        if (changeStyle(style))
            continue;
        const bool bareScript = peek() == "^" || peek() == "_" || peek() == "'";
        Atom next = scripted(bareScript ? Atom() : atom(style), style);
        if (next.box.strokes.isEmpty() && next.box.width != 0 && next.box.ascent == 0) {
            line.width += next.box.width;
            continue;
        }
        // A sign with nothing before it, as in −1.
        if (next.role == Role::Operation && last != Role::Ordinary && last != Role::Closing)
            next.role = Role::Ordinary;
        put(line, next.box,
            line.width + spaceBetween(last, next.role, style.level >= Style::Level::Script) * style.size);
        last = next.role;
    }
    return line;
}

Atom Reader::atom(const Style& style) {
    const QScopedValueRollback deeper(depth_, depth_ + 1);
    if (depth_ > deepestNesting)
        fail(Message("The formula is nested more than %1 levels deep.", deepestNesting));
    if (endsSequence(peek()) || peek() == "^" || peek() == "_")
        refuseNext();
    const QString token = take();
    if (token == "~")
        return command(" ", style);
    if (token.startsWith('\\'))
        return command(token.mid(1), style);
    if (token != "{")
        return atomOf(symbolTyped(token), style);
    Atom group{sequence(style)};
    if (!takeIf("}"))
        refuseNext();
    return group;
}

Atom Reader::scripted(Atom base, const Style& style) {
    std::optional<Box> above, below;
    Box primes;
    for (;;) {
        if (peek() == "\\limits" || peek() == "\\nolimits")
            base.limits = take() == "\\limits";
        else if (takeIf("'"))
            put(primes, lettersOf("′", style), primes.width);
        else if (!above && takeIf("^"))
            above = argument(style.ofScripts());
        else if (!below && takeIf("_"))
            below = argument(style.ofScripts());
        else
            break;
    }
    if (peek() == "^" || peek() == "_")
        refuseNext();
    const double width = base.box.width;
    if (base.limits)
        base.box = stacked(base.box, above.value_or(Box()), below.value_or(Box()), 0.16 * style.size);
    else if (above || below)
        base.box = withScripts(above ? beside({base.box, primes}) : base.box, above.value_or(Box()),
                               below.value_or(Box()), style);
    if (primes.width > 0)
        put(base.box, primes, width);
    return base;
}

Box Reader::argument(const Style& style) {
    return atom(style).box;
}

Box Reader::optionalArgument(const Style& style) {
    if (!takeIf("["))
        return {};
    const Box box = sequence(style, false, "]");
    if (!takeIf("]"))
        refuseNext();
    return box;
}

Box Reader::rows(const Columns& columns, const Style& style) {
    std::vector<std::vector<Box>> cells(1);
    for (;;) {
        cells.back().push_back(sequence(style, columns.paired && cells.back().size() % 2 == 1));
        if (takeIf("&"))
            continue;
        if (!takeIf("\\\\"))
            break;
        if (const qsizetype close = tex_.indexOf(']', at_);
            tex_.mid(at_, 1) == "[" && close > at_ &&
            QStringList{"pt", "em", "ex", "mm", "cm"}.contains(tex_.mid(close - 2, 2)))
            at_ = close + 1;
        if (peek() == "\\end" || peek().isEmpty())
            break;
        cells.emplace_back();
    }
    if (cells.size() == 1 && cells[0].size() == 1)
        return cells[0][0];
    return tableOf(cells, columns, style);
}

Box Reader::whole(const Style& style) {
    if (tex_.size() > maxFormulaCharacters)
        fail(Message("A formula may have at most %1 characters.", maxFormulaCharacters));
    const bool aligned = tex_.contains('&') && !tex_.contains("\\begin");
    const Box box = rows(aligned ? Columns{"rl", 2, true} : Columns{}, style);
    if (!peek().isEmpty())
        refuseNext();
    return box;
}

} // namespace attnlab::formulas

namespace attnlab {

Typeset typesetLatex(const QString& tex, bool displayed, double size, const QColor& colour, int firstLine) {
    using Level = formulas::Style::Level;
    return formulas::Reader(tex, firstLine)
        .whole({{size, colour}, displayed ? Level::Displayed : Level::Inline});
}

} // namespace attnlab
