#pragma once

#include "ui/course/travel.h"
#include "ui/window/workspace.h"

namespace attnlab {

/// Saves lectures so that they travel. Drawing their figures can take seconds, so the file is written at once
/// with those that are at hand, and again when the rest have been drawn in the background.
class LectureSaver : public QObject {
    Q_OBJECT

public:
    explicit LectureSaver(Workspace& workspace);
    ~LectureSaver() override { finish(); }

    /// Throws Error, as writeLecture() does.
    void save(const Lecture& lecture, const QString& path);
    /// Returns once every file has its figures.
    void finish();

signals:
    /// With the file's whole path, and its fingerprints.
    void rewritten(const QString& path, const QString& before, const QString& after);

private:
    struct SavedFile {
        Lecture lecture;
        QString path;
        QString fingerprint;
    };

    void addFigures(const SavedFile& file, const travel::SavedFigures& figures);

    Workspace& workspace_;
    travel::SavedFigures drawn_; ///< For the last save.
    QThreadPool drawer_;
};

} // namespace attnlab
