#pragma once

#include "ui/explore/subject.h"
#include "ui/inspector/derivation.h"

namespace attnlab::explore {

/// What a view asks of the page.
struct Room {
    QSizeF least;              ///< An export grows to give it this much, but a paper column never widens.
    double columnHeight = 400; ///< Its height in a paper column.
    std::optional<Pin> inspected;
    std::optional<Derivation> derived; ///< Inspected in its place: a number that the view worked out.
    bool inspectorBeside = false;      ///< For a view that needs the height more than the width.
    bool captioned = true;             ///< The caption also makes way for an inspector under the view.
    bool exportsCaption = false;       ///< But not in an export, which grows for both.
    QString note;                      ///< Becomes a notice, unless it is empty.
};

/// Draws what all views share: the output, the what-ifs in force and the inspector. Returns the rest.
QRectF arrange(Page& page, const Subject& subject, const Room& room);

/// The scene's pin, if one of these tables shows it.
std::optional<Pin> pinIn(const Page& page, std::initializer_list<const Table*> tables);

/// The pinned query's weight on the pinned key, whichever stage of the head the pin is on.
std::optional<Pin> pinnedWeight(const Page& page, const Subject& subject);

Edit pinStrongestKey(const Table& weights, int row);

/// For a view with no cells to click: lets the arrow keys move the pin through `table`, starting at `cell`.
void steerByArrowKeys(Page& page, const Table& table, QPoint cell);

} // namespace attnlab::explore
