#pragma once

#include <QStringList>

namespace attnlab {

/// The latest first. They are kept in the user's settings.
QStringList recentFiles();
void rememberFile(const QString& path);
void forgetRecentFiles();

} // namespace attnlab
