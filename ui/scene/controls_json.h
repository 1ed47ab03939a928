#pragma once

#include <QJsonObject>

namespace attnlab {

/// A chapter's controls as files hold them: with a name wherever a Scene holds an index.
QJsonObject controlsJson(const QString& chapter, const QJsonObject& controls);

/// The way back. Throws an Error that names a control that is unknown or of the wrong type.
QJsonObject controlsFromJson(const QString& chapter, const QJsonObject& json);

} // namespace attnlab
