#pragma once

#include <QList>

#if defined(__SANITIZE_ADDRESS__)
#define ATTNLAB_ADDRESS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ATTNLAB_ADDRESS_SANITIZER
#endif
#endif

namespace attnlab::test {

/// Allocated and not yet freed, on all threads. 0 where the C library can't tell.
qint64 liveHeapBytes();

/// How far the least of the last third lies above the least of the middle third. The first third is left for
/// caches to fill.
qint64 growthOf(const QList<qint64>& bytes);

} // namespace attnlab::test
