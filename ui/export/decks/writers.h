#pragma once

#include "ui/export/decks/deck.h"

#include <string>

namespace attnlab {

/// Which page of a deck a slide is.
struct DeckPage {
    enum class Role { Title, Slide, Answer };

    Role role = Role::Slide;
    int position = -1; ///< In the lecture.
};

using SetupOfScene = std::function<PageSetup(const Scene&)>;

/// Gives `use` the deck's pages in turn, and reports the progress and the notices: a title page if the
/// lecture has a title, and its slides at rest, with each question followed by its answer.
/// `setupOf` is for a format that needs another look than the options' own.
void forEachPage(const Lecture& lecture, const DeckOptions& options,
                 const std::function<void(const Slide&, DeckPage)>& use, const SetupOfScene& setupOf = {});

Slide titlePage(const Lecture& lecture, const PageSetup& setup);
/// What that page says under the title, a line each.
QStringList titlePageLines(const Lecture& lecture);

void writeImageDeck(const Lecture& lecture, const QString& path, const DeckOptions& options);

// Each returns the bytes of a file.

std::string pdfDeck(const Lecture& lecture, const DeckOptions& options);
std::string pptxDeck(const Lecture& lecture, const DeckOptions& options);
std::string gifDeck(const Lecture& lecture, const DeckOptions& options);

} // namespace attnlab
