#ifndef _WIN32

#include "core/io/lost_pages.h"

#include <atomic>
#include <csignal>
#include <cstdint>
#include <mutex>
#include <sys/mman.h>

namespace attnlab {

/// The handler can take no lock, so ranges are reused and never freed.
struct GuardedRange {
    std::atomic<const char*> start = nullptr; ///< Null while it is free.
    std::atomic<std::size_t> size = 0;
    std::atomic<bool> lost = false;
    GuardedRange* next = nullptr;
};

namespace {

std::atomic<GuardedRange*> guardedRanges = nullptr;
struct sigaction earlierBusAction;

bool zeroRangeAround(const void* address) {
    for (GuardedRange* range = guardedRanges; range != nullptr; range = range->next) {
        const char* start = range->start;
        const std::size_t size = range->size;
        const auto offset =
            reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(start);
        if (start == nullptr || offset >= size || start != range->start)
            continue;
        range->lost = true;
        return mmap(const_cast<char*>(start), size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1,
                    0) != MAP_FAILED;
    }
    return false;
}

void onBusError(int signal, siginfo_t* info, void*) {
    const bool fault = info->si_code > 0;
    if (fault && zeroRangeAround(info->si_addr))
        return;
    sigaction(signal, &earlierBusAction, nullptr);
    if (!fault) // A fault comes again by itself.
        raise(signal);
}

} // namespace

LostPageGuard::LostPageGuard(std::string_view mapping) {
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    if (guardedRanges == nullptr) {
        struct sigaction action {};
        action.sa_sigaction = onBusError;
        action.sa_flags = SA_SIGINFO;
        sigaction(SIGBUS, &action, &earlierBusAction);
    }
    range_ = guardedRanges;
    while (range_ != nullptr && range_->start != nullptr)
        range_ = range_->next;
    if (range_ == nullptr)
        guardedRanges = range_ = new GuardedRange{.next = guardedRanges};
    range_->lost = false;
    range_->size = mapping.size();
    range_->start = mapping.data();
}

LostPageGuard::~LostPageGuard() {
    range_->start = nullptr;
}

bool LostPageGuard::lostAny() const {
    return range_->lost;
}

} // namespace attnlab

#endif
