#pragma once

#include "ui/scene/scene.h"

#include <QList>

namespace attnlab {

constexpr int lectureVersion = 2;
constexpr int maxLectureSlides = 2000;

/// A Scene with the lecturer's own title and notes. It is kept as the JSON it was read from, so that whatever
/// this version doesn't understand is saved again as it was.
class LectureSlide {
public:
    explicit LectureSlide(const Scene& scene) { setScene(scene); }
    explicit LectureSlide(QJsonValue json) : json_(std::move(json)) {}

    /// Throws an Error that says why it can't be read.
    Scene scene() const;
    std::optional<Scene> readableScene() const;
    /// Empty if the step's own title stands.
    QString title() const { return json_["title"].toString(); }
    QString notes() const { return json_["notes"].toString(); }
    const QJsonValue& json() const { return json_; }

    /// A model's folder is kept only if the scene uses it.
    void setScene(const Scene& scene);
    void setSceneJson(const QJsonObject& scene) { set("scene", scene); }
    void setTitle(const QString& title) { set("title", title); }
    void setNotes(const QString& notes) { set("notes", notes); }

    bool operator==(const LectureSlide&) const = default;

private:
    void set(const QString& name, const QJsonValue& value);

    QJsonValue json_;
};

struct Lecture {
    QString title;
    QList<LectureSlide> slides;
    int version = lectureVersion;
    QJsonObject otherFields; ///< Those of the file that this version doesn't know.

    int size() const { return static_cast<int>(slides.size()); }
    bool operator==(const Lecture&) const = default;
};

/// A lesson by name, or the whole course for "all", on the sentence and languages of `example`. Throws Error.
Lecture lectureFromCourse(const QString& lesson, const Scene& example);

} // namespace attnlab
