#include "core/math/kernels/threads.h"

#include <unsupported/Eigen/CXX11/ThreadPool>

#include <atomic>
#include <cstdlib>
#include <exception>
#include <memory>
#include <thread>

namespace attnlab::kernels {
namespace {

thread_local bool withinTask = false;

/// Shared with the pool's threads, which may come to it after the caller has gone, and then find no task.
struct Tasks {
    Tasks(int count, const std::function<void(int)>& task) : count(count), task(&task), unfinished(count) {}

    void work() {
        withinTask = true;
        for (int index = next++; index < count; index = next++) {
            try {
                if (!failed)
                    (*task)(index);
            } catch (...) {
                if (!failed.exchange(true))
                    failure = std::current_exception();
            }
            if (--unfinished == 0)
                unfinished.notify_one();
        }
        withinTask = false;
    }

    void wait() const {
        // The others nearly always end sooner than this thread could sleep and wake.
        for (int turn = 0; turn < 200'000 && unfinished > 0; ++turn) {
        }
        for (int left = unfinished; left > 0; left = unfinished)
            unfinished.wait(left);
    }

    const int count;
    const std::function<void(int)>* task;
    std::atomic<int> next = 0;
    std::atomic<int> unfinished;
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
};

} // namespace

int threadCount() {
    static const int count = [] {
        const char* setting = std::getenv("ATTNLAB_THREADS");
        const long asked = setting != nullptr ? std::strtol(setting, nullptr, 10) : 0;
        return static_cast<int>(asked > 0 ? std::min(asked, 64L)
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
    static auto& pool = *new Eigen::ThreadPool(threadCount() - 1);
    const auto tasks = std::make_shared<Tasks>(count, task);
    for (int helper = 1; helper < threads; ++helper)
        pool.Schedule([tasks] { tasks->work(); });
    tasks->work();
    tasks->wait();
    if (tasks->failure)
        std::rethrow_exception(tasks->failure);
}

} // namespace attnlab::kernels
