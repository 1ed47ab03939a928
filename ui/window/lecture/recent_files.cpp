#include "ui/window/lecture/recent_files.h"

#include <QFileInfo>
#include <QSettings>

namespace attnlab {
namespace {

constexpr const char* recentFilesKey = "recentFiles";
constexpr int mostRecentFiles = 10;

} // namespace

QStringList recentFiles() {
    return QSettings().value(recentFilesKey).toStringList();
}

void rememberFile(const QString& path) {
    QStringList files = recentFiles();
    files.prepend(QFileInfo(path).absoluteFilePath());
    files.removeDuplicates();
    QSettings().setValue(recentFilesKey, files.mid(0, mostRecentFiles));
}

void forgetRecentFiles() {
    QSettings().remove(recentFilesKey);
}

} // namespace attnlab
