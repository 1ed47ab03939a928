#pragma once

#include <QString>

#include <optional>

namespace attnlab::formulas {

/// TeX's classes, which decide the space around a symbol.
enum class Role {
    Ordinary,
    Function, ///< \log. Scripts stand beside it.
    Limit,    ///< \max. In a displayed formula, scripts stand over and under it.
    Large,    ///< \sum, likewise.
    Integral,
    Operation,
    Relation,
    Opening,
    Closing,
    Punctuation,
};

struct Symbol {
    QString text;
    Role role = Role::Ordinary;
};

/// By a command's name, without its backslash.
std::optional<Symbol> symbolNamed(const QString& name);
/// One character, as it was typed.
Symbol symbolTyped(const QString& character);

enum class Alphabet { Italic, Upright, Bold, BoldItalic, Script, Fraktur, Blackboard, Sans, Typewriter };

/// Unicode has letters of its own for each of these. Other characters stay as they are.
QString inAlphabet(const QString& text, Alphabet alphabet);

} // namespace attnlab::formulas
