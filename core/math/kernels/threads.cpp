#include "core/math/kernels/threads.h"

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

namespace attnlab::kernels {
namespace {

constexpr int mostThreads = 64;

thread_local bool withinTask = false;

struct Tasks {
    void work() {
        withinTask = true;
        for (int index = next++; index < count && !failed; index = next++) {
            try {
                task(index);
            } catch (...) {
                if (!failed.exchange(true))
                    failure = std::current_exception();
            }
        }
        withinTask = false;
    }

    const int count;
    const std::function<void(int)>& task;
    std::atomic<int> next = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
};

/// Where a thread waits for another to change an atomic variable.
class Signal {
public:
    /// Spins for a moment first: waking a thread takes longer than a product of one row, and while a model
    /// writes, those follow each other closely. Once woken it spins again, even if it came too late.
    template <class Condition>
    void await(const Condition& isMet) {
        using Clock = std::chrono::steady_clock;
        using namespace std::chrono_literals;
        while (!isMet()) {
            for (auto start = Clock::now(), now = start; now < start + 100us; now = Clock::now()) {
                if (isMet())
                    return;
                if (now > start + 20us) // The other may be waiting for this very core.
                    std::this_thread::yield();
            }
            std::unique_lock lock(mutex_);
            asleep_ = true;
            if (!isMet())
                changed_.wait(lock);
        }
    }

    void notify() {
        if (!asleep_.exchange(false))
            return;
        mutex_.lock(); // By when the other is waiting, or has seen the change.
        mutex_.unlock();
        changed_.notify_one();
    }

private:
    std::atomic<bool> asleep_ = false;
    std::mutex mutex_;
    std::condition_variable changed_;
};

/// A thread that works for one caller at a time.
class alignas(64) Helper {
public:
    Helper() {
        std::thread([this] { serve(); }).detach();
    }

    /// False if another caller has it.
    bool hire(Tasks& tasks) {
        if (hired_.exchange(true))
            return false;
        working_ = true;
        offer_ = &tasks;
        offered_.notify();
        return true;
    }

    /// Takes the offer back, or waits for the work if that has begun.
    void dismiss() {
        if (offer_.exchange(nullptr) == nullptr)
            finished_.await([&] { return !working_; });
        hired_ = false;
    }

private:
    [[noreturn]] void serve() {
        for (;;) {
            offered_.await([&] { return offer_ != nullptr; });
            if (Tasks* tasks = offer_.exchange(nullptr)) {
                tasks->work();
                working_ = false;
                finished_.notify();
            }
        }
    }

    std::atomic<bool> hired_ = false;
    std::atomic<bool> working_ = false;
    std::atomic<Tasks*> offer_ = nullptr;
    Signal offered_, finished_;
};

} // namespace

int threadCount() {
    static const int count = [] {
        const char* setting = std::getenv("ATTNLAB_THREADS");
        const long asked = setting != nullptr ? std::strtol(setting, nullptr, 10) : 0;
        return static_cast<int>(asked > 0 ? std::min<long>(asked, mostThreads)
                                          : std::clamp(std::thread::hardware_concurrency(), 1U, 8U));
    }();
    return count;
}

int threadsFor(double work) {
    constexpr double workPerThread = 3e5; // About as long as handing it over takes.
    return withinTask ? 1 : static_cast<int>(std::clamp<double>(work / workPerThread, 1, threadCount()));
}

void inParallel(int count, const std::function<void(int)>& task, double work) {
    const int threads = std::min(count, threadsFor(work));
    if (threads <= 1) {
        for (int index = 0; index < count; ++index)
            task(index);
        return;
    }
    // Never destroyed: other threads may still use it while the process ends.
    static auto& pool = *new std::vector<Helper>(threadCount() - 1);
    Tasks tasks{count, task};
    std::array<Helper*, mostThreads> helpers{};
    int hired = 0;
    for (Helper& helper : pool)
        if (hired + 1 < threads && helper.hire(tasks))
            helpers[hired++] = &helper;
    tasks.work();
    for (Helper* helper : std::span(helpers.data(), hired))
        helper->dismiss();
    if (tasks.failure)
        std::rethrow_exception(tasks.failure);
}

} // namespace attnlab::kernels
