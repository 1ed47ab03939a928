#pragma once

#include <QMap>
#include <QSet>
#include <QStringList>

#include <functional>

namespace attnlab::test {

struct Window;

struct WalkOptions {
    unsigned seed = 1;
    int actions = 300;
    int mostFaults = 1;
    int patienceSeconds = 120; ///< An action that takes longer is a hang.
    qint64 allowedGrowth = 24 << 20;
    /// Called before each action, to show that the checks can fail.
    std::function<void(Window&)> sabotage;
};

struct WalkReport {
    QString fault; ///< Empty if there was none; otherwise each with the seed and the last actions.
    QMap<QString, int> actions;
    QMap<QString, int> refusals; ///< The errors that the window showed.
    QMap<QString, int> pages;    ///< The actions that fell on each.
    QSet<QString> steps;         ///< Those that were drawn.
    int whileBusy = 0;           ///< Actions that didn't wait for the running job.
    int slidesCompared = 0;
    int picturesCompared = 0;
    QList<qint64> heapBytes;    ///< Each measured with the window in the same state, and the Library empty.
    QList<qint64> libraryBytes; ///< What emptying it had freed.
    qint64 seconds = 0;

    QStringList missedPages() const;
    QString summary() const;
};

/// Drives the real window at random. A crash or a hang prints the last actions and ends the process.
WalkReport walk(const WalkOptions& options);

} // namespace attnlab::test
