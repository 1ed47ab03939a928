#pragma once

#include "ui/course/route.h"

namespace attnlab {

/// All that Undo brings back.
struct Moment {
    SlidePlace at;
    Lecture lecture;
    std::optional<Scene> draft;

    bool operator==(const Moment&) const = default;
};

/// Undo and Redo. Changes in a row with the same gesture (a drag, typing) count as one.
class History {
public:
    bool continues(const QString& gesture) const { return !gesture.isEmpty() && gesture == gesture_; }
    bool inGesture() const { return !gesture_.isEmpty(); }
    void endGesture() { gesture_.clear(); }
    /// A change is about to leave `now`.
    void record(const Moment& now, const QString& gesture);
    /// The last change came to nothing, and things are back at `now`.
    void retract(const Moment& now);
    void clear();

    /// Where Undo leads; null if nowhere.
    const Moment* last() const { return undo_.isEmpty() ? nullptr : &undo_.last(); }
    bool canRedo() const { return !redo_.isEmpty(); }
    Moment undo(const Moment& now) { return travel(undo_, redo_, now); }
    Moment redo(const Moment& now) { return travel(redo_, undo_, now); }

private:
    Moment travel(QList<Moment>& from, QList<Moment>& to, const Moment& now);

    QList<Moment> undo_;
    QList<Moment> redo_;
    QString gesture_;
};

} // namespace attnlab
