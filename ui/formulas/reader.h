#pragma once

#include "core/error.h"
#include "ui/formulas/boxes.h"
#include "ui/formulas/symbols.h"

namespace attnlab::formulas {

struct Style : Pen {
    enum class Level { Displayed, Inline, Script, ScriptOfScript };

    Level level = Level::Inline;
    Alphabet alphabet = Alphabet::Italic;

    bool displayed() const { return level == Level::Displayed; }
    Style at(Level other) const;
    Style ofScripts() const { return at(level < Level::Script ? Level::Script : Level::ScriptOfScript); }
};

struct Atom {
    Box box;
    Role role = Role::Ordinary;
    bool limits = false; ///< Its scripts stand over and under it.
};

/// Reads LaTeX and sets it as it goes. Its grammar is in reader.cpp, and its commands in commands.cpp.
class Reader {
public:
    Reader(QString tex, int firstLine) : tex_(std::move(tex)), firstLine_(firstLine) {}

    Box whole(const Style& style);

private:
    [[noreturn]] void fail(const Message& cause) const;
    [[noreturn]] void refuseNext();

    /// The next character or command, such as "x" or "\\frac"; empty at the end.
    QString peek();
    QString take();
    bool takeIf(const QString& token);
    /// What stands between the next braces, unread.
    QString rawArgument();

    /// Up to whatever ends a group, a cell or a row. In an aligned equation it follows another cell.
    Box sequence(Style style, bool continues = false, const QString& until = {});
    bool changeStyle(Style& style);
    Atom atom(const Style& style);
    Atom scripted(Atom base, const Style& style);
    Box argument(const Style& style);
    Box optionalArgument(const Style& style);
    Box rows(const Columns& columns, const Style& style);

    Atom command(const QString& name, const Style& style);
    std::optional<Atom> lettering(const QString& name, const Style& style);
    std::optional<Atom> decoration(const QString& name, const Style& style);
    std::optional<Atom> structure(const QString& name, const Style& style);
    Box words(Alphabet alphabet, const Style& style);
    QString bracket();
    Box bracketed(const Style& style);
    Box environment(const Style& style);
    QColor colour();

    QString tex_;
    int firstLine_;
    qsizetype at_ = 0;
    int depth_ = 0;
};

Atom atomOf(const Symbol& symbol, const Style& style);

} // namespace attnlab::formulas
