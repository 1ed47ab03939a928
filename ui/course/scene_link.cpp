#include "ui/course/scene_link.h"

#include "ui/course/catalogue.h"
#include "ui/course/own_words.h"
#include "ui/library/languages.h"
#include "ui/library/model_paths.h"
#include "ui/library/models.h"
#include "ui/library/scene_files.h"
#include "ui/own/controls.h"
#include "ui/scene/fields.h"

#include <QJsonDocument>
#include <QRegularExpression>
#include <QUrl>

namespace attnlab {
namespace {

/// Each is put into a copy of those before it.
constexpr int mostLinkFields = 1'000;
const QStringList linkTexts{"text", "pair", "model"};
const QStringList linkJson{"answerRevealed", "whatIf", "matrices", "import"};
const QStringList pinParts{"kind", "stage", "layer", "head", "row", "column", "source"};

/// A plus is a space, as in a web address, unless the value has another way to write spaces.
QString unescapedValue(QString value) {
    static const QRegularExpression barePercent("%(?![0-9A-Fa-f]{2})");
    if (!value.contains(' ') && !value.contains("%20"))
        value.replace('+', ' ');
    return QUrl::fromPercentEncoding(value.replace(barePercent, "%25").toUtf8());
}

/// Words in any script stay readable.
QString escapedValue(const QString& value) {
    QString text;
    for (const QChar unit : value)
        text += unit.unicode() > 127 && (unit.isSurrogate() || (unit.isPrint() && !unit.isSpace()))
                    ? QString(unit)
                    : QString::fromLatin1(QUrl::toPercentEncoding(unit, ",:/{}"));
    return text;
}

/// A number, true, false, a list or an object; or else a text.
QJsonValue jsonOrText(const QString& value) {
    const QJsonArray parsed = parseJson('[' + value.toUtf8() + ']').array();
    return parsed.size() == 1 ? parsed.first() : QJsonValue(value);
}

QString spelt(const QJsonValue& value) {
    return value.isString()
               ? value.toString()
               : QString::fromUtf8(
                     QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).mid(1).chopped(1));
}

QJsonObject pinFrom(const QString& value) {
    const QStringList parts = value.split(',');
    if (parts.size() != pinParts.size() && parts.size() != pinParts.size() - 1)
        throw Error("Write a pin as kind,stage,layer,head,row,column: pin=encoder,weights,0,1,2,3.");
    QJsonObject pin;
    for (qsizetype i = 0; i < parts.size(); ++i)
        pin[pinParts[i]] = jsonOrText(parts[i].trimmed());
    return pin;
}

/// The pair follows the sentence's script, as on the command line.
Scene sceneOfFields(QJsonObject json) {
    const LanguagePack* pack = packSuitedTo(json.value("text").toString());
    if (pack && !json.contains("pair") && !bundledModel(json.value("model").toString()))
        json["pair"] = pack->pair;
    return sceneFromJson(json);
}

void setLinkField(QJsonObject& json, const QString& name, const QString& value) {
    const QString step = json.value("step").toString(), chapter = step.section('/', 0, 0);
    const Declaration* control = declarationOf(chapter, name);
    if (linkTexts.contains(name)) {
        json[name] = value;
    } else if (linkJson.contains(name) || name == "pin") {
        json[name] = name == "pin" ? pinFrom(value) : jsonOrText(value);
    } else if (control || name.contains('.')) { // A family's name is checked with the scene.
        using Type = Declaration::Type;
        const bool text = control && (control->type == Type::Text || control->type == Type::ModelName ||
                                      control->optionNames().contains(value));
        QJsonObject controls = json.value("controls").toObject();
        controls[name] = text ? value : jsonOrText(value);
        json["controls"] = controls;
    } else {
        QStringList known = linkTexts + linkJson + QStringList{"pin", "caption"};
        for (const Declaration& declaration : declarationsOf(chapter))
            known << declaration.name;
        refuseName(name, step, known);
    }
}

} // namespace

LectureSlide slideOfLink(const QString& address, const QString& file) {
    static const QRegularExpression slashes("^/+"), ampersand(R"(&(?:amp;)?(?=[\w.%-]+=|$))");
    const QString step = address.mid(QString(linkScheme).size()).section('?', 0, 0).remove(slashes).trimmed();
    stepNamed(step);
    if (address.count('&') >= mostLinkFields)
        throw Error("A live figure’s address may have at most %1 settings.", mostLinkFields);
    QJsonObject json{{"version", sceneVersion}, {"step", step}};
    if (courseStepIds().contains(step))
        json["controls"] = QJsonObject{{enteredByNext, true}};
    bool withCaption = true;
    for (const QString& field : address.section('?', 1).split(ampersand, Qt::SkipEmptyParts)) {
        const QString name = unescapedValue(field.section('=', 0, 0)),
                      value = unescapedValue(field.section('=', 1));
        if (!field.contains('='))
            throw Error("“%1” needs a value, as in text=Hello.", field.left(60));
        if (name == "caption" && !jsonOrText(value).isBool())
            throw Error(
                "“caption” is true or false. Write a caption of your own as a paragraph on the slide.");
        if (name == "caption")
            withCaption = value == "true";
        else
            setLinkField(json, name, value);
    }
    LectureSlide slide(sceneOfFields(withFoldersFoundFrom(file, json)));
    hideCaption(slide, !withCaption);
    return slide;
}

QString asMarkdown(const Scene& scene, bool withCaption) {
    if (scene.step == own::stepId)
        return own::controls::words.in(scene).value_or(QString());
    QJsonObject json = withOnlyUsedFolders(scene);
    // What goes without saying, whatever the interface's language.
    if (!usesModel(scene) || json.value("model") == BundledModel{scene.pair}.name())
        json.remove("model");
    if (const LanguagePack* pack = packSuitedTo(scene.text); pack && pack->pair == scene.pair)
        json.remove("pair");
    QStringList fields;
    const auto add = [&](const QString& name, const QJsonValue& value) {
        if (!value.isUndefined())
            fields << escapedValue(name) + '=' + escapedValue(spelt(value));
    };
    for (const QString& name : linkTexts)
        add(name, json.value(name));
    const QJsonObject controls = json.value("controls").toObject();
    for (const QString& name : controls.keys())
        if (name != enteredByNext)
            add(name, controls[name]);
    if (const QJsonObject pin = json.value("pin").toObject(); !pin.isEmpty()) {
        QStringList parts;
        for (const QString& name : pinParts)
            parts << spelt(pin[name]);
        add("pin", parts.join(','));
    }
    if (!withCaption)
        add("caption", false);
    for (const QString& name : linkJson)
        add(name, json.value(name));
    return "![](" + (linkScheme + scene.step) + '?' + fields.join('&') + ')';
}

} // namespace attnlab
