#include "ui/formulas/symbols.h"

#include <QHash>
#include <QStringList>

namespace attnlab::formulas {
namespace {

/// Each entry is a name, then a colon and its character unless the name itself is shown.
constexpr std::pair<Role, const char*> symbolLists[] = {
    {Role::Ordinary,
     "alpha:α beta:β gamma:γ delta:δ epsilon:𝜖 varepsilon:ε zeta:ζ eta:η theta:θ vartheta:𝜗 iota:ι kappa:κ "
     "lambda:λ mu:μ nu:ν xi:ξ omicron:ο pi:π varpi:𝜛 rho:ρ varrho:𝜚 sigma:σ varsigma:ς tau:τ upsilon:υ "
     "phi:𝜙 varphi:φ chi:χ psi:ψ omega:ω Gamma:Γ Delta:Δ Theta:Θ Lambda:Λ Xi:Ξ Pi:Π Sigma:Σ Upsilon:Υ Phi:Φ "
     "Psi:Ψ Omega:Ω infty:∞ partial:𝜕 nabla:∇ ell:ℓ hbar:ℏ top:⊤ bot:⊥ intercal:⊺ forall:∀ exists:∃ neg:¬ "
     "lnot:¬ emptyset:∅ varnothing:∅ angle:∠ triangle:△ square:□ Box:□ blacksquare:■ checkmark:✓ prime:′ "
     "dagger:† degree:° Re:ℜ Im:ℑ aleph:ℵ dots:… ldots:… dotsc:… cdots:⋯ dotsb:⋯ vdots:⋮ ddots:⋱ vert:| "
     "Vert:‖ |:‖ backslash:\\ % $ # & _"},
    {Role::Function, "sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan exp log ln lg arg deg "
                     "dim ker hom"},
    {Role::Limit, "max min sup inf lim limsup liminf det gcd Pr argmax argmin"},
    {Role::Large, "sum:∑ prod:∏ coprod:∐ bigcup:⋃ bigcap:⋂ bigoplus:⨁ bigotimes:⨂ bigodot:⨀ bigvee:⋁ "
                  "bigwedge:⋀"},
    {Role::Integral, "int:∫ iint:∬ iiint:∭ oint:∮"},
    {Role::Operation, "plus:+ minus:− times:× cdot:⋅ div:÷ pm:± mp:∓ ast:∗ star:⋆ circ:∘ bullet:∙ odot:⊙ "
                      "oplus:⊕ ominus:⊖ otimes:⊗ oslash:⊘ cup:∪ cap:∩ setminus:∖ wedge:∧ land:∧ vee:∨ lor:∨ "
                      "diamond:⋄ bmod:mod mod"},
    {Role::Relation,
     "eq:= lt:< gt:> le:≤ leq:≤ ge:≥ geq:≥ leqslant:⩽ geqslant:⩾ ne:≠ neq:≠ approx:≈ sim:∼ simeq:≃ cong:≅ "
     "equiv:≡ propto:∝ ll:≪ gg:≫ lesssim:≲ gtrsim:≳ prec:≺ succ:≻ preceq:⪯ succeq:⪰ in:∈ notin:∉ ni:∋ "
     "subset:⊂ subseteq:⊆ supset:⊃ supseteq:⊇ mid:∣ parallel:∥ perp:⟂ coloneqq:≔ triangleq:≜ doteq:≐ to:→ "
     "rightarrow:→ gets:← leftarrow:← leftrightarrow:↔ Rightarrow:⇒ Leftarrow:⇐ Leftrightarrow:⇔ mapsto:↦ "
     "longrightarrow:⟶ longleftarrow:⟵ longmapsto:⟼ Longrightarrow:⟹ Longleftarrow:⟸ Longleftrightarrow:⟺ "
     "implies:⟹ iff:⟺ uparrow:↑ downarrow:↓ nearrow:↗ searrow:↘ therefore:∴ because:∵ vdash:⊢ models:⊨"},
    {Role::Opening, "lparen:( lbrack:[ lbrace:{ { langle:⟨ lfloor:⌊ lceil:⌈ lvert:| lVert:‖"},
    {Role::Closing, "rparen:) rbrack:] rbrace:} } rangle:⟩ rfloor:⌋ rceil:⌉ rvert:| rVert:‖"},
    {Role::Punctuation, "colon::"},
};

const QHash<QString, Symbol>& symbolsByName() {
    static const QHash<QString, Symbol> symbols = [] {
        QHash<QString, Symbol> all;
        for (const auto& [role, list] : symbolLists)
            for (const QString& entry : QString(list).split(' '))
                all[entry.section(':', 0, 0)] = {entry.mid(entry.indexOf(':') + 1), role};
        return all;
    }();
    return symbols;
}

/// Where an alphabet's ranges begin; 0 for those that it lacks.
struct Ranges {
    char32_t capitals = 0;
    char32_t digits = 0;
    char32_t greekCapitals = 0;
    char32_t greek = 0;
    const char16_t* elsewhere = u""; ///< Pairs of a letter and the older character that stands for it.
};

Ranges rangesOf(Alphabet alphabet) {
    switch (alphabet) {
    case Alphabet::Italic:
        return {0x1D434, 0, 0, 0x1D6FC, u"hℎ"};
    case Alphabet::Bold:
        return {0x1D400, 0x1D7CE, 0x1D6A8, 0x1D736};
    case Alphabet::BoldItalic:
        return {0x1D468, 0x1D7CE, 0x1D6A8, 0x1D736};
    case Alphabet::Script:
        return {0x1D49C, 0, 0, 0x1D6FC, u"BℬEℰFℱHℋIℐLℒMℳRℛeℯgℊoℴ"};
    case Alphabet::Fraktur:
        return {0x1D504, 0, 0, 0x1D6FC, u"CℭHℌIℑRℜZℨ"};
    case Alphabet::Blackboard:
        return {0x1D538, 0x1D7D8, 0, 0x1D6FC, u"CℂHℍNℕPℙQℚRℝZℤ"};
    case Alphabet::Sans:
        return {0x1D5A0, 0x1D7E2, 0, 0x1D6FC};
    case Alphabet::Typewriter:
        return {0x1D670, 0x1D7F6, 0, 0x1D6FC};
    case Alphabet::Upright:
        break;
    }
    return {0, 0, 0, 0x1D6FC};
}

char32_t letterIn(const Ranges& ranges, char32_t code) {
    for (const char16_t* pair = ranges.elsewhere; *pair != 0; pair += 2)
        if (pair[0] == code)
            return pair[1];
    if (ranges.capitals != 0 && code >= 'A' && code <= 'Z')
        return ranges.capitals + code - 'A';
    if (ranges.capitals != 0 && code >= 'a' && code <= 'z')
        return ranges.capitals + 26 + code - 'a';
    if (ranges.digits != 0 && code >= '0' && code <= '9')
        return ranges.digits + code - '0';
    if (ranges.greekCapitals != 0 && code >= U'Α' && code <= U'Ω')
        return ranges.greekCapitals + code - U'Α';
    return code >= U'α' && code <= U'ω' ? ranges.greek + code - U'α' : code;
}

} // namespace

std::optional<Symbol> symbolNamed(const QString& name) {
    const auto found = symbolsByName().find(name);
    return found == symbolsByName().end() ? std::nullopt : std::optional(*found);
}

Symbol symbolTyped(const QString& character) {
    static const QHash<QString, Symbol> symbols = [] {
        QHash<QString, Symbol> all;
        for (const Symbol& symbol : symbolsByName())
            all[symbol.text] = symbol;
        all.insert({{"-", {"−", Role::Operation}},
                    {"*", {"∗", Role::Operation}},
                    {"·", {"⋅", Role::Operation}},
                    {":", {":", Role::Relation}},
                    {",", {",", Role::Punctuation}},
                    {";", {";", Role::Punctuation}},
                    {"|", {"|"}},
                    {"‖", {"‖"}}});
        return all;
    }();
    return symbols.value(character, {character});
}

QString inAlphabet(const QString& text, Alphabet alphabet) {
    const Ranges ranges = rangesOf(alphabet);
    std::u32string letters = text.toStdU32String();
    for (char32_t& code : letters)
        code = letterIn(ranges, code);
    return QString::fromStdU32String(letters);
}

} // namespace attnlab::formulas
