#pragma once

#include "ui/explore/arrange.h"

namespace attnlab::explore {

constexpr double panelHeading = 30; ///< Under each panel.
constexpr double panelGap = 16;
constexpr double panelsBar = 34;

/// Panels in rows, which share the labels at their left and those above them.
struct PanelGrid {
    int count = 1;
    int columns = 1;

    int rows() const { return (count + columns - 1) / columns; }
    /// The first panel, with the labels. All the panels and their colour bar are then centred in `area`.
    /// One line of panels that is too low for a sentence shows the rows around `focus`, if that is given.
    HeatmapLayout layOut(const QRectF& area, const Table& table, std::optional<int> focus) const;
    QPointF offsetOf(int index, const HeatmapLayout& first) const;
};

/// In a paper's column or across its page, where the width is given and the height is free.
bool isOnPaper(const Page& page);

/// On a slide, as many as make the cells largest. On paper, as many as keep a label for every token, unless
/// the figure would then be too long.
int usualColumns(const Page& page, const Table& table, int count);
Room roomForPanels(const Page& page, const Table& table, PanelGrid grid);

} // namespace attnlab::explore
