#pragma once

#include "ui/course/lecture.h"

namespace attnlab {

// The .attnlab format is described in docs/lecture-files.md.

/// Throws Error unless the file is a lecture. Slides that can't be read are kept, and so are newer versions;
/// an older lecture comes back in the current format.
Lecture readLecture(const QString& path);
/// Atomic. Throws Error, also for a lecture past the limits, which couldn't be read again.
void writeLecture(const Lecture& lecture, const QString& path);

/// What won't work on this machine, in a sentence or two; empty if all will. It runs no model.
QString lectureWarning(const Lecture& lecture);

/// The 20-minute lecture that comes with the program, in the interface's language.
QString exampleLecturePath();

} // namespace attnlab
