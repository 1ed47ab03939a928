#pragma once

#include "core/model/model.h"

#include <QElapsedTimer>
#include <QJsonArray>
#include <QJsonObject>
#include <QStringList>

namespace attnlab::bench {

inline double millisecondsOf(const QElapsedTimer& timer) {
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// The milliseconds of each of `repeats` calls, after one that warms up.
template <class Work>
QJsonArray timesOf(int repeats, const Work& work) {
    work();
    QJsonArray times;
    for (QElapsedTimer timer; times.size() < repeats;) {
        timer.start();
        work();
        times << millisecondsOf(timer);
    }
    return times;
}

/// A run of the same ids that reference.py uses.
TracePtr runOnIds(const ModelPtr& model, int tokens);
/// Every head's weights, kind by kind and layer by layer.
std::vector<Matrix> allWeights(const Trace& trace);

QJsonObject measureMachine(const QStringList& arguments);
QJsonObject timeTrace(const QStringList& arguments);
QJsonObject timeGeneration(const QStringList& arguments);
QJsonObject timeTranslation(const QStringList& arguments);
QJsonObject timeTraining(const QStringList& arguments);
QJsonObject timePatching(const QStringList& arguments);
QJsonObject timeHeads(const QStringList& arguments);
QJsonObject timeLinks(const QStringList& arguments);
QJsonObject timeCourse(const QStringList& arguments);
QJsonObject timeExploring(const QStringList& arguments);
QJsonObject timeAppending(const QStringList& arguments);

} // namespace attnlab::bench
