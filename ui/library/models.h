#pragma once

#include "core/model/model.h"

#include <QList>
#include <QString>

namespace attnlab {

struct BundledModel {
    QString pair;
    Architecture architecture = Architecture::Transformer;

    QString name() const;  ///< "zh-en-attention".
    QString title() const; ///< "GRU + attention · Chinese → English".
};

QStringList languagePairs();
QString pairTitle(const QString& pair);
QString architectureTitle(Architecture architecture);
QList<BundledModel> bundledModels();
std::optional<BundledModel> bundledModel(const QString& name);

/// Opens a bundled name, a folder or a name in the Hugging Face cache, and keeps the last few open
/// until their files change. It never downloads. Any thread may call it.
ModelPtr openModel(const QString& name, const StopRequested& stop = {});
/// Whether it is none of those, but could be on the hub.
bool needsDownload(const QString& name);

} // namespace attnlab
