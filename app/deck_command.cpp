#include "app/deck_command.h"

#include "app/commands.h"
#include "app/flag_rules.h"
#include "ui/course/lecture_file.h"
#include "ui/course/markdown_lecture.h"
#include "ui/export/decks/deck.h"
#include "ui/export/inputs.h"
#include "ui/library/models.h"
#include "ui/words/i18n.h"

#include <QSet>

#include <iostream>

namespace attnlab {
namespace {

Lecture requestedLecture(const Arguments& arguments, Scene scene) {
    if (!arguments.lecture.empty())
        return readAnyLecture(asText(arguments.lecture));
    if (arguments.lesson.empty()) {
        scene.controls[enteredByNext] = true;
        LectureSlide slide(scene);
        slide.setTitle(asText(arguments.title));
        return {.slides = {slide}};
    }
    if (!bundledModel(scene.model))
        throw Error("A lesson can’t show %1. Give a bundled model, or none.", scene.model);
    return lectureFromCourse(asText(arguments.lesson), scene);
}

} // namespace

void exportRequestedDeck(const Arguments& arguments, const Scene& scene, const QStringList& inputs) {
    DeckOptions options{.theme = arguments.theme == "dark" ? &darkTheme() : &lightTheme(),
                        .tell = tellUser,
                        .title = !arguments.noTitle,
                        .caption = !arguments.noCaption,
                        .notes = arguments.notes,
                        .inputs = inputs};
    if (!arguments.width.empty() || (arguments.dpi > 0 && outputFormat(arguments) != "gif"))
        options.picture = PictureOptions{.dpi = arguments.dpi};
    if (!arguments.width.empty())
        options.picture->setWidth(asText(arguments.width));
    options.progress = [](int done, int total) {
        if (total > 1)
            std::cerr << i18n("Slide %1 of %2", done, total) << (done < total ? '\r' : '\n');
    };
    const Lecture lecture = requestedLecture(arguments, scene);
    if (lecture.version > lectureVersion)
        tellUser(lectureWarning(lecture));
    QSet<QString> models;
    for (const LectureSlide& slide : lecture.slides)
        models << slide.json()["scene"]["model"].toString();
    for (const QString& model : models)
        options.inputs += filesOfModel(model);
    exportDeck(lecture, asText(arguments.output), options);
}

} // namespace attnlab
