#pragma once

#include "ui/exercises/exercise.h"

#include <optional>

namespace attnlab::exercises {

constexpr int mostExercises = 10000; ///< On all the students' sheets together.
constexpr int mostStudents = 1000;
constexpr qint64 largestSeed = 999'999'999'999'999; ///< Room for a student's number, and exact in JSON.

/// What a lecturer sets. The seed decides only the numbers, so that all sheets are equally hard.
struct Homework {
    QString lesson = "all";
    QStringList kinds;        ///< If left out, all those of the lesson.
    std::optional<int> count; ///< On each sheet. If left out, one of each kind.
    qint64 seed = 1;          ///< The first student's. The next has the next.
    int students = 1;
};

/// The names of a lesson's kinds, or of all; those that a short sheet should have come first.
QStringList kindsOf(const QString& lesson);

/// One for each student. Throws an Error for an unknown name or a number past its limit.
QList<Sheet> makeSheets(const Homework& homework);

} // namespace attnlab::exercises
