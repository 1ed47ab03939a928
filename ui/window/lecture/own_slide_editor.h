#pragma once

#include "ui/window/lecture/lecture_document.h"

namespace attnlab {

// Both show themselves only while a slide of the lecturer's own is up.

/// Its Markdown, which goes into the lecture as it is typed. Pictures can be chosen, pasted or dropped.
QWidget* makeOwnSlideEditor(Workspace& workspace, const LectureDocument& document);
/// What can be typed there, for the sidebar.
QWidget* makeMarkdownReminder(Workspace& workspace);

} // namespace attnlab
