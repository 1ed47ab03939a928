#pragma once

// These block, so the window calls them from a worker thread. They throw Error or Cancelled.

#include "core/model/model.h"
#include "ui/library/hub/settings.h"

#include <QList>

namespace attnlab {

struct HubFile {
    QString name;
    QString blob; ///< The hash that names it in the cache.
    qint64 size = 0;
};

/// The files that running a model needs, at one commit.
struct DownloadPlan {
    QString name;
    QString commit;
    QList<HubFile> files; ///< The weights come last, so a snapshot that has them is whole.
    QStringList absent;   ///< Those that were asked for, and that the model lacks.
    qint64 totalBytes = 0;
    qint64 missingBytes = 0; ///< Less what the cache has already.
};

/// Asks the endpoint about a model, and writes nothing. Refuses one that couldn't be run.
DownloadPlan planDownload(const QString& name, const HubSettings& settings, const StopRequested& stop = {});

/// Told how many of the plan's totalBytes are in the cache.
using DownloadProgress = std::function<void(qint64 bytes)>;

/// Returns the model's folder. After a failure or a cancellation, the next call goes on from there.
QString download(const DownloadPlan& plan, const HubSettings& settings, const DownloadProgress& progress,
                 const StopRequested& stop = {});

/// "548 MB".
QString sizeText(qint64 bytes);

} // namespace attnlab
