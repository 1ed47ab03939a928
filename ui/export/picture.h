#pragma once

#include "ui/figures/figure.h"

#include <QByteArray>

namespace attnlab {

/// The size and finish of an exported picture.
struct PictureOptions {
    enum class Unit { Pixels, Millimetres };

    double width = 1920;
    Unit unit = Unit::Pixels;
    int dpi = 0; ///< If left out: 144 for a width in pixels, 300 for one in millimetres.
    bool transparent = false;
    bool outlineText = true; ///< In SVG.

    /// Reads "1920px", "85mm", "8.5cm" or "3.3in". Throws Error.
    void setWidth(const QString& text);
    int resolution() const { return dpi > 0 ? dpi : unit == Unit::Pixels ? 144 : 300; }
    double inches() const { return unit == Unit::Pixels ? width / resolution() : width / 25.4; }
};

constexpr int maxImageSide = 16384;

/// Throws Error for a size past the limit.
QImage toImage(const Figure& figure, const PictureOptions& options = {});
QByteArray toPng(const QImage& image);
QByteArray toPng(const Figure& figure, const PictureOptions& options = {});
QByteArray toSvg(const Figure& figure, const QString& title, const PictureOptions& options = {});
QByteArray toPdf(const Figure& figure, const QString& title, const PictureOptions& options = {});

} // namespace attnlab
