#include "ui/course/travel_needs.h"

#include "ui/library/model_paths.h"
#include "ui/library/models.h"
#include "ui/scene/sources.h"
#include "ui/words/resources.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>

namespace attnlab::travel {
namespace {

constexpr const char* savedFigureField = "savedFigure";

/// A lesson draws on its pack's models and examples. The other slides only start from them.
bool usesPack(const QJsonValue& scene) {
    const QString chapter = scene["step"].toString().section('/', 0, 0);
    return chapter != "explore" && chapter != "sandbox" && chapter != "train" && chapter != "own";
}

QString modelOfPack(const QJsonValue& scene) {
    return BundledModel{scene["pair"].toString()}.name();
}

bool lacksPack(const LectureSlide& slide) {
    const QJsonValue pair = slide.json()["scene"]["pair"];
    return pair.isString() && !languagePairs().contains(pair.toString());
}

bool comesWithProgram(const QString& model) {
    return modelFolder(model).value_or(QString()).startsWith(resourcePath({}) + '/');
}

/// A folder that was copied without its large files is as good as none.
bool isHere(const QString& model) {
    const std::optional<QString> folder = modelFolder(model);
    return folder && !QDir(*folder).entryList({"*.safetensors"}, QDir::Files).isEmpty();
}

} // namespace

QStringList outsideModels(const LectureSlide& slide) {
    const QJsonValue scene = slide.json()["scene"];
    QStringList models;
    if (usesPack(scene) && scene["pair"].isString())
        models << modelOfPack(scene);
    if (checkpointUse(scene["step"].toString()) != CheckpointUse::None && !scene["import"].isObject())
        models << scene["model"].toString();
    if (scene["step"] == "explore/compare" && scene["controls"]["counterpart"] == "model")
        models << scene["controls"]["otherModel"].toString();
    models.removeIf([](const QString& model) { return model.isEmpty() || comesWithProgram(model); });
    return models;
}

QString lackedBy(const LectureSlide& slide) {
    static const QRegularExpression separator(R"([/\\])");
    constexpr int longestName = 100;
    const QJsonValue scene = slide.json()["scene"];
    for (const QString& model : outsideModels(slide)) {
        if (model == modelOfPack(scene) && lacksPack(slide))
            return scene["pair"].toString().left(longestName);
        if (model != modelOfPack(scene) && !isHere(model))
            return (isAbsolutePath(model) ? model.section(separator, -1, -1, QString::SectionSkipEmpty)
                                          : model)
                .left(longestName);
    }
    return {};
}

QString stampOf(const LectureSlide& slide) {
    const QByteArray scene = QJsonDocument(slide.json()["scene"].toObject()).toJson(QJsonDocument::Compact);
    return QCryptographicHash::hash(scene, QCryptographicHash::Sha256).toHex();
}

QJsonObject savedFigureOf(const LectureSlide& slide) {
    const QJsonValue figure = slide.json()[savedFigureField];
    return figure.isObject() && figure["of"] == stampOf(slide) ? figure.toObject() : QJsonObject();
}

LectureSlide withSavedFigure(const LectureSlide& slide, QJsonObject figure) {
    if (figure.isEmpty() && !slide.json()[savedFigureField]["of"].isString())
        return slide;
    QJsonObject fields = slide.json().toObject();
    if (figure.isEmpty()) {
        fields.remove(savedFigureField);
    } else {
        figure["of"] = stampOf(slide);
        fields[savedFigureField] = figure;
    }
    return LectureSlide(QJsonValue(fields));
}

bool showsSavedFigure(const LectureSlide& slide) {
    return !savedFigureOf(slide).isEmpty() && !lackedBy(slide).isEmpty();
}

LectureSlide withSceneRespelt(LectureSlide slide, const QJsonObject& scene) {
    const QJsonObject figure = savedFigureOf(slide);
    slide.setSceneJson(scene);
    return figure.isEmpty() ? slide : withSavedFigure(slide, figure);
}

QJsonObject sceneAtHand(const LectureSlide& slide) {
    const QJsonValue saved = slide.json()["scene"];
    QJsonObject scene = saved.toObject();
    // Without a model of its own, a scene with a slip in its pair would quietly show another.
    const bool needsNoPack = !usesPack(saved) && saved["model"].isString();
    if (!lacksPack(slide) || (!needsNoPack && savedFigureOf(slide).isEmpty()))
        return scene;
    scene["pair"] = languagePairs().first();
    if (usesPack(saved) && saved["model"].toString().startsWith(saved["pair"].toString() + '-'))
        scene["model"] = modelOfPack(scene);
    return scene;
}

} // namespace attnlab::travel
