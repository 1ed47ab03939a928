#include "ui/scene/scene_json.h"

#include "core/io/arrays/encoding.h"
#include "core/io/files.h"
#include "ui/scene/i18n.h"
#include "ui/scene/imports.h"
#include "ui/scene/models.h"
#include "ui/scene/resources.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <cmath>

namespace attnlab {
namespace {

constexpr int sceneVersion = 1;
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

/// Typed access to an object's fields, where a missing one has a default and a wrong one is an error.
class Fields {
public:
    explicit Fields(QJsonObject json) : json_(std::move(json)) {}

    bool has(const char* name) const { return !json_[name].isUndefined() && !json_[name].isNull(); }
    bool flag(const char* name) const { return typed(name, QJsonValue::Bool).toBool(); }
    QJsonObject object(const char* name) const { return typed(name, QJsonValue::Object).toObject(); }
    QString text(const char* name, const QString& fallback) const {
        return typed(name, QJsonValue::String).toString(fallback);
    }
    float number(const char* name, float fallback) const {
        const auto value = static_cast<float>(typed(name, QJsonValue::Double).toDouble(fallback));
        require(std::isfinite(value), name);
        return value;
    }
    std::optional<int> optionalIndex(const char* name) const {
        return has(name) ? std::optional(index(name)) : std::nullopt;
    }
    int index(const char* name) const {
        require(!has(name) || json_[name].toInt(-1) >= 0, name);
        return json_[name].toInt();
    }
    std::vector<Fields> list(const char* name) const {
        std::vector<Fields> items;
        for (const QJsonValue item : typed(name, QJsonValue::Array).toArray()) {
            require(item.isObject(), name);
            items.emplace_back(item.toObject());
        }
        return items;
    }
    Head head() const {
        const std::optional<Kind> kind = kindNamed(text("kind", {}).toStdString());
        require(kind.has_value(), "kind");
        return {*kind, index("layer"), index("head")};
    }
    Site site() const {
        const std::optional<Stage> stage = stageNamed(text("stage", {}).toStdString());
        require(stage.has_value(), "stage");
        return siteOf(head(), *stage);
    }
    static void require(bool valid, const char* name) {
        if (!valid)
            throw Error("The scene's “%1” is missing or has a value that isn't allowed.", name);
    }

private:
    QJsonValue typed(const char* name, QJsonValue::Type type) const {
        require(!has(name) || json_[name].type() == type, name);
        return json_[name];
    }

    QJsonObject json_;
};

Intervention whatIfFrom(const Fields& fields) {
    Intervention whatIf;
    for (const Fields& item : fields.list("mutedHeads"))
        whatIf.mutedHeads.insert(item.head());
    for (const Fields& item : fields.list("scores"))
        whatIf.scores.push_back(
            {item.head(), item.index("row"), item.index("column"), item.number("value", 0)});
    for (const Fields& item : fields.list("weights"))
        whatIf.weights.push_back({item.head(), item.optionalIndex("row"), item.optionalIndex("column")});
    for (const Fields& item : fields.list("words"))
        whatIf.words[item.index("step")] = item.index("id");
    for (const Fields& item : fields.list("cutResiduals"))
        whatIf.cutResiduals.insert(item.site());
    for (const auto& [name, member] : switches)
        whatIf.*member = fields.flag(name);
    const qsizetype masking = maskingNames.indexOf(fields.text("masking", maskingNames[0]));
    Fields::require(masking >= 0, "masking");
    whatIf.masking = static_cast<Masking>(masking);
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
    if (!scene.controls.isEmpty())
        json["controls"] = scene.controls;
    if (!scene.whatIf.empty())
        json["whatIf"] = whatIfJson(scene.whatIf);
    if (const auto& pin = scene.pin)
        json["pin"] = siteJson(
            pin->cell.site, {{"source", pin->source}, {"row", pin->cell.row}, {"column", pin->cell.column}});
    if (scene.import)
        json["import"] = importJson(scene);
    if (scene.answerRevealed)
        json["answerRevealed"] = true;
    return json;
}

Scene sceneFromJson(const QJsonObject& json) {
    const Fields fields(json);
    if (fields.index("version") > sceneVersion)
        throw Error("This scene comes from a newer Attention Lab (format %1; this one reads %2).",
                    fields.index("version"), sceneVersion);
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
    scene.controls = fields.object("controls");
    scene.import =
        fields.has("import") ? importFromJson(fields.object("import")) : importOfFormat1(scene.controls);
    scene.whatIf = whatIfFrom(Fields(fields.object("whatIf")));
    scene.answerRevealed = fields.flag("answerRevealed");
    if (fields.has("pin")) {
        const Fields pin(fields.object("pin"));
        scene.pin = Pin{pin.index("source"), {pin.site(), pin.index("row"), pin.index("column")}};
    }
    return scene;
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
