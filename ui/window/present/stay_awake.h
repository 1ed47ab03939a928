#pragma once

#include <QtGlobal>

#ifndef Q_OS_WIN
#include <QDBusConnection>
#include <QDBusPendingReply>
#endif

namespace attnlab {

/// Asks the desktop not to blank or lock the screen for as long as it lives.
class StayAwake {
public:
    StayAwake();
    ~StayAwake();
    Q_DISABLE_COPY_MOVE(StayAwake)

#ifndef Q_OS_WIN
private:
    /// Its own, since closing it ends a request whose answer is still on its way.
    QDBusConnection bus_;
    QDBusPendingReply<uint> cookie_;
#endif
};

} // namespace attnlab
