#pragma once

#include "ui/page/page.h"

namespace attnlab::own {

/// The scene's Markdown, laid out. Nothing is ever cut: what doesn't fit gets smaller, with a notice once
/// that is hard to read. A fault in the Markdown is an Error, or on screen a notice.
Slide slideOf(const Scene& scene, const PageSetup& setup, const QString& ownTitle);

/// A live figure with Markdown above it, or beside it if there is much. `figure` draws it for the room left.
Slide figureWithWords(const QString& markdown, const QJsonObject& pictures, const QString& ownTitle,
                      const PageSetup& setup, const std::function<Slide(const PageSetup&)>& figure);

/// Adds the slide's caption under a figure that has no room for it.
void appendCaption(Slide& slide);

} // namespace attnlab::own
