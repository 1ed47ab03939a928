#pragma once

#include <QJsonObject>
#include <QList>

namespace attnlab::test {

/// Works an exercise from its JSON in plain loops, with nothing of the core library.
struct Pupil {
    bool rounds = false; ///< To three decimals, after every product, quotient and function.
    QString mistake;     ///< One that pupil.cpp knows by name, or none.

    /// Each step's numbers row by row, or the index of its choice.
    QList<QList<double>> solve(const QJsonObject& exercise) const;
};

} // namespace attnlab::test
