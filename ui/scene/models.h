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

/// Opens a bundled name or a folder, and keeps the last few open. Any thread may call it.
ModelPtr openModel(const QString& name, const StopRequested& stop = {});

} // namespace attnlab
