#pragma once

#include "ui/export/decks/deck.h"

#include <string>

namespace attnlab {

/// Gives `use` each of the lecture's slides in turn, at rest, and reports the progress.
void forEachSlide(const Lecture& lecture, const DeckOptions& options, const Look& look,
                  const std::function<void(const Slide&, int position)>& use);

// Each returns the bytes of a file.

std::string pdfDeck(const Lecture& lecture, const DeckOptions& options);
std::string pptxDeck(const Lecture& lecture, const DeckOptions& options);
std::string gifDeck(const Lecture& lecture, const DeckOptions& options);

} // namespace attnlab
