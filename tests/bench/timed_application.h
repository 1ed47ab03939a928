#pragma once

#include "tests/bench/bench.h"

#include <QApplication>
#include <QThread>

namespace attnlab::bench {

/// Times each frame: all that a window paints for one update, and its handing over to the display.
class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override {
        if (event->type() != QEvent::UpdateRequest || !receiver->isWidgetType())
            return QApplication::notify(receiver, event);
        QElapsedTimer timer;
        timer.start();
        const bool handled = QApplication::notify(receiver, event);
        frames << millisecondsOf(timer);
        return handled;
    }

    static inline QList<double> frames;
};

} // namespace attnlab::bench
