#pragma once

#include "ui/widgets/workspace.h"

class QWidget;

namespace attnlab {

/// Ties the workspace's lecture to its file. Whatever would lose unsaved work asks first, and failures go
/// to the banner.
class LectureDocument : public QObject {
    Q_OBJECT

public:
    LectureDocument(Workspace& workspace, QWidget& window);

    /// Empty until it is saved.
    const QString& path() const { return path_; }
    bool isModified() const { return workspace_.lecture() != saved_; }

    /// Starts a lecture that has no file yet.
    void start(const Lecture& lecture);
    void openExample();
    void open(const QString& path);
    /// Takes up earlier work without leaving the scene on screen; `saved` is what counts as unchanged.
    void resume(const Lecture& lecture, const Lecture& saved, const QString& path);

    // These tell whether it was done, or agreed to.
    bool save();
    bool saveAs();
    bool saveTo(const QString& path);
    bool settleUnsavedWork();

signals:
    /// Another lecture took the last one's place.
    void opened();
    void changed();

private:
    void replace(const Lecture& lecture, const QString& path);
    void read(const QString& source, const QString& path);
    void showName();

    Workspace& workspace_;
    QWidget& window_;
    QString path_;
    Lecture saved_;
};

/// A title without what file systems refuse.
QString fileNameFor(const QString& title);

} // namespace attnlab
