#pragma once

#include "ui/figures/theme.h"

class QLabel;
class QMenu;
class QPushButton;

namespace attnlab {

/// Gives the whole application the theme's colours and the figures' fonts.
void applyStyle(const Theme& theme);

/// A button that a click doesn't give the focus, so that Space and the arrows go on stepping.
/// `role` picks its look: "primary", "tab", or none.
QPushButton* makeButton(const QString& text, const char* role = "");
/// A menu for `button`, which closes if that is disabled: it would stay up, deaf even to Esc.
QMenu* makeMenuFor(QPushButton& button);
/// A button that drops `menu` down, or a new menu if that is null.
QPushButton* makeMenuButton(const QString& text, QMenu* menu = nullptr, const char* role = "");
/// A label whose text is never taken for markup. The role "quiet" makes it grey.
QLabel* makeLabel(const QString& text = {}, const char* role = "");

/// So that markup in a token stays text.
QString asTooltip(const QString& text);

} // namespace attnlab
