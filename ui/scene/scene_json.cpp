#include "ui/scene/scene_json.h"

#include "core/formats/arrays/encoding.h"
#include "core/io/files.h"
#include "ui/scene/controls_json.h"
#include "ui/scene/fields.h"
#include "ui/scene/format1.h"
#include "ui/scene/imports.h"
#include "ui/scene/model_paths.h"
#include "ui/scene/models.h"
#include "ui/scene/sources.h"
#include "ui/words/i18n.h"
#include "ui/words/resources.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace attnlab {
namespace {

const QStringList headKeys{"kind", "layer", "head"};
const QStringList maskingNames = {"causal", "none", "zero-score", "zero-after-softmax"};
constexpr std::pair<const char*, bool Intervention::*> switches[] = {
    {"withoutScale", &Intervention::withoutScale},
    {"withoutEncoderPositions", &Intervention::withoutEncoderPositions},
    {"withoutDecoderPositions", &Intervention::withoutDecoderPositions},
    {"zeroHandover", &Intervention::zeroHandover}};

QJsonObject headJson(Head head, QJsonObject more = {}) {
    more["kind"] = asText(std::string(nameOf(head.kind)));
    more["layer"] = head.layer;
    more["head"] = head.head;
    return more;
}

QJsonObject siteJson(Site site, QJsonObject more = {}) {
    more["stage"] = asText(std::string(nameOf(site.stage)));
    return headJson(headOf(site), more);
}

QJsonObject whatIfJson(const Intervention& whatIf) {
    QJsonObject json;
    const auto append = [&](const char* name, const QJsonObject& item) {
        json[name] = json.value(name).toArray() << item;
    };
    const auto orNull = [](std::optional<int> index) { return index ? QJsonValue(*index) : QJsonValue(); };
    for (const Head& head : whatIf.mutedHeads)
        append("mutedHeads", headJson(head));
    for (const ForcedScore& s : whatIf.scores)
        append("scores", headJson(s.head, {{"row", s.row}, {"column", s.column}, {"value", s.value}}));
    for (const ForcedWeights& w : whatIf.weights)
        append("weights", headJson(w.head, {{"row", orNull(w.row)}, {"column", orNull(w.column)}}));
    for (const auto& [step, id] : whatIf.words)
        append("words", {{"step", step}, {"id", id}});
    for (const Site& site : whatIf.cutResiduals)
        append("cutResiduals", siteJson(site));
    for (const auto& [name, member] : switches)
        if (whatIf.*member)
            json[name] = true;
    if (whatIf.masking != Masking::Causal)
        json["masking"] = maskingNames[static_cast<int>(whatIf.masking)];
    if (whatIf.temperature != 1)
        json["temperature"] = whatIf.temperature;
    return json;
}

Intervention whatIfFrom(const QJsonObject& json) {
    QStringList known{"mutedHeads", "scores", "weights", "words", "cutResiduals", "masking", "temperature"};
    for (const auto& [name, member] : switches)
        known << name;
    const Fields fields(json, "whatIf", known);
    Intervention whatIf;
    for (const Fields& item : fields.list("mutedHeads", headKeys))
        whatIf.mutedHeads.insert(item.head());
    for (const Fields& item : fields.list("scores", headKeys + QStringList{"row", "column", "value"}))
        whatIf.scores.push_back(
            {item.head(), item.index("row"), item.index("column"), item.number("value", 0)});
    for (const Fields& item : fields.list("weights", headKeys + QStringList{"row", "column"}))
        whatIf.weights.push_back({item.head(), item.optionalIndex("row"), item.optionalIndex("column")});
    for (const Fields& item : fields.list("words", {"step", "id"}))
        whatIf.words[item.index("step")] = item.index("id");
    for (const Fields& item : fields.list("cutResiduals", headKeys + QStringList{"stage"}))
        whatIf.cutResiduals.insert(item.site());
    for (const auto& [name, member] : switches)
        whatIf.*member = fields.flag(name);
    whatIf.masking = static_cast<Masking>(fields.oneOf("masking", maskingNames, maskingNames[0]));
    whatIf.temperature = fields.number("temperature", 1);
    return whatIf;
}

} // namespace

QJsonObject toJson(const Scene& scene) {
    QJsonObject json{{"version", sceneVersion},
                     {"step", scene.step},
                     {"pair", scene.pair},
                     {"model", scene.model},
                     {"text", scene.text}};
    if (const QJsonObject controls = controlsJson(scene.chapter(), scene.controls); !controls.isEmpty())
        json["controls"] = controls;
    if (!scene.whatIf.empty())
        json["whatIf"] = whatIfJson(scene.whatIf);
    const QStringList sources = sourceNames(scene.step);
    if (const auto& pin = scene.pin; pin && pin->source >= 0 && pin->source < sources.size())
        json["pin"] = siteJson(
            pin->cell.site,
            {{"source", sources[pin->source]}, {"row", pin->cell.row}, {"column", pin->cell.column}});
    if (scene.import)
        json["import"] = importJson(scene);
    if (scene.answerRevealed)
        json["answerRevealed"] = true;
    return json;
}

Scene sceneFromJson(const QJsonObject& json) {
    const int version = json["version"].toInt();
    if (version > sceneVersion)
        throw Error("This scene comes from a newer Attention Lab (format %1; this one reads %2).", version,
                    sceneVersion);
    const bool old = version < sceneVersion;
    const Fields fields(old ? withNamesForIndices(json) : json, "scene",
                        {"version", "step", "pair", "model", "text", "controls", "whatIf", "pin",
                         "answerRevealed", "import"});
    Fields::require(fields.index("version") == version, "version");
    Scene scene = defaultScene();
    scene.step = fields.text("step", {});
    Fields::require(!scene.step.isEmpty(), "step");
    const QString pair = fields.text("pair", scene.pair);
    Fields::require(languagePairs().contains(pair), "pair");
    scene.setPair(pair);
    scene.setModel(fields.text("model", scene.model));
    if (fields.has("pair"))
        scene.pair = pair;
    scene.text = fields.text("text", scene.text);
    QJsonObject controls = fields.object("controls");
    if (fields.object("import").contains("dataId"))
        throw Error("This slide’s imported numbers are missing from the lecture’s “importData”.");
    if (fields.has("import"))
        scene.import = importFromJson(fields.object("import"));
    else if (old)
        scene.import = importOfFormat1(controls);
    scene.controls = controlsFromJson(scene.chapter(), controls);
    scene.whatIf = whatIfFrom(fields.object("whatIf"));
    scene.answerRevealed = fields.flag("answerRevealed");
    if (fields.has("pin")) {
        const Fields pin(fields.object("pin"), "pin",
                         headKeys + QStringList{"source", "stage", "row", "column"});
        const QStringList sources = sourceNames(scene.step);
        scene.pin = Pin{pin.oneOf("source", sources, sources.first()),
                        {pin.site(), pin.index("row"), pin.index("column")}};
    }
    return scene;
}

Scene readScene(const QString& path) {
    return sceneFromJson(withFoldersFoundFrom(path, readJsonFile(path)));
}

QJsonDocument parseJson(QByteArray text, QJsonParseError* fault) {
    return QJsonDocument::fromJson(text.replace("\xEF\xBB\xBF", "\\ufeff"), fault);
}

QJsonObject readJsonFile(const QString& path) {
    constexpr int deepestForQt = 1024;
    const auto text = QByteArray::fromStdString(decodedText(readFile(toPath(path), maxTextFileBytes)));
    QJsonParseError fault;
    const QJsonDocument document = parseJson(text, &fault);
    if (fault.error == QJsonParseError::DeepNesting)
        throw Error("%1 is nested more than %2 levels deep.", path, deepestForQt);
    if (fault.error != QJsonParseError::NoError)
        throw Error("%1 is not valid JSON: the fault is on line %2.", path,
                    text.left(fault.offset).count('\n') + 1);
    if (!document.isObject())
        throw Error("%1 must hold a JSON object: { … }.", path);
    return document.object();
}

} // namespace attnlab
