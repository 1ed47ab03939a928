#pragma once

#include <QByteArrayList>
#include <QStringList>

namespace attnlab {

// All throw an Error that names the file and the cause.

/// Changes nothing: for files that are to be replaced together or not at all.
void requireReplaceable(const QString& path);

/// Atomic: after a failure or a kill, a file that was there is still whole.
void saveFile(const QString& path, QByteArrayView content);

/// Replaces none of the files in `folder` until all are on the disk.
void saveFiles(const QString& folder, const QStringList& names, const QByteArrayList& contents);

} // namespace attnlab
