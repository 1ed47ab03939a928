// What a lecture needs the course for. Reading and writing one need no step, and are fuzzed without any.

#include "ui/course/catalogue.h"
#include "ui/course/course.h"
#include "ui/course/lecture_file.h"
#include "ui/course/travel.h"
#include "ui/library/checkpoint_fit.h"
#include "ui/library/model_paths.h"
#include "ui/library/models.h"
#include "ui/scene/sources.h"
#include "ui/words/i18n.h"

#include <QFileInfo>

namespace attnlab {
namespace {

void requireShowable(const LectureSlide& slide) {
    const Scene scene = slide.scene();
    stepNamed(scene.step);
    if (travel::showsSavedFigure(slide))
        return;
    if (usesModel(scene) && isAbsolutePath(scene.model) && !QFileInfo::exists(scene.model))
        throw Error("The model %1 isn’t on this computer.", scene.model);
}

/// The example's, unless it lacks what the step is about.
QString modelFor(const QString& step, const Scene& example) {
    if (checkpointUse(step) == CheckpointUse::None || bundledModel(example.model))
        return example.model;
    try {
        return misfitOf(openModel(example.model)->info(), checkpointUse(step)).isEmpty()
                   ? example.model
                   : BundledModel{example.pair}.name();
    } catch (const Error&) {
        return example.model; // The slide will say why it won't open.
    }
}

} // namespace

Lecture lectureFromCourse(const QString& lesson, const Scene& example) {
    Lecture lecture;
    QStringList names;
    for (const Chapter& chapter : course()) {
        names << chapter.name;
        if (lesson != "all" && lesson != chapter.name)
            continue;
        lecture.title = lesson == "all" ? i18n("From word vectors to today’s models") : i18n(chapter.title);
        for (const Step& step : chapter.steps)
            lecture.slides << LectureSlide(Scene{.step = chapter.idOf(step),
                                                 .pair = example.pair,
                                                 .model = modelFor(chapter.idOf(step), example),
                                                 .text = example.text,
                                                 .controls = {{enteredByNext, true}},
                                                 .picture = example.picture});
    }
    if (lecture.slides.isEmpty())
        throw Error("There is no lesson “%1”. Choose “all” or one of: %2.", lesson, names.join(", "));
    return lecture;
}

QString lectureWarning(const Lecture& lecture) {
    QStringList sentences;
    if (lecture.version > lectureVersion)
        sentences << i18n("This lecture comes from a newer Attention Lab (format %1; this one reads %2).",
                          lecture.version, lectureVersion);
    QStringList numbers;
    QString firstCause;
    for (int i = 0; i < lecture.size(); ++i) {
        try {
            requireShowable(lecture.slides[i]);
        } catch (const Error& failure) {
            numbers << asText(i + 1);
            if (firstCause.isEmpty())
                firstCause = i18n("Slide %1: %2", i + 1, describe(failure));
        }
    }
    if (!numbers.isEmpty())
        sentences << firstCause;
    if (numbers.size() > 1)
        sentences << i18n("In all, %1 slides can’t be shown.", numbers.size());
    if (!sentences.isEmpty())
        sentences << i18n("Saving keeps everything that is in the file.");
    return (sentences << travel::savedSlidesWarning(lecture)).join(' ').trimmed();
}

} // namespace attnlab
