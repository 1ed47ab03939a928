#pragma once

// Texts here are in the interface's language, with _{…} and ^{…} for subscripts and superscripts.

#include "core/math/matrix.h"

#include <QJsonObject>
#include <QStringList>

namespace attnlab::exercises {

/// Students are told to keep this many decimals, which leaves every step well within the tolerance.
constexpr int decimalsKept = 3;
constexpr double tolerance = 0.01;

/// Numbers, with or without labels. NaN is one that the student isn't told.
struct Grid {
    PreciseMatrix values;
    QStringList rows;
    QStringList columns;
};

struct Given {
    QString key;  ///< In JSON.
    QString name; ///< On the sheet.
    Grid grid;
};

/// What a common mistake makes of a step, and what to tell the student who made it.
struct Slip {
    PreciseMatrix values;
    QString hint;
};

/// One step of an exercise.
struct Part {
    QString label;
    Grid answer; ///< Where there are choices, the index of the right one.
    QStringList working;
    QStringList choices;
    bool counts = false; ///< Its answer is whole numbers, and must be exact.
    QList<Slip> slips;

    bool isChoice() const { return !choices.isEmpty(); }
    int rightChoice() const { return static_cast<int>(answer.values(0, 0)); }
    double allowedError() const { return counts || isChoice() ? 0 : tolerance; }
};

struct Exercise {
    QString question;
    QJsonObject facts; ///< The numbers and words that the question states, for JSON.
    QList<Given> givens;
    QStringList code;
    QList<Part> parts; ///< The last is the answer.
    QString kind;
    QString title;

    /// A mistake, with what it makes of each step from the one where it happens to the last.
    void addSlip(const QString& hint, const QList<PreciseMatrix>& lastSteps);
};

struct Sheet {
    QString title;
    qint64 seed = 0;
    QList<Exercise> exercises;
};

/// Whether nobody who rounds as told could get one of these while working out the other.
bool areFarApart(const PreciseMatrix& a, const PreciseMatrix& b);

} // namespace attnlab::exercises
