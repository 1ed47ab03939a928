#include "ui/lecture/lecture.h"

#include "ui/lessons/course.h"
#include "ui/scene/i18n.h"
#include "ui/scene/scene_json.h"

namespace attnlab {

Scene LectureSlide::scene() const {
    if (!json_["scene"].isObject())
        throw Error("This slide has no scene that this version of Attention Lab can read.");
    return sceneFromJson(json_["scene"].toObject());
}

std::optional<Scene> LectureSlide::readableScene() const {
    try {
        return scene();
    } catch (const Error&) {
        return std::nullopt;
    }
}

void LectureSlide::setScene(const Scene& scene) {
    set("scene", toJson(scene));
}

void LectureSlide::set(const QString& name, const QJsonValue& value) {
    QJsonObject fields = json_.toObject();
    if (!json_.isObject() && !json_.isNull())
        fields["unreadable"] = json_;
    if (value == "")
        fields.remove(name);
    else
        fields[name] = value;
    json_ = fields;
}

Lecture lectureFromCourse(const QString& lesson, const Scene& example) {
    Lecture lecture;
    QStringList names;
    for (const Chapter& chapter : course()) {
        names << chapter.name;
        if (lesson != "all" && lesson != chapter.name)
            continue;
        lecture.title = lesson == "all" ? i18n("From word vectors to the Transformer") : i18n(chapter.title);
        for (const Step& step : chapter.steps)
            lecture.slides << LectureSlide(Scene{.step = chapter.idOf(step),
                                                 .pair = example.pair,
                                                 .model = example.model,
                                                 .text = example.text,
                                                 .controls = {{enteredByNext, true}}});
    }
    if (lecture.slides.isEmpty())
        throw Error("There is no lesson “%1”. Choose “all” or one of: %2.", lesson, names.join(", "));
    return lecture;
}

} // namespace attnlab
