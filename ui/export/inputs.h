#pragma once

#include <QStringList>

namespace attnlab {

/// The files that a model is read from, whether `name` is bundled, a folder or in the Hugging Face cache.
QStringList filesOfModel(const QString& name);

/// Throws an Error if `output` is one of the files in `inputs`, under any name or through any link.
void requireNotAnInput(const QString& output, const QStringList& inputs);

} // namespace attnlab
