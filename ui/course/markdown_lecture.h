#pragma once

// The format is described in docs/markdown.md.

#include "ui/course/lecture.h"

#include <QStringList>

namespace attnlab {

constexpr int maxMarkdownBytes = 16 << 20;
/// Of all a lecture's pictures, counted on each slide that has them.
constexpr int maxLecturePictureBytes = 128 << 20;

/// By its name.
bool isMarkdownLecture(const QString& path);

/// It takes in its pictures, and runs no model. Throws an Error that names the file and the line. `pictures`
/// gets the files that were looked for, even then.
Lecture readMarkdownLecture(const QString& path, QStringList* pictures = nullptr);

/// In Markdown or in the program's own format.
Lecture readAnyLecture(const QString& path);

/// For saving in another file, where the Markdown's line numbers would mean nothing.
Lecture withoutLineNumbers(Lecture lecture);

} // namespace attnlab
