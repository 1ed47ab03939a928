#pragma once

// What the headers of the hub's replies say.

#include "ui/library/hub/download.h"

#include <QHash>

#include <optional>

namespace attnlab {

/// By lower-case name.
using ReplyHeaders = QHash<QByteArray, QByteArray>;

/// The seconds that a server asks to be left alone, in the hub's own header or the standard one.
std::optional<qint64> askedWait(int status, const ReplyHeaders& headers);

/// Empty if no hub would answer so. Neither the commit nor the file's blob can then lead out of the cache.
std::optional<HubFile> describedFile(const QString& name, const QString& commit, const ReplyHeaders& headers);

} // namespace attnlab
