#pragma once

// What a lecturer writes on a slide, beside its scene. The fields are described in docs/lecture-files.md.

#include "ui/course/lecture.h"
#include "ui/page/page.h"

namespace attnlab {

struct OwnWords {
    QString title;                  ///< Empty if the step's stands.
    std::optional<QString> caption; ///< In place of the step's. An answer keeps its own.
};

/// buildSlide(), with these in place of the step's.
Slide buildSlideWorded(const Scene& scene, const PageSetup& setup, const StopRequested& stop,
                       const OwnWords& words);

/// Empty if the step's stands. It is kept while the caption is hidden.
QString ownCaption(const LectureSlide& slide);
bool hidesCaption(const LectureSlide& slide);
void setOwnCaption(LectureSlide& slide, const QString& caption);
void hideCaption(LectureSlide& slide, bool hidden);

/// A scene of the lecturer's own Markdown, with the sentence and model of `around`.
Scene ownScene(const Scene& around, const QString& markdown, const QJsonObject& pictures = {});
bool isOwnSlide(const LectureSlide& slide);

/// The last slide that has the lecturer's words on this very scene, as one has that was just added.
std::optional<int> slideWordedOn(const Scene& scene, const Lecture& lecture);

/// Whether a deck is to open on a page that is made from the lecture's title.
bool wantsTitlePage(const Lecture& lecture);

} // namespace attnlab
