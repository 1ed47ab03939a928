#include "ui/course/lecture.h"

#include "core/error.h"
#include "ui/course/travel_needs.h"
#include "ui/library/model_paths.h"
#include "ui/library/scene_files.h"

namespace attnlab {

Scene LectureSlide::scene() const {
    if (!json_["scene"].isObject())
        throw Error("This slide has no scene that this version of Attention Lab can read.");
    return sceneFromJson(travel::sceneAtHand(*this));
}

std::optional<Scene> LectureSlide::readableScene() const {
    try {
        return scene();
    } catch (const Error&) {
        return std::nullopt;
    }
}

void LectureSlide::setScene(const Scene& scene) {
    setSceneJson(withOnlyUsedFolders(scene));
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

} // namespace attnlab
