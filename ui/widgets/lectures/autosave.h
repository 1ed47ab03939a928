#pragma once

#include "ui/widgets/workspace.h"

#include <QLockFile>

namespace attnlab {

class MainWindow;

/// Where one running copy of the program keeps its place and its unsaved lecture. Each copy locks a shelf of
/// its own, and takes first one that holds unsaved work.
class Shelf {
public:
    Shelf();

    QString placeFile() const { return stem_ + ".json"; }
    QString lectureFile() const { return stem_ + ".attnlab"; }
    /// False if there is nowhere to write.
    bool isHeld() const { return lock_ != nullptr; }

    // As the program was left; nothing on the first start.
    std::optional<Scene> scene() const;
    std::optional<Language> language() const;
    bool wasDark() const { return place_["dark"].toBool(); }
    const QJsonObject& place() const { return place_; }

private:
    QString stem_;
    std::unique_ptr<QLockFile> lock_;
    QJsonObject place_;
};

/// Puts the window back as the shelf has it, and from then on writes every change there within a second.
class Autosave : public QObject {
public:
    Autosave(const Shelf& shelf, Workspace& workspace, MainWindow& window);
    ~Autosave() override;

private:
    void restoreLecture();
    void write();

    const Shelf& shelf_;
    Workspace& workspace_;
    MainWindow& window_;
    std::optional<Lecture> shelved_;
    bool failing_ = false; ///< Like `shelved_`, used only by the writer's thread.
    QTimer delay_;
    QThreadPool writer_;
};

} // namespace attnlab
