#pragma once

#include "ui/window/lecture/shelf.h"
#include "ui/window/lecture/shelved_scenes.h"
#include "ui/window/workspace.h"

#include <QElapsedTimer>

namespace attnlab {

class MainWindow;

/// Puts the window back as the shelf has it, and from then on writes every change there as it is shown.
class Autosave : public QObject {
public:
    /// Returns once all is restored. Meanwhile the window is drawn, and input waits.
    Autosave(const Shelf& shelf, Workspace& workspace, MainWindow& window);
    ~Autosave() override;

    /// Whether this is the lecture in which the last run was cut short. Opening it anew would lose the place.
    bool hasResumed(const QString& path) const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Snapshot;

    void restore();
    void schedule();
    void write();
    /// The cause of the first failure; empty if there is none.
    QString store(Snapshot snapshot);
    void storeLecture(const Snapshot& snapshot);

    const Shelf& shelf_;
    Workspace& workspace_;
    MainWindow& window_;
    bool mayOverwrite_ = true;
    bool interrupted_ = false;
    // Used only by the writer's thread.
    ShelvedScenes scenes_;
    std::optional<Lecture> shelved_;
    QString edition_; ///< Of the shelved lecture. The place names the one whose slides it counts.
    QJsonObject placed_;
    bool failing_ = false;

    QElapsedTimer sinceWritten_;
    QTimer delay_;
    QTimer retry_;
    QThreadPool writer_;
};

} // namespace attnlab
