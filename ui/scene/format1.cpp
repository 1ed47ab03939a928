// These tables say what format 1 meant. They are frozen: no change to a lesson belongs here.

#include "ui/scene/format1.h"

#include <QHash>
#include <QRegularExpression>

namespace attnlab {
namespace {

using NamesByPlace = QHash<QString, QStringList>;

/// By chapter; a family by the part before its first number or language. All chapters had the shared ones.
const NamesByPlace format1Controls{
    {"embeddings", {"added", "first", "search", "second", "sentence.id", "vectors", "words"}},
    {"seq2seq",
     {"sample", "sentence.read", "sentence.replaced", "sentence.replacement", "sentence.written", "zero"}},
    {"attention",
     {"equal", "sentence.forced", "sentence.key", "sentence.score", "sentence.word", "sentence.written"}},
    {"positions",
     {"base", "column", "layout", "length", "offset", "position", "positions", "probe", "sentence.own",
      "sentence.shuffle", "slipOffset", "spread", "start", "width"}},
    {"self-attention",
     {"K", "Q", "V", "Wk", "Wq", "Wv", "X", "brings", "draw", "links", "new V", "query", "scaled", "seeker",
      "shows", "wants", "width"}},
    {"multi-head", {"least first", "muted", "sentence.mute", "shown"}},
    {"encoder", {"cut", "reached"}},
    {"decoder",
     {"any head", "first row", "hide", "pads", "sentence.forced", "sentence.passes", "sentence.reached",
      "sentence.row", "sentence.target", "temperature", "zeroed"}},
    {"explore",
     QString("array,batch,beams,colours,counterpart,generate,hideSpecial,imported,importedTokens,kind,"
             "meanHeads,otherHead,otherLayer,otherModel,otherText,page,range,second,sentence.key,"
             "sentence.query,sentence.step,sentence.target,sentence.time,sentence.zoom,sort,stack,stage,"
             "threshold,unclipped,writtenRows")
         .split(',')},
    {"sandbox", {"matrices"}}};

/// By chapter and control.
const NamesByPlace format1Choices{
    {"embeddings vectors", {"trained", "random"}},
    {"positions base", {"100", "1000", "10000"}},
    {"positions layout", {"interleaved", "sines-first"}},
    {"positions sentence.own", {"example", "own"}},
    {"positions width", {"16", "32", "64", "128"}},
    {"self-attention query", {"cats", "chase", "mice"}},
    {"self-attention seeker", {"ann", "ben", "cleo"}},
    {"multi-head shown", {"weights", "scores"}},
    {"decoder zeroed", {"scores", "weights"}},
    {"explore counterpart", {"head", "sentence", "model", "original"}},
    {"explore sort", {"position", "entropy", "previous-token", "self", "first-token", "muting"}}};

/// By step or chapter. Every other step had the one source "main".
const NamesByPlace format1Sources{{"seq2seq/question", {"once", "tripled"}},
                                  {"attention", {"original", "changed"}},
                                  {"positions/order", {"usual", "shuffled"}},
                                  {"self-attention/question", {"before", "after"}},
                                  {"explore", {"main", "other"}}};

const QStringList format1Kinds{"encoder", "decoder", "cross"};

/// Steps with no layer or head, in the lessons where a checkpoint's could be left behind on them.
const QRegularExpression
    format1StepsWithoutHeads("^self-attention/(?!trained$)|^multi-head/(mute|question)$");

/// On the course's other steps, format 1 showed the bundled model whatever checkpoint was open.
const QRegularExpression
    format1BundledSteps("^embeddings/|^encoder/|^decoder/(?!unmasked$|mask$|wrong-masks$)|^positions/"
                        "(?!schemes$)|^multi-head/(mute|question)$");

/// The program could leave another chapter's control behind, by an edit that arrived after the move.
bool isLeftover(const QString& chapter, const QString& name) {
    static const QRegularExpression member(R"((\.(\d+|en|zh))+$)");
    const QString family = QString(name).remove(member);
    return !format1Controls[chapter].contains(family) &&
           std::ranges::any_of(format1Controls,
                               [&](const QStringList& names) { return names.contains(family); });
}

QJsonObject withNamedChoices(const QString& chapter, const QJsonObject& controls, bool savedByProgram) {
    static const QRegularExpression mute(R"(^sentence\.mute\.([012])(\..*))");
    QJsonObject named;
    for (QString name : controls.keys()) {
        QJsonValue value = controls[name];
        if (savedByProgram && isLeftover(chapter, name))
            continue;
        if (const QStringList choices = format1Choices[chapter + ' ' + name];
            !choices.isEmpty() && value.isDouble())
            value = choices[std::clamp<qsizetype>(value.toInt(), 0, choices.size() - 1)];
        if (const QRegularExpressionMatch match = mute.match(name); match.hasMatch())
            name = "sentence.mute." + format1Kinds[match.captured(1).toInt()] + match.captured(2);
        named[name] = value;
    }
    return named;
}

} // namespace

QJsonObject withNamesForIndices(QJsonObject scene) {
    const QString step = scene.value("step").toString();
    const QString chapter = step.section('/', 0, 0);
    // The release had no models of these names, so it meant a folder.
    if (const QString name = scene.value("model").toString();
        scene.contains("version") && QStringList{"tiny-gpt", "tiny-bert", "tiny-vit"}.contains(name))
        scene["model"] = "./" + name;
    const QString model = scene.value("model").toString();
    // A scene with no version may be written by hand today, and name a later language pack's model.
    static const QRegularExpression ofPack("^[^/]+-(seq2seq|attention|transformer|pocket)$");
    const bool checkpoint = !model.isEmpty() && !model.startsWith("zh-en-") && !model.startsWith("en-fr-") &&
                            (scene.contains("version") || !model.contains(ofPack));
    if (checkpoint && step.contains(format1BundledSteps)) {
        scene.remove("model");
        if (scene.contains("pair"))
            scene["model"] = scene.value("pair").toString() + "-transformer";
    }
    if (scene.value("controls").isObject()) {
        const bool savedByProgram = scene.contains("version");
        QJsonObject controls = withNamedChoices(chapter, scene.value("controls").toObject(), savedByProgram);
        if (savedByProgram && !controls.contains("imported") && !scene.contains("import"))
            for (const char* name : {"array", "batch"})
                controls.remove(name);
        if (chapter == "sandbox" && controls.contains("matrices"))
            scene["matrices"] = controls.take("matrices");
        if (checkpoint && step.contains(format1StepsWithoutHeads))
            for (const char* name : {"layer", "head"})
                controls.remove(name);
        scene["controls"] = controls;
    }
    const QJsonValue given = scene.value("controls");
    if (chapter != "explore" && chapter != "sandbox" && isChapterOfFormat1(chapter) &&
        (given.isObject() || given.isUndefined() || given.isNull())) {
        QJsonObject controls = given.toObject();
        controls["first defaults"] = true;
        scene["controls"] = controls;
    }
    QJsonObject pin = scene.value("pin").toObject();
    if (const int source = pin.contains("source") ? pin.value("source").toInt(-1) : 0;
        !pin.isEmpty() && source >= 0) {
        const QStringList names = format1Sources.value(step, format1Sources.value(chapter, {"main"}));
        pin["source"] = names.value(source);
        // A pin on a source that the step lacks was never shown.
        scene["pin"] = source < names.size() ? QJsonValue(pin) : QJsonValue();
    }
    return scene;
}

bool isChapterOfFormat1(const QString& chapter) {
    return format1Controls.contains(chapter);
}

} // namespace attnlab
