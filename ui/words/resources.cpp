#include "ui/words/resources.h"

#include <QCoreApplication>
#include <QDir>

namespace attnlab {

QString resourcePath(const QString& name) {
    static const QDir data = [] {
        const QDir program(QCoreApplication::applicationDirPath());
        const bool inBuildFolder = program.exists("share/attnlab");
        return QDir(program.filePath(inBuildFolder ? "share/attnlab" : "../share/attnlab"));
    }();
    return QDir::cleanPath(data.path() + '/' + name);
}

} // namespace attnlab
