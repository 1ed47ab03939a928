#include "ui/scene/scene_format.h"

#include "ui/scene/controls_json.h"
#include "ui/scene/fields.h"
#include "ui/scene/format1.h"
#include "ui/scene/import.h"
#include "ui/scene/picture_file.h"
#include "ui/scene/sources.h"
#include "ui/words/i18n.h"

#include <QJsonArray>

#include <map>

namespace attnlab {
namespace {

const QStringList headKeys{"kind", "layer", "head"};
const QStringList maskingNames = {"causal", "none", "zero-score", "zero-after-softmax"};
constexpr std::pair<const char*, bool Intervention::*> switches[] = {
    {"withoutScale", &Intervention::withoutScale},
    {"withoutEncoderPositions", &Intervention::withoutEncoderPositions},
    {"withoutDecoderPositions", &Intervention::withoutDecoderPositions},
    {"zeroHandover", &Intervention::zeroHandover}};

void requireFewSettings(const QJsonObject& scene) {
    constexpr int most = 20'000;
    constexpr int longestName = 200;
    const QJsonObject controls = scene["controls"].toObject();
    qsizetype count = controls.size();
    for (const QJsonValue list : scene["whatIf"].toObject())
        count += list.toArray().size();
    if (count > most)
        throw Error("A scene may have at most %1 controls and what-ifs.", most);
    for (const QString& name : controls.keys())
        if (name.size() > longestName)
            throw Error("A control’s name may have at most %1 characters.", longestName);
}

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
    std::map<QString, QJsonArray> lists;
    const auto append = [&](const char* name, const QJsonObject& item) { lists[name] << item; };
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
    for (const Patch& patch : whatIf.patches) {
        QJsonArray values;
        for (const float value : patch.values)
            values << value;
        append("patches", siteJson(patch.site,
                                   {{"row", orNull(patch.row)}, {"values", values}, {"scale", patch.scale}}));
    }
    QJsonObject json;
    for (const auto& [name, list] : lists)
        json[name] = list;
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
    QStringList known{"mutedHeads",   "scores",  "weights", "words",
                      "cutResiduals", "patches", "masking", "temperature"};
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
    for (const Fields& item :
         fields.list("patches", headKeys + QStringList{"stage", "row", "values", "scale"}))
        whatIf.patches.push_back(
            {item.site(), item.optionalIndex("row"), item.numbers("values"), item.number("scale", 1)});
    for (const auto& [name, member] : switches)
        whatIf.*member = fields.flag(name);
    whatIf.masking = static_cast<Masking>(fields.oneOf("masking", maskingNames, maskingNames[0]));
    whatIf.temperature = fields.number("temperature", 1);
    return whatIf;
}

} // namespace

QJsonObject writeSceneFields(const Scene& scene, const QJsonObject& savedImport) {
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
    if (scene.import())
        json["import"] = savedImport;
    if (const auto* handMade = std::get_if<HandMade>(&scene.source))
        json["matrices"] = handMade->matrices;
    if (scene.answerRevealed)
        json["answerRevealed"] = true;
    return json;
}

Scene readSceneFields(const QJsonObject& json, const OldImportReader& takeOldImport) {
    const int version = json["version"].toInt();
    if (version > sceneVersion)
        throw Error("This scene comes from a newer Attention Lab (format %1; this one reads %2).", version,
                    sceneVersion);
    requireFewSettings(json);
    const bool old = version < sceneVersion;
    const Fields fields(old ? withNamesForIndices(json) : json, "scene",
                        {"version", "step", "pair", "model", "text", "controls", "whatIf", "pin",
                         "answerRevealed", "import", "matrices", "picture"});
    Fields::require(fields.index("version") == version, "version");
    Scene scene;
    scene.step = fields.text("step", {});
    Fields::require(!scene.step.isEmpty(), "step");
    scene.pair = fields.text("pair", {});
    scene.model = fields.text("model", {});
    scene.text = fields.text("text", {});
    QJsonObject controls = fields.object("controls");
    if (fields.has("import"))
        showImport(scene, importFromJson(fields.object("import")));
    else if (const QJsonObject import = old ? takeOldImport(controls) : QJsonObject(); !import.isEmpty())
        showImport(scene, importFromJson(import));
    if (fields.has("matrices")) {
        Fields::require(!scene.import() && scene.chapter() == "sandbox", "matrices");
        scene.source = HandMade{fields.object("matrices")};
    }
    if (fields.has("picture"))
        scene.picture = pictureFromJson(fields.object("picture"));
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

} // namespace attnlab
