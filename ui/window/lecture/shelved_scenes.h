#pragma once

#include "ui/scene/scene.h"

#include <QDir>
#include <QMap>

namespace attnlab {

/// Scenes as the autosave keeps them: an import's numbers are a file of their own, which is written once.
/// For one thread at a time.
class ShelvedScenes {
public:
    explicit ShelvedScenes(const QString& folder) : folder_(folder) {}

    // These throw Error.
    QJsonObject put(const Scene& scene);
    Scene get(QJsonObject json) const;

    /// Deletes the files that no put() since the last sweep has needed.
    void sweep();

private:
    QDir folder_;
    QMap<QString, QJsonValue> written_; ///< By the file's name.
    QStringList needed_;
};

} // namespace attnlab
