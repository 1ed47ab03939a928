#pragma once

// A live figure in Markdown: ![](attnlab:attention/softmax?text=…). See docs/markdown.md.

#include "ui/course/lecture.h"

namespace attnlab {

constexpr const char* linkScheme = "attnlab:";

/// A model's folder is looked for beside `file`. Throws an Error that names what is unknown or malformed.
LectureSlide slideOfLink(const QString& address, const QString& file);

/// The line that shows this scene in a Markdown lecture; for a slide of the lecturer's own, its Markdown.
/// Throws an Error if the scene's import can't be saved.
QString asMarkdown(const Scene& scene, bool withCaption = true);

} // namespace attnlab
