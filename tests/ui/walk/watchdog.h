#pragma once

#include <QStringList>

#include <atomic>
#include <thread>

namespace attnlab::test {

/// Keeps the last actions, and prints them if the process crashes or makes no progress. One at a time.
class Watchdog {
public:
    Watchdog(unsigned seed, int patienceSeconds);
    ~Watchdog();

    /// Counts as progress.
    void note(const QString& action);
    QString journal() const;

private:
    unsigned seed_;
    QStringList actions_;
    std::atomic<int> idleTicks_ = 0;
    std::atomic<bool> finished_ = false;
    std::thread thread_;
};

} // namespace attnlab::test
