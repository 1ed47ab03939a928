#include "ui/course/own_words.h"

#include "ui/course/route.h"
#include "ui/own/controls.h"

namespace attnlab {
namespace {

void setSlideField(LectureSlide& slide, const char* name, const QJsonValue& value) {
    if (!slide.json().isObject())
        return;
    QJsonObject fields = slide.json().toObject();
    fields.insert(QString(name), value);
    slide = LectureSlide(QJsonValue(fields));
}

} // namespace

QString ownCaption(const LectureSlide& slide) {
    return slide.json()["caption"].toString();
}

bool hidesCaption(const LectureSlide& slide) {
    return slide.json()["hideCaption"].toBool();
}

void setOwnCaption(LectureSlide& slide, const QString& caption) {
    setSlideField(slide, "caption", caption.isEmpty() ? QJsonValue::Undefined : QJsonValue(caption));
}

void hideCaption(LectureSlide& slide, bool hidden) {
    setSlideField(slide, "hideCaption", hidden ? QJsonValue(true) : QJsonValue::Undefined);
}

Scene ownScene(const Scene& around, const QString& markdown, const QJsonObject& pictures) {
    Scene scene = around;
    if (scene.step != own::stepId)
        scene.setStep(own::stepId);
    own::controls::words.set(markdown)(scene);
    (pictures.isEmpty() ? own::controls::pictures.clear() : own::controls::pictures.set(pictures))(scene);
    return scene;
}

bool isOwnSlide(const LectureSlide& slide) {
    return slide.json()["scene"]["step"] == own::stepId;
}

std::optional<int> slideWordedOn(const Scene& scene, const Lecture& lecture) {
    for (int row = lecture.size() - 1; row >= 0; --row) {
        const LectureSlide& slide = lecture.slides[row];
        const bool worded = !slide.title().isEmpty() || !ownCaption(slide).isEmpty() || hidesCaption(slide);
        if (!worded || slide.json()["scene"]["step"] != scene.step)
            continue;
        if (const std::optional<Scene> prepared = slide.readableScene();
            prepared && atRest(*prepared) == atRest(scene))
            return row;
    }
    return std::nullopt;
}

bool wantsTitlePage(const Lecture& lecture) {
    return !lecture.title.trimmed().isEmpty() && lecture.otherFields["titlePage"].toBool(true) &&
           (lecture.slides.isEmpty() || !isOwnSlide(lecture.slides.first()));
}

} // namespace attnlab
