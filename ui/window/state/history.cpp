#include "ui/window/state/history.h"

namespace attnlab {

void History::record(const Moment& now, const QString& gesture) {
    constexpr int longest = 500;
    if (!continues(gesture))
        undo_ << now;
    if (undo_.size() > longest)
        undo_.removeFirst();
    gesture_ = gesture;
    redo_.clear();
}

void History::retract(const Moment& now) {
    if (last() && *last() == now)
        undo_.removeLast();
    endGesture();
}

void History::clear() {
    undo_.clear();
    redo_.clear();
}

Moment History::travel(QList<Moment>& from, QList<Moment>& to, const Moment& now) {
    to << now;
    endGesture();
    return from.takeLast();
}

} // namespace attnlab
