#pragma once

#include "ui/export/decks/deck.h"
#include "ui/export/html/slide_states.h"

namespace attnlab::html {

/// The slide as it was prepared, which can be read with no script, with its widgets and its data.
/// `elements` is its figure, and `number` counts from 1.
QString sectionOf(const Slide& slide, const QString& elements, const SlideStates& states, int number,
                  const DeckOptions& options);

} // namespace attnlab::html
