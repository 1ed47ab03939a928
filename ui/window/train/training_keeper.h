#pragma once

#include "ui/train/plan.h"
#include "ui/window/workspace.h"

namespace attnlab {

/// What the Train page keeps beside its scene, and does off the GUI thread: it holds the runs in memory,
/// reads the user's files, saves models, and knows whether the last one that was trained is saved.
class TrainingKeeper : public QObject {
    Q_OBJECT

public:
    /// The workspace's only one, which outlives any sidebar.
    static TrainingKeeper& of(Workspace& workspace);
    ~TrainingKeeper() override;

    /// The step that all the scene's runs are trained to; empty while they are being looked up.
    std::optional<int> reached() const;

    /// Makes it the task. Asks for the encoding of a file that isn't Unicode.
    void openFile(QWidget* parent, const QString& path, bool pairs, const QString& encoding = {});
    /// These take the model at the step that is shown.
    void askAndSave(QWidget* parent);
    void openInExplore();

    /// Before quitting. False if the user would rather stay.
    bool settleUnsavedModel(QWidget* parent);

private:
    explicit TrainingKeeper(Workspace& workspace);

    void holdRuns();
    void noteTraining();
    void noteSaved(const Scene& scene);
    template <class Work>
    void onGuiThread(Work work) {
        QMetaObject::invokeMethod(this, std::move(work));
    }

    Workspace& workspace_;
    QJsonObject heldFor_;
    train::Runs runs_;
    std::optional<Scene> shown_;
    std::optional<Scene> trained_; ///< The furthest that the user has taken their latest run.
    bool saved_ = false;
    std::atomic<int> latest_ = 0;
    QThreadPool finder_;
};

} // namespace attnlab
