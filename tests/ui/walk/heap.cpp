#include "tests/ui/walk/heap.h"

#include "tests/ui/walk/sanitizers.h"

#include <algorithm>

#ifdef ATTNLAB_SANITIZER
// GCC has the function, but not its header.
extern "C" std::size_t __sanitizer_get_current_allocated_bytes(); // NOLINT
#elif defined(__GLIBC__)
#include <malloc.h>
#endif

namespace attnlab::test {

qint64 liveHeapBytes() {
#ifdef ATTNLAB_SANITIZER
    return static_cast<qint64>(__sanitizer_get_current_allocated_bytes());
#elif defined(__GLIBC__)
    const auto heap = mallinfo2();
    return static_cast<qint64>(heap.uordblks + heap.hblkhd);
#else
    return 0;
#endif
}

qint64 growthOf(const QList<qint64>& bytes) {
    const qsizetype third = bytes.size() / 3;
    if (third == 0)
        return 0;
    const auto last = bytes.end() - third;
    return *std::min_element(last, bytes.end()) - *std::min_element(last - third, last);
}

} // namespace attnlab::test
