#pragma once

#include <QAnimationDriver>

#include <utility>

namespace attnlab::test {

/// While it lives, animations move only when they are told to. By the real clock, most of a walk's time
/// would go into their frames.
class SteppedClock : public QAnimationDriver {
public:
    SteppedClock() { install(); }

    qint64 elapsed() const override { return elapsed_; }
    void advanceBy(int milliseconds) {
        elapsed_ += milliseconds;
        if (isRunning())
            advanceAnimation();
    }
    /// False while any may still be running. One that has just been started takes a few events to get here.
    bool runOut() {
        constexpr int second = 1000, calmTurns = 4;
        calm_ = isRunning() ? 0 : calm_ + 1;
        advanceBy(second);
        return calm_ >= calmTurns && std::exchange(calm_, 0) > 0;
    }

protected:
    void start() override {
        elapsed_ = 0;
        QAnimationDriver::start();
    }

private:
    qint64 elapsed_ = 0;
    int calm_ = 0;
};

} // namespace attnlab::test
