#pragma once

// How numbers, steps and formulas are written, in every format.

#include "ui/exercises/exercise.h"

namespace attnlab::exercises {

/// To the decimals that students keep, without trailing zeros.
QString written(double value);
/// The same, row by row, with as many decimals in each as any needs. NaN is a question mark.
QStringList writtenCells(const PreciseMatrix& values);

/// “(a)” for the first.
QString letterOf(qsizetype part);
QString heading(const Sheet& sheet, qsizetype exercise);
/// A cell's name for a screen reader, with the step's.
QString cellName(const Part& part, int row, int column);
/// How to round, and how to count.
QString instructions();
QString noteOnWorking();

struct Run {
    enum class Level { Base, Subscript, Superscript };

    QString text;
    Level level = Level::Base;
};

QList<Run> runsOf(const QString& text);
QString asHtml(const QString& text);
/// As d_k and e^(2x).
QString asPlainText(const QString& text);

} // namespace attnlab::exercises
