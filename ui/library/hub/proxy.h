#pragma once

#include "ui/library/hub/settings.h"

#include <QNetworkProxy>

namespace attnlab {

/// The way to an address. Where no variable speaks of it, DefaultProxy leaves it to the desktop's settings.
/// Throws an Error if the variable names no proxy that can be used.
QNetworkProxy proxyFor(const QUrl& url, const ProxySettings& settings);

} // namespace attnlab
