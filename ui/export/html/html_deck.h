#pragma once

#include "ui/export/decks/deck.h"

#include <string>

namespace attnlab {

/// One page that needs no other file and no network. Its slide N is the lecture's.
std::string htmlDeck(const Lecture& lecture, const DeckOptions& options);

/// Writes such a page of one slide, with the title and the notes that it has. Atomic; throws Error.
void exportAsPage(const Slide& slide, const QString& path, const PageSetup& setup);

} // namespace attnlab
