#pragma once

// A slide that needs a model or a language pack which doesn't come with the program is saved with its figure,
// for computers that lack them. This is the part that draws nothing; docs/lecture-files.md has the format.

#include "ui/course/lecture.h"

namespace attnlab::travel {

/// The models that the slide runs and that don't come with the program, a pack's by its Transformer.
QStringList outsideModels(const LectureSlide& slide);
/// The first of them that this computer lacks, by a name with no path in it. Empty if it has them all.
QString lackedBy(const LectureSlide& slide);

/// Tells the slide's scene from every other.
QString stampOf(const LectureSlide& slide);
/// Empty unless the slide has one that was drawn from the scene it has now.
QJsonObject savedFigureOf(const LectureSlide& slide);
/// An empty one takes the slide's away.
LectureSlide withSavedFigure(const LectureSlide& slide, QJsonObject figure);
/// Whether this computer shows the saved figure in place of the live one.
bool showsSavedFigure(const LectureSlide& slide);

/// `scene` is the slide's own with its folders spelt from elsewhere, so the saved figure still holds.
LectureSlide withSceneRespelt(LectureSlide slide, const QJsonObject& scene);

/// The slide's scene. If it can be shown without its language pack, one that is here takes that one's place.
QJsonObject sceneAtHand(const LectureSlide& slide);

} // namespace attnlab::travel
