#pragma once

#include "ui/figures/fonts.h"

namespace attnlab {

/// No label is given more room than this, however much is free.
constexpr double mostLabelRoom = 480;

/// As one line: control characters become spaces, and each that no font has is spelt out, as ⟨U+1F642⟩.
QString drawable(const QString& text);

/// Each label, whole if it fits. The others are cut so that labels that differ still do, as a last
/// resort by a number.
QStringList shortened(const QStringList& labels, const TextStyle& style, double width);

/// One of the labels in quotation marks, shortened in the same way to about `maxCharacters`.
QString quotedAmong(const QStringList& labels, int index, int maxCharacters = 36);

} // namespace attnlab
