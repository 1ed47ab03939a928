#pragma once

#include "ui/window/export/lecture_saver.h"
#include "ui/window/workspace.h"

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
    bool isModified() const { return workspace_.draft() || workspace_.lecture() != saved_; }
    /// Of the file as it was last read or written here.
    const QString& fingerprint() const { return fingerprint_; }

    /// Starts a lecture that has no file yet.
    void start(const Lecture& lecture);
    void openExample();
    void open(const QString& path);
    /// Takes up earlier work without leaving the scene on screen; `saved` is what counts as unchanged.
    void resume(const Lecture& lecture, const Lecture& saved, const QString& path,
                const QString& fingerprint = {});

    // These tell whether it was done, or agreed to.
    bool save();
    bool saveAs();
    bool saveTo(const QString& path);
    bool settleUnsavedWork();
    /// Waits until what was saved has its figures.
    void finishSaving() { saver_.finish(); }

signals:
    /// Another lecture took the last one's place.
    void opened();
    void changed();

private:
    void replace(const Lecture& lecture, const QString& path, const QString& fingerprint = {});
    bool write(const QString& path);
    void read(const QString& source, const QString& path);
    void showName();

    Workspace& workspace_;
    QWidget& window_;
    QString path_;
    QString fingerprint_;
    Lecture saved_;
    LectureSaver saver_{workspace_}; ///< Last, since it may still report while it is destroyed.
};

/// A hash of a file's content. Empty if there is no such file to read.
QString fingerprintOf(const QString& path);

/// A title without what file systems refuse.
QString fileNameFor(const QString& title);

} // namespace attnlab
