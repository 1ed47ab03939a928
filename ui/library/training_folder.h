#pragma once

#include "core/training/files/checkpoint_files.h"

#include <QLockFile>
#include <QString>

namespace attnlab {

/// Where a run's checkpoints go. At every moment the folder holds a whole one, or no model.
class TrainingFolder {
public:
    /// Makes the folder if need be, and keeps other runs out of it. Throws an Error if it can't be written
    /// to, or holds anything but a checkpoint of this very run. `overwrite` also allows one of another run.
    TrainingFolder(const QString& path, TrainingDataPtr data, const TrainingSettings& settings,
                   bool overwrite = false);
    /// Removes a folder that it made and never saved to.
    ~TrainingFolder();

    /// Whether there was a checkpoint at the start.
    bool replacesModel() const { return replacesModel_; }
    /// Throws an Error that names the file and the cause, and then the checkpoint before is still whole.
    void save(const Trainer& trainer) const;

private:
    void requireRoom(const TrainingSettings& settings, bool overwrite);

    QString path_;
    TrainingDataPtr data_;
    bool made_ = false;
    bool replacesModel_ = false;
    QLockFile lock_;
};

} // namespace attnlab
