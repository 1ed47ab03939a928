#pragma once

#include <QHash>
#include <QString>

namespace attnlab::html {

/// Safe between tags and in an attribute within double quotes. It has no line break.
QString escaped(const QString& text);

/// One of this folder's resource files.
QString resource(const QString& name);

/// Replaces each {{name}} by its markup in one pass, so that a user's own "{{title}}" stays text.
QString filled(const QString& pattern, const QHash<QString, QString>& markup);

} // namespace attnlab::html
