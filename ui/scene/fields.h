#pragma once

#include "core/trace/address.h"

#include <QJsonObject>
#include <QStringList>

#include <vector>

namespace attnlab {

/// Throws an Error that says `place` has no `name`, and offers the nearest of `known`, or all of them.
[[noreturn]] void refuseName(const QString& name, const QString& place, const QStringList& known);

/// Typed access to an object in a scene's JSON. A missing field has a default; a wrong or unknown one is
/// an Error.
class Fields {
public:
    Fields(QJsonObject json, const QString& place, const QStringList& known);

    bool has(const char* name) const { return !json_[name].isUndefined() && !json_[name].isNull(); }
    bool flag(const char* name) const { return typed(name, QJsonValue::Bool).toBool(); }
    QJsonObject object(const char* name) const { return typed(name, QJsonValue::Object).toObject(); }
    QString text(const char* name, const QString& fallback) const;
    /// The place of its value among `names`.
    int oneOf(const char* name, const QStringList& names, const QString& fallback = {}) const;
    float number(const char* name, float fallback) const;
    std::vector<float> numbers(const char* name) const;
    int index(const char* name) const;
    std::optional<int> optionalIndex(const char* name) const;
    std::vector<Fields> list(const char* name, const QStringList& known) const;
    Head head() const;
    Site site() const;

    static void require(bool valid, const char* name);

private:
    QJsonValue typed(const char* name, QJsonValue::Type type) const;

    QJsonObject json_;
};

} // namespace attnlab
