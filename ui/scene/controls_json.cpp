#include "ui/scene/controls_json.h"

#include "ui/scene/controls.h"
#include "ui/scene/fields.h"

#include <QRegularExpression>

#include <cmath>

namespace attnlab {
namespace {

/// Respells the {kind} in a family's name, if it has one.
template <class Respell>
QString withKind(const Declaration& declaration, const QString& name, const Respell& respell) {
    const qsizetype place = declaration.name.split('.').indexOf("{kind}");
    QStringList parts = name.split('.');
    if (place >= 0 && place < parts.size())
        parts[place] = respell(parts[place]);
    return parts.join('.');
}

QString kindAsName(const QString& number) {
    return kindOptions()[number.toInt()].name;
}

QString kindAsNumber(const QString& name) {
    const std::optional<Kind> kind = kindNamed(name.toStdString());
    return kind ? asText(static_cast<int>(*kind)) : QString();
}

bool holdsCells(const QJsonValue& value) {
    static const QRegularExpression cell(R"(^\d+,\d+$)");
    const QJsonObject cells = value.toObject();
    return value.isObject() && std::ranges::all_of(cells.keys(), [&](const QString& key) {
               return key.contains(cell) && cells[key].isDouble();
           });
}

QJsonValue controlValueFrom(const Declaration& declaration, const QString& name, const QJsonValue& value) {
    using Type = Declaration::Type;
    const QStringList options = declaration.optionNames();
    if (value.isString() && !options.isEmpty()) {
        if (!options.contains(value.toString()))
            refuseName(value.toString(), name, options);
        return declaration.type == Type::Choice ? QJsonValue(declaration.indexOf(value.toString())) : value;
    }
    switch (declaration.type) {
    case Type::Integer:
        if (!value.isDouble() || value.toDouble() != std::floor(value.toDouble()))
            throw Error("The control “%1” must be a whole number, without quotes.", name);
        break;
    case Type::Real:
        if (!value.isDouble())
            throw Error("The control “%1” must be a number, without quotes.", name);
        break;
    case Type::Toggle:
        if (!value.isBool())
            throw Error("The control “%1” must be true or false, without quotes.", name);
        break;
    case Type::Choice:
    case Type::Keyword:
        throw Error("The control “%1” must be one of these, in quotes: %2.", name, options.join(", "));
    case Type::Text:
    case Type::ModelName:
        if (!value.isString())
            throw Error("The control “%1” must be a text in quotes.", name);
        break;
    case Type::Cells:
        if (!holdsCells(value))
            throw Error("The control “%1” must give numbers by row and column: {\"0,1\": 2.5}.", name);
        break;
    case Type::List:
        if (!value.isArray())
            throw Error("The control “%1” must be a list: [ … ].", name);
        break;
    case Type::Object:
        if (!value.isObject())
            throw Error("The control “%1” must be an object: { … }.", name);
    }
    return value;
}

} // namespace

QJsonObject controlsJson(const QString& chapter, const QJsonObject& controls) {
    QJsonObject json;
    for (const QString& name : controls.keys()) {
        QJsonValue value = controls[name];
        const Declaration* declaration = declarationOf(chapter, name);
        // Another chapter's comes of an edit that arrived after the move, and means nothing here.
        if (value.isNull() || (!declaration && isDeclaredAnywhere(name)))
            continue;
        if (declaration && declaration->type == Declaration::Type::Choice) {
            const QStringList options = declaration->optionNames();
            value = options[std::clamp<qsizetype>(value.toInt(), 0, options.size() - 1)];
        }
        json[declaration ? withKind(*declaration, name, kindAsName) : name] = value;
    }
    return json;
}

QJsonObject controlsFromJson(const QString& chapter, const QJsonObject& json) {
    const QList<Declaration> declarations = declarationsOf(chapter);
    QJsonObject controls;
    for (const QString& name : json.keys()) {
        const auto found = std::ranges::find_if(declarations, [&](const Declaration& declaration) {
            return declaration.matches(withKind(declaration, name, kindAsNumber));
        });
        if (found == declarations.end()) {
            QStringList names;
            for (const Declaration& declaration : declarations)
                names << declaration.name;
            refuseName(name, "controls", names);
        }
        if (!json[name].isNull())
            controls[withKind(*found, name, kindAsNumber)] = controlValueFrom(*found, name, json[name]);
    }
    return controls;
}

} // namespace attnlab
