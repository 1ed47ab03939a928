#pragma once

#include "ui/figures/theme.h"

class QPushButton;

namespace attnlab {

/// Gives the whole application the theme's colours and the figures' fonts.
void applyStyle(const Theme& theme);

/// A button that a click doesn't give the focus, so that Space and the arrows go on stepping.
/// `role` picks its look: "primary", "tab", or none.
QPushButton* makeButton(const QString& text, const char* role = "");

} // namespace attnlab
