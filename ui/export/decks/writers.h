#pragma once

#include "ui/export/decks/deck.h"

#include <string>

namespace attnlab {

/// Gives `use` each of the lecture's slides in turn, at rest, and reports the progress and the notices.
void forEachSlide(const Lecture& lecture, const DeckOptions& options,
                  const std::function<void(const Slide&, int position)>& use);

void writeImageDeck(const Lecture& lecture, const QString& path, const DeckOptions& options);

// Each returns the bytes of a file.

std::string pdfDeck(const Lecture& lecture, const DeckOptions& options);
std::string pptxDeck(const Lecture& lecture, const DeckOptions& options);
std::string gifDeck(const Lecture& lecture, const DeckOptions& options);

} // namespace attnlab
