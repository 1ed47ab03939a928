#pragma once

#include "ui/window/state/history.h"

#include <QHash>

namespace attnlab {

/// A press of Next (+1) or Back (−1).
struct Move {
    int direction = 1;
    bool skipping = false; ///< Past any slider and answer.
};

/// Where the user has been, and so where Next, Back and the places' tabs lead.
class Navigation {
public:
    /// "lessons" for every lesson's step, else the step's chapter.
    static QString placeOf(const QString& step);

    /// Nothing at the ends.
    std::optional<SlidePlace> neighbour(const Slide& slide, const Moment& now, Move how) const;
    /// Calls `show` with where the move leads, if anywhere. Back restores exactly what Next left.
    void move(const Slide& slide, const Moment& now, Move how,
              const std::function<void(const SlidePlace&)>& show);
    void forgetTrail() { trail_.clear(); }

    /// A place as it was left, or at `firstStep`, with the sentence and model of `current`.
    Scene sceneToReturnTo(const QString& firstStep, const Scene& current) const;
    /// Keeps the user's own scene, if the change leaves its place.
    void noteLeavingPlace(const SlidePlace& from, const SlidePlace& to);
    /// Keeps the slide from which the lecture is left, for as long as the lecture has it.
    void noteLeavingLecture(const Moment& from, const Moment& to);

    bool skipsDeeper = false;
    QHash<QString, Scene> scenesLeft; ///< By place.
    std::optional<SlidePlace> lectureLeftAt;

private:
    QList<SlidePlace> trail_; ///< What Next has left.
};

} // namespace attnlab
