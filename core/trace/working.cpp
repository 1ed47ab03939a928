#include "core/trace/working.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace attnlab {
namespace {

/// Four significant digits, and in brackets if negative, so that it can follow any operator.
std::string figure(double value) {
    if (std::isinf(value))
        return value < 0 ? "(−∞)" : "∞";
    std::array<char, 32> digits{};
    const int precision = value == std::round(value) ? 7 : 4;
    char* end = std::to_chars(digits.data(), digits.data() + digits.size(), std::abs(value),
                              std::chars_format::general, precision)
                    .ptr;
    const std::string text(digits.data(), end);
    return value < 0 ? "(−" + text + ")" : text;
}

/// Drops the brackets of a negative number that follows no operator and isn't squared.
std::string withoutIdleBrackets(std::string text) {
    for (std::size_t open = 0; (open = text.find("(−", open)) != std::string::npos; ++open) {
        const std::size_t close = text.find(')', open);
        const bool leads = open == 0 || text[open - 1] == '(' || text.substr(0, open).ends_with(", ");
        if (leads && !text.substr(close + 1).starts_with("²"))
            text.erase(close, 1).erase(open, 1);
    }
    return text;
}

/// "a + b + … + z"
template <class Term>
std::string series(std::size_t count, Term term) {
    constexpr std::size_t mostInFull = 4;
    if (count > mostInFull)
        return term(0) + " + " + term(1) + " + … + " + term(count - 1);
    std::string text = term(0);
    for (std::size_t i = 1; i < count; ++i)
        text += " + " + term(i);
    return text;
}

std::string applied(Nonlinearity f, const std::string& argument) {
    switch (f) {
    case Nonlinearity::Identity:
        break;
    case Nonlinearity::Relu:
        return "max(0, " + argument + ")";
    case Nonlinearity::Gelu:
    case Nonlinearity::GeluTanh:
        return "GELU(" + argument + ")";
    case Nonlinearity::Silu:
        return "SiLU(" + argument + ")";
    case Nonlinearity::Sigmoid:
        return "σ(" + argument + ")";
    case Nonlinearity::Tanh:
        return "tanh(" + argument + ")";
    }
    return argument;
}

/// A formula is a pattern such as "{s} × {x} + {y}", which is printed twice: with names, and with numbers.
/// A name is an operand's symbol or an earlier line of working.
class Worksheet {
public:
    explicit Worksheet(Explanation& explanation) : e_(explanation) {}

    void fill() {
        std::string pattern = formulaPattern();
        if (pattern.empty())
            return;
        if (e_.operand("λ") != nullptr)
            pattern = "{λ} × (" + pattern + ")";
        e_.formula = printed(pattern, false);
        // A bare dot product has its line already.
        if (e_.working.empty() || e_.working.back().name != e_.formula)
            addLine(e_.formula, pattern, 0);
        e_.working.back().value = e_.result;
    }

private:
    std::string formulaPattern() {
        switch (e_.operation) {
        case Operation::Given:
        case Operation::WhatIf:
        case Operation::Masked:
            break;
        case Operation::Lookup:
            return "{Eᵢ}";
        case Operation::Copy:
            return "{x}";
        case Operation::Sine:
            return "sin({t} / {base}^(2 × {i} / {d}))";
        case Operation::Cosine:
            return "cos({t} / {base}^(2 × {i} / {d}))";
        case Operation::Sum:
            return given("s", "{s} × ") + "{x}" + given("y", " + {y}") + given("z", " + {z}");
        case Operation::Dot:
            return dotPattern();
        case Operation::Softmax:
            return softmaxPattern();
        case Operation::LayerNorm:
            addMeanSquare("var(x)", addMean());
            return "{γ} × ({xᵢ} − {mean(x)}) / √({var(x)} + {ε}) + {β}";
        case Operation::RmsNorm:
            addMeanSquare("mean(x²)", 0);
            return "{γ} × {xᵢ} / √({mean(x²)} + {ε})";
        case Operation::RmsNormFromOne:
            addMeanSquare("mean(x²)", 0);
            return "(1 + {γ}) × {xᵢ} / √({mean(x²)} + {ε})";
        case Operation::Activation:
            return applied(e_.function, "{x}") + given("u", " × {u}");
        case Operation::Rotation:
            addLine("θ", "{ω} × {t}", valueOf("ω") * valueOf("t"));
            return std::string("{x} × cos({θ}) ") + (valueOf("sign") < 0 ? "−" : "+") + " {y} × sin({θ})";
        case Operation::GruGate:
            addDot("x", "w");
            addDot("h", "u");
            return applied(e_.function, "{x·w} + {b} + " + given("r", "{r} × ") + "({h·u} + {c})");
        case Operation::GruState:
            return "(1 − {z}) × {n} + {z} × {h}";
        }
        return {};
    }

    std::string dotPattern() {
        const std::string name = addDot(e_.operands[0].symbol, e_.operands[1].symbol);
        const std::string sum = given("s", "{s} × ") + "{" + name + "}" + given("b", " + {b}");
        return applied(e_.function, given("γ", "{γ} × (") + sum + given("γ", ")"));
    }

    std::string softmaxPattern() {
        const std::vector<float>& x = e_.operand("x")->values;
        const double temperature = e_.operand("T") != nullptr ? valueOf("T") : 1;
        const double top = *std::ranges::max_element(x);
        if (std::isinf(top)) // Every key is masked.
            return {};
        // Small scores are easier to check by hand as they are; large ones would overflow.
        constexpr double largeExponent = 12;
        const double shift = std::abs(top / temperature) > largeExponent ? top : 0;
        if (shift != 0)
            addLine("max(x)", "", shift);
        const auto exponential = [&](std::string term) {
            if (shift != 0)
                term = temperature != 1 ? "(" + term + " − {max(x)})" : term + " − {max(x)}";
            return "exp(" + term + given("T", " / {T}") + ")";
        };
        double total = 0;
        for (const float value : x)
            total += std::exp((value - shift) / temperature);
        const std::string name = "Σ " + printed(exponential("x"), false);
        // Only a long sum's ends are shown, and with a window both are masked. Such terms are 0.
        std::vector<float> terms = x;
        if (std::isinf(x.front()))
            std::erase(terms, -INFINITY);
        addLine(name, series(terms.size(), [&](std::size_t i) { return exponential(figure(terms[i])); }),
                total);
        return exponential("{xᵢ}") + " / {" + name + "}";
    }

    std::string addDot(const std::string& left, const std::string& right) {
        const std::vector<float>& a = e_.operand(left)->values;
        const std::vector<float>& b = e_.operand(right)->values;
        double total = 0;
        for (std::size_t i = 0; i < a.size(); ++i)
            total += static_cast<double>(a[i]) * b[i];
        addLine(left + "·" + right,
                series(a.size(), [&](std::size_t i) { return figure(a[i]) + " × " + figure(b[i]); }), total);
        return e_.working.back().name;
    }

    /// Adds the mean of f(x) over the strip x, and returns it.
    template <class Function, class Term>
    double addAverage(const std::string& name, Function f, Term term) {
        const std::vector<float>& x = e_.operand("x")->values;
        double total = 0;
        for (const float value : x)
            total += f(value);
        const std::string sum = series(x.size(), [&](std::size_t i) { return term(figure(x[i])); });
        addLine(name, "(" + sum + ") / " + std::to_string(x.size()), total / static_cast<double>(x.size()));
        return e_.working.back().value;
    }

    double addMean() { return addAverage("mean(x)", std::identity(), std::identity()); }

    void addMeanSquare(const std::string& name, double centre) {
        addAverage(
            name, [&](double x) { return (x - centre) * (x - centre); },
            [&](const std::string& x) { return centre == 0 ? x + "²" : "(" + x + " − {mean(x)})²"; });
    }

    void addLine(const std::string& name, const std::string& pattern, double value) {
        e_.working.push_back({name, withoutIdleBrackets(printed(pattern, true)), value});
    }

    std::string given(const char* symbol, const char* pattern) const {
        return e_.operand(symbol) != nullptr ? pattern : "";
    }

    double valueOf(std::string_view name) const {
        for (const WorkingLine& line : e_.working)
            if (line.name == name)
                return line.value;
        constexpr std::string_view atFocus = "ᵢ";
        if (!name.ends_with(atFocus))
            return e_.operand(name)->values.front();
        const Operand& strip = *e_.operand(name.substr(0, name.size() - atFocus.size()));
        return strip.values[strip.focus];
    }

    std::string printed(std::string_view pattern, bool withNumbers) const {
        std::string text;
        for (std::size_t open = 0; (open = pattern.find('{')) != std::string_view::npos;) {
            const std::size_t close = pattern.find('}');
            const std::string_view name = pattern.substr(open + 1, close - open - 1);
            text.append(pattern.substr(0, open))
                .append(withNumbers ? figure(valueOf(name)) : std::string(name));
            pattern.remove_prefix(close + 1);
        }
        return text.append(pattern);
    }

    Explanation& e_;
};

} // namespace

void addWorking(Explanation& explanation) {
    Worksheet(explanation).fill();
}

} // namespace attnlab
