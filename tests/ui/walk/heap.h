#pragma once

#include <QList>

namespace attnlab::test {

/// Allocated and not yet freed, on all threads. 0 where the C library can't tell.
qint64 liveHeapBytes();

/// How far the least of the last third lies above the least of the middle third. The first third is left for
/// caches to fill.
qint64 growthOf(const QList<qint64>& bytes);

} // namespace attnlab::test
