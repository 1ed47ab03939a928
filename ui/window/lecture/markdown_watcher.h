#pragma once

#include "ui/window/workspace.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace attnlab {

/// Reads a Markdown lecture again whenever it or one of its pictures is saved, and stays on the slide that is
/// up. If that fails it says why, and the lecture stays as it was. Undo brings back what it replaced.
class MarkdownWatcher : public QObject {
public:
    /// `taken` hears of each version before the workspace has it, and tells whether the last was edited here.
    MarkdownWatcher(Workspace& workspace, std::function<bool(const Lecture&)> taken, QObject* parent);

    /// Any other kind of file ends the watch.
    void follow(const QString& path);

private:
    /// Nothing if it failed, and then `cause` says why.
    std::optional<Lecture> read(QString& cause);
    void watch();
    QString picturesStamp() const;
    void reload();

    Workspace& workspace_;
    std::function<bool(const Lecture&)> taken_;
    QString path_;
    QStringList pictures_;
    QString stamp_; ///< Of the files as they were last tried.
    QFileSystemWatcher files_;
    QTimer pause_;
};

} // namespace attnlab
