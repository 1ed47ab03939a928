#pragma once

// What a scene of the Train page asks to be trained.

#include "core/training/files/training_data.h"
#include "ui/library/training_runs.h"
#include "ui/scene/scene.h"

namespace attnlab::train {

constexpr const char* stepId = "train/run";
/// A scene holds the user's lines, and is saved after every change.
constexpr std::size_t maxSceneTextBytes = std::size_t{4} << 20;

/// Quick enough for the GUI thread: it reads none of the user's text.
struct Plan {
    explicit Plan(const Scene& scene);

    QString task;
    QString file; ///< The name of the user's, if the task is their text or pairs.
    TrainingSettings settings;
    QString change; ///< An option of controls::compare.
    double otherRate = 0;

    bool isOwn() const { return task == "corpus" || task == "pairs"; }
    /// The settings with that one thing changed.
    TrainingSettings changed(const QString& option) const;
    /// How a run stands in that one thing: "no positions".
    static QString describe(const QString& option, const TrainingSettings& settings);
};

/// The controls that decide the first run, whatever is shown of it.
QJsonObject runControlsOf(const Scene& scene);

struct Runs {
    TrainingDataPtr data;
    TrainingRunPtr main;
    TrainingRunPtr other; ///< Null unless two are compared.
};

/// From the Library. Learning a tokenizer takes a while. Throws an Error for settings that can't be trained.
Runs runsOf(const Scene& scene, const StopRequested& stop = {});

/// How far a run has got, of what was asked for.
struct Progress {
    Progress(const TrainingRun& run, int step, const StopRequested& stop);

    TrainingHistory history;
    bool diverged = false;
    int soundStep = 0; ///< The last whose weights can be run.
};

// These start again from step 0.

Edit chooseTask(const QString& task);
/// Throws an Error if the text is too large for a scene.
Edit chooseText(const TrainingText& text, const QString& file);
Edit changeSetting(Edit change);

} // namespace attnlab::train
