#pragma once

#include "ui/exercises/homework.h"

namespace attnlab::exercises {

/// The files that the sheets go into: `path`, or for several students' HTML one each, named after its seed.
QStringList sheetPaths(const Homework& homework, const QString& path);

/// Each path's ending gives its format: .pdf, .html, .xml or .json. Without `answersPath`, HTML has the
/// worked answers folded into it. Throws an Error for bad input before anything is written.
void exportHomework(const Homework& homework, const QString& path, const QString& answersPath = {});

} // namespace attnlab::exercises
