#pragma once

// The HTML that a page and Moodle share. Its styles are inline, since Moodle takes no style sheet.

#include "ui/exercises/exercise.h"

namespace attnlab::exercises {

/// A matrix in brackets, with its labels. `cells` is HTML, row by row.
QString gridHtml(const Grid& grid, const QStringList& cells);
/// The question, with its matrices and code.
QString questionHtml(const Exercise& exercise);
/// A step's letter and label.
QString labelHtml(const Exercise& exercise, qsizetype part);
/// Every step, with its answer and its working.
QString workedHtml(const Exercise& exercise);

} // namespace attnlab::exercises
