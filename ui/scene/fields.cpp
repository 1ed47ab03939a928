#include "ui/scene/fields.h"

#include "core/trace/stages.h"

#include "ui/scene/controls.h"

#include <cmath>
#include <numeric>

namespace attnlab {
namespace {

constexpr qsizetype longestNameShown = 60;

/// Levenshtein's distance.
qsizetype editsBetween(const QString& a, const QString& b) {
    QList<qsizetype> costs(b.size() + 1);
    std::iota(costs.begin(), costs.end(), 0);
    for (const QChar letter : a) {
        qsizetype diagonal = costs[0]++;
        for (qsizetype j = 1; j <= b.size(); ++j)
            diagonal = std::exchange(
                costs[j], std::min({costs[j] + 1, costs[j - 1] + 1, diagonal + (letter != b[j - 1])}));
    }
    return costs.last();
}

QStringList namesOfOptions(const QList<Option>& options) {
    return Declaration{.options = options}.optionNames();
}

} // namespace

void refuseName(const QString& name, const QString& place, const QStringList& known) {
    const QString typed = name.left(longestNameShown);
    const auto distance = [&](const QString& other) {
        // "word" is near "sentence.word".
        return std::min(editsBetween(typed.toLower(), other.toLower()),
                        editsBetween(typed.toLower(), other.section('.', -1).toLower()) + 1);
    };
    const auto nearest = std::ranges::min_element(known, {}, distance);
    if (nearest != known.end() && distance(*nearest) <= (typed.size() + 3) / 4)
        throw Error("There is no “%1” in “%2”. Did you mean “%3”?", typed, place, *nearest);
    throw Error("There is no “%1” in “%2”. Choose one of: %3.", typed, place, known.join(", "));
}

Fields::Fields(QJsonObject json, const QString& place, const QStringList& known) : json_(std::move(json)) {
    for (const QString& name : json_.keys())
        if (!known.contains(name))
            refuseName(name, place, known);
}

QString Fields::text(const char* name, const QString& fallback) const {
    return typed(name, QJsonValue::String).toString(fallback);
}

int Fields::oneOf(const char* name, const QStringList& names, const QString& fallback) const {
    const QString value = text(name, fallback);
    require(!value.isEmpty(), name);
    if (!names.contains(value))
        refuseName(value, name, names);
    return static_cast<int>(names.indexOf(value));
}

float Fields::number(const char* name, float fallback) const {
    const auto value = static_cast<float>(typed(name, QJsonValue::Double).toDouble(fallback));
    require(std::isfinite(value), name);
    return value;
}

std::vector<float> Fields::numbers(const char* name) const {
    std::vector<float> values;
    for (const QJsonValue item : typed(name, QJsonValue::Array).toArray()) {
        require(item.isDouble() && std::abs(item.toDouble()) <= std::numeric_limits<float>::max(), name);
        values.push_back(static_cast<float>(item.toDouble()));
    }
    return values;
}

int Fields::index(const char* name) const {
    require(!has(name) || json_[name].toInt(-1) >= 0, name);
    return json_[name].toInt();
}

std::optional<int> Fields::optionalIndex(const char* name) const {
    return has(name) ? std::optional(index(name)) : std::nullopt;
}

std::vector<Fields> Fields::list(const char* name, const QStringList& known) const {
    std::vector<Fields> items;
    for (const QJsonValue item : typed(name, QJsonValue::Array).toArray()) {
        require(item.isObject(), name);
        items.emplace_back(item.toObject(), name, known);
    }
    return items;
}

Head Fields::head() const {
    return {static_cast<Kind>(oneOf("kind", namesOfOptions(kindOptions()))), index("layer"), index("head")};
}

Site Fields::site() const {
    return siteOf(head(), allStages()[oneOf("stage", namesOfOptions(stageOptions()))].stage);
}

void Fields::require(bool valid, const char* name) {
    if (!valid)
        throw Error("The scene's “%1” is missing or has a value that isn't allowed.", name);
}

QJsonValue Fields::typed(const char* name, QJsonValue::Type type) const {
    require(!has(name) || json_[name].type() == type, name);
    return json_[name];
}

} // namespace attnlab
