#pragma once

// resources/exercises/check.js does the same in a browser, and is tested on the same cases.

#include "ui/exercises/exercise.h"

#include <optional>

namespace attnlab::exercises {

/// A number as people type it: 0.5, 0,5, ０．５, 1/2, ½, 50% or −5e-1. In a count, 1,234 and 1 234 are
/// thousands; elsewhere a lone comma is a decimal point.
std::optional<double> readTyped(QString text, bool isCount);

struct Verdict {
    enum class Outcome { Right, Unfinished, Unreadable, Wrong };

    Outcome outcome = Outcome::Right;
    qsizetype part = 0;     ///< The first that went wrong or, if none did, that has an empty cell.
    QList<qsizetype> cells; ///< Those to blame in it, counted row by row.
    QString hint;           ///< If they are what a known mistake gives.
};

/// `typed` has each step's cells, row by row, or the index of its choice. Empty cells are passed over.
Verdict mark(const Exercise& exercise, const QList<QStringList>& typed);

/// What to tell the student, before any hint.
QString messageFor(Verdict::Outcome outcome, qsizetype part);

} // namespace attnlab::exercises
