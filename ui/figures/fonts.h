#pragma once

#include <QColor>
#include <QFont>
#include <QStringList>

namespace attnlab {

/// Sizes in figure units. A slide is 1280 wide, so on a 1920 px projector these are half as large again.
namespace textSize {
constexpr int title = 32;
constexpr int caption = 24;
constexpr int token = 22;
constexpr int label = 20;
constexpr int smallest = 16;
} // namespace textSize

struct TextStyle {
    int size = textSize::label;
    QColor colour; ///< The theme's text colour if left out.
    bool bold = false;

    bool operator==(const TextStyle&) const = default;
};

QStringList fontFamilies();
QFont fontFor(const TextStyle& style);

double textWidth(const QString& text, const TextStyle& style);
double widest(const QStringList& texts, const TextStyle& style);
/// Ends in "…" if it has to be cut to fit.
QString elided(const QString& text, const TextStyle& style, double width);
/// The largest size, from the style's down to the smallest allowed, at which all of them fit.
TextStyle fitted(const QStringList& texts, TextStyle style, double width);
QStringList wrapped(const QString& text, const TextStyle& style, double width);

} // namespace attnlab
