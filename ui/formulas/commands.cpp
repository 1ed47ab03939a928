#include "ui/formulas/reader.h"
#include "ui/words/i18n.h"

#include <QHash>
#include <QRegularExpression>

namespace attnlab::formulas {
namespace {

struct Environment {
    QString left = ".";
    QString right = ".";
    Columns columns;
    bool keepsDisplay = false;
};

std::optional<Environment> environmentNamed(const QString& name) {
    const Environment aligned{".", ".", {"rl", 2, true}, true}, gathered{".", ".", {}, true};
    static const QHash<QString, Environment> all{
        {"matrix", {}},          {"smallmatrix", {}},     {"array", {}},
        {"pmatrix", {"(", ")"}}, {"bmatrix", {"[", "]"}}, {"Bmatrix", {"{", "}"}},
        {"vmatrix", {"|", "|"}}, {"Vmatrix", {"‖", "‖"}}, {"aligned", aligned},
        {"align", aligned},      {"split", aligned},      {"gathered", gathered},
        {"gather", gathered},    {"equation", gathered},  {"cases", {"{", ".", {"l"}}}};
    return all.contains(name) ? std::optional(all[name]) : std::nullopt;
}

Box between(const QString& left, const Box& inside, const QString& right, const Pen& pen) {
    const double reach = reachOf(inside, pen);
    const Box air{.width = 0.1 * pen.size};
    return beside({bracketOf(left, reach, pen), air, inside, air, bracketOf(right, reach, pen)});
}

} // namespace

Atom Reader::command(const QString& name, const Style& style) {
    static const QHash<QString, double> spaces{
        {",", 0.17},  {":", 0.22}, {">", 0.22},  {";", 0.28},      {" ", 0.33},     {"\n", 0.33},
        {"!", -0.17}, {"quad", 1}, {"qquad", 2}, {"enspace", 0.5}, {"space", 0.33}, {"thinspace", 0.17}};
    if (spaces.contains(name))
        return {{.width = spaces[name] * style.size}};
    if (const std::optional<Symbol> symbol = symbolNamed(name))
        return atomOf(*symbol, style);
    for (const auto family : {&Reader::lettering, &Reader::decoration, &Reader::structure})
        if (const std::optional<Atom> made = (this->*family)(name, style))
            return *made;
    fail(Message("The formula has the command %1, which Attention Lab doesn’t know.", '\\' + name));
}

std::optional<Atom> Reader::lettering(const QString& name, const Style& style) {
    static const QHash<QString, Alphabet> ofMath{
        {"mathrm", Alphabet::Upright}, {"mathbf", Alphabet::Bold},      {"boldsymbol", Alphabet::BoldItalic},
        {"bm", Alphabet::BoldItalic},  {"mathit", Alphabet::Italic},    {"mathcal", Alphabet::Script},
        {"mathscr", Alphabet::Script}, {"mathfrak", Alphabet::Fraktur}, {"mathbb", Alphabet::Blackboard},
        {"mathsf", Alphabet::Sans},    {"mathtt", Alphabet::Typewriter}};
    static const QHash<QString, Alphabet> ofText{
        {"text", Alphabet::Upright},     {"textrm", Alphabet::Upright}, {"mbox", Alphabet::Upright},
        {"textbf", Alphabet::Bold},      {"textit", Alphabet::Italic},  {"textsf", Alphabet::Sans},
        {"texttt", Alphabet::Typewriter}};
    static const QHash<QString, Role> roles{
        {"mathop", Role::Limit}, {"mathbin", Role::Operation}, {"mathrel", Role::Relation}};
    Style inner = style;
    if (ofText.contains(name))
        return Atom{words(ofText[name], style)};
    if (ofMath.contains(name)) {
        inner.alphabet = ofMath[name];
        return Atom{argument(inner)};
    }
    if (name == "operatorname") {
        const bool limits = takeIf("*") && style.displayed();
        inner.alphabet = Alphabet::Upright;
        return Atom{argument(inner), Role::Function, limits};
    }
    if (name == "textcolor") {
        inner.colour = colour();
        return Atom{argument(inner)};
    }
    if (roles.contains(name))
        return Atom{argument(style), roles[name], name == "mathop" && style.displayed()};
    if (name == "R" || name == "N" || name == "Z")
        return Atom{lettersOf(inAlphabet(name, Alphabet::Blackboard), style)};
    if (name == "tag")
        return Atom{beside({{.width = 2 * style.size}, lettersOf('(' + rawArgument() + ')', style)})};
    return std::nullopt;
}

std::optional<Atom> Reader::decoration(const QString& name, const Style& style) {
    static const QHash<QString, QString> accents{{"hat", "ˆ"},       {"widehat", "ˆ"}, {"tilde", "˜"},
                                                 {"widetilde", "˜"}, {"bar", "¯"},     {"dot", "˙"},
                                                 {"ddot", "¨"},      {"check", "ˇ"},   {"vec", "→"}};
    const double gap = 0.1 * style.size;
    if (accents.contains(name)) {
        Box base = argument(style);
        Box mark = lettersOf(accents[name], {(name == "vec" ? 0.55 : 1) * style.size, style.colour});
        if (name.startsWith("wide"))
            mark = stretched(mark, std::max(1.0, 1.4 * base.width / mark.width), 1);
        const double width = base.width;
        put(base, mark, (width - mark.width) / 2 + 0.05 * style.size,
            -base.ascent - 0.7 * gap - mark.descent);
        base.width = width;
        return Atom{base};
    }
    if (QStringList{"overline", "underline", "overbrace", "underbrace", "overrightarrow"}.contains(name)) {
        const Box base = argument(style);
        const bool over = name.startsWith("over"), brace = name.endsWith("brace");
        const Box mark = brace                   ? lyingBrace(base.width, over, style)
                         : name.endsWith("line") ? barOf(base.width, style)
                                                 : arrowOf(base.width, true, style);
        return Atom{stacked(base, over ? mark : Box(), over ? Box() : mark, gap), Role::Ordinary, brace};
    }
    if (name == "overset" || name == "stackrel" || name == "underset") {
        const Box mark = argument(style.ofScripts());
        const bool isRelation = name == "stackrel" || tex_.mid(at_, 3) == "{=}";
        return Atom{stacked(argument(style), name == "underset" ? Box() : mark,
                            name == "underset" ? mark : Box(), 1.5 * gap),
                    isRelation ? Role::Relation : Role::Ordinary};
    }
    if (name == "xrightarrow" || name == "xleftarrow") {
        const Box under = optionalArgument(style.ofScripts()), over = argument(style.ofScripts());
        const double width = std::max(under.width, over.width) + 0.8 * style.size;
        return Atom{stacked(arrowOf(width, name == "xrightarrow", style), over, under, gap), Role::Relation};
    }
    if (name == "not") {
        Atom denied = atom(style);
        const Box slash = lettersOf("/", style);
        put(denied.box, slash, (denied.box.width - slash.width) / 2);
        return denied;
    }
    if (name == "phantom") {
        const Box unseen = argument(style);
        return Atom{{{}, unseen.width, unseen.ascent, unseen.descent}};
    }
    return name == "boxed" ? std::optional(Atom{framed(argument(style), style)}) : std::nullopt;
}

std::optional<Atom> Reader::structure(const QString& name, const Style& style) {
    static const QHash<QString, double> reaches{{"big", 0.6}, {"Big", 0.9}, {"bigg", 1.2}, {"Bigg", 1.5}};
    if (QStringList{"frac", "dfrac", "tfrac", "cfrac", "binom"}.contains(name)) {
        const bool displayed = name == "dfrac" || name == "cfrac" || (style.displayed() && name != "tfrac");
        const Style inner = displayed ? style.at(Style::Level::Inline) : style.ofScripts();
        const Box top = argument(inner);
        const Box both = fractionOf(top, argument(inner), name != "binom", displayed, style);
        return Atom{name == "binom" ? between("(", both, ")", style) : both};
    }
    if (name == "sqrt") {
        const Box index = optionalArgument(style.at(Style::Level::ScriptOfScript));
        return Atom{rootOf(argument(style), index, style)};
    }
    const bool sided = name.endsWith('l') || name.endsWith('r') || name.endsWith('m');
    if (const QString size = sided ? name.chopped(1) : name; reaches.contains(size)) {
        const QString shape = bracket();
        return Atom{bracketOf(shape, reaches[size] * style.size, style), symbolTyped(shape).role};
    }
    if (name == "substack" && takeIf("{")) {
        const Box lines = rows({}, style);
        if (!takeIf("}"))
            refuseNext();
        return Atom{lines};
    }
    if (name == "pmod")
        return Atom{beside({lettersOf("  (mod ", style), argument(style), lettersOf(")", style)})};
    if (name == "left")
        return Atom{bracketed(style)};
    return name == "begin" ? std::optional(Atom{environment(style)}) : std::nullopt;
}

/// The argument of \text, which may hold formulas in its turn.
Box Reader::words(Alphabet alphabet, const Style& style) {
    static const QRegularExpression dollar(R"((?<!\\)\$)"), escape(R"(\\([^A-Za-z]))"),
        named(R"(\\[A-Za-z]+)");
    const int line = firstLine_ + static_cast<int>(tex_.left(at_).count('\n'));
    Box box;
    for (int count = 0; QString part : rawArgument().split(dollar)) {
        if (count++ % 2 == 1) {
            put(box, Reader(part, line).whole(style), box.width);
        } else if (const QRegularExpressionMatch found = named.match(part); found.hasMatch()) {
            fail(Message("%1 can’t stand inside \\text. Close the text before it.", found.captured()));
        } else {
            part.replace("\\,", " ")
                .replace("\\;", " ")
                .replace('~', ' ')
                .replace('\n', ' ')
                .replace(escape, "\\1");
            put(box, lettersOf(inAlphabet(part, alphabet), style), box.width);
        }
    }
    return box;
}

QString Reader::bracket() {
    const QString token = peek();
    const QString shape = token == "<"             ? "⟨"
                          : token == ">"           ? "⟩"
                          : token.startsWith('\\') ? symbolNamed(token.mid(1)).value_or(Symbol()).text
                                                   : token;
    if (shape.size() != 1 || token == "{" || token == "}" || !QString("()[]{}⟨⟩⌊⌋⌈⌉|‖∣/\\.").contains(shape))
        refuseNext();
    take();
    return shape;
}

Box Reader::bracketed(const Style& style) {
    QStringList shapes{bracket()};
    QList<Box> parts;
    double reach = 0;
    for (bool closed = false; !closed; shapes << bracket()) {
        parts << sequence(style);
        reach = std::max(reach, reachOf(parts.last(), style));
        closed = takeIf("\\right");
        if (!closed && !takeIf("\\middle"))
            refuseNext();
    }
    Box box;
    for (qsizetype i = 0; i < shapes.size(); ++i)
        put(box, beside({bracketOf(shapes[i], reach, style), parts.value(i)}), box.width);
    return box;
}

Box Reader::environment(const Style& style) {
    const QString name = rawArgument();
    std::optional<Environment> kind = environmentNamed(QString(name).remove('*'));
    if (!kind)
        fail(Message("The formula has the command %1, which Attention Lab doesn’t know.",
                     "\\begin{" + name + '}'));
    static const QRegularExpression noAlignment("[^lcr]");
    if (const QString sides = name == "array" ? rawArgument().remove(noAlignment) : QString();
        !sides.isEmpty())
        kind->columns.alignments = sides;
    const Box inside =
        rows(kind->columns, name == "smallmatrix"                      ? style.ofScripts()
                            : style.displayed() && !kind->keepsDisplay ? style.at(Style::Level::Inline)
                                                                       : style);
    if (!takeIf("\\end"))
        refuseNext();
    if (const QString ended = rawArgument(); ended != name)
        fail(Message("“%1” is out of place in the formula.", "\\end{" + ended + '}'));
    return between(kind->left, inside, kind->right, style);
}

QColor Reader::colour() {
    const QString name = rawArgument();
    const QColor named(name.trimmed());
    if (!named.isValid())
        fail(Message("“%1” is not a colour. Write it like red or #b2182b.", name));
    return named;
}

} // namespace attnlab::formulas
