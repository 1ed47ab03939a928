#pragma once

#include <QJsonDocument>
#include <QJsonObject>

namespace attnlab {

/// The object in a file, such as a lecture. Throws an Error that names the file and the fault.
QJsonObject readJsonFile(const QString& path);

/// As QJsonDocument::fromJson, which would drop U+FEFF from the start of a string.
QJsonDocument parseJson(QByteArray text, QJsonParseError* fault = nullptr);

} // namespace attnlab
