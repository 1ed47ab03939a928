#include "ui/scene/sources.h"

#include <QHash>

namespace attnlab {
namespace {

/// Filled before main() starts, and only read afterwards.
template <class Value>
QHash<QString, Value>& declaredBySteps() {
    static QHash<QString, Value> all;
    return all;
}

template <class Value>
Value declaredFor(const QString& step, const Value& otherwise) {
    const QHash<QString, Value>& all = declaredBySteps<Value>();
    return all.value(step, all.value(step.section('/', 0, 0), otherwise));
}

} // namespace

Sources::Sources(const char* where, const QStringList& names) {
    declaredBySteps<QStringList>()[where] = names;
}

QStringList sourceNames(const QString& step) {
    return declaredFor(step, QStringList{"main"});
}

ShowsCheckpoint::ShowsCheckpoint(const QStringList& where, CheckpointUse use) {
    for (const QString& place : where)
        declaredBySteps<CheckpointUse>()[place] = use;
}

CheckpointUse checkpointUse(const QString& step) {
    return declaredFor(step, CheckpointUse::None);
}

} // namespace attnlab
