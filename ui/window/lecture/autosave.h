#pragma once

#include "ui/window/lecture/shelf.h"
#include "ui/window/lecture/shelved_scenes.h"
#include "ui/window/workspace.h"

namespace attnlab {

class MainWindow;

/// Puts the window back as the shelf has it, and from then on writes every change there within a second.
class Autosave : public QObject {
public:
    /// Returns once all is restored. Meanwhile the window is drawn, and input waits.
    Autosave(const Shelf& shelf, Workspace& workspace, MainWindow& window);
    ~Autosave() override;

private:
    struct Snapshot;

    void restore();
    void write();
    /// The cause of the first failure; empty if there is none.
    QString store(Snapshot snapshot);

    const Shelf& shelf_;
    Workspace& workspace_;
    MainWindow& window_;
    bool writable_;
    // Used only by the writer's thread.
    ShelvedScenes scenes_;
    std::optional<Lecture> shelved_;
    bool failing_ = false;

    QTimer delay_;
    QThreadPool writer_;
};

} // namespace attnlab
