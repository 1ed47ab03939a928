#include "ui/window/present/stay_awake.h"

#include "ui/words/i18n.h"

#ifdef Q_OS_WIN
#include <windows.h>
#else
#include <QDBusMessage>
#endif

namespace attnlab {

#ifdef Q_OS_WIN

StayAwake::StayAwake() {
    SetThreadExecutionState(ES_CONTINUOUS | ES_DISPLAY_REQUIRED | ES_SYSTEM_REQUIRED);
}

StayAwake::~StayAwake() {
    SetThreadExecutionState(ES_CONTINUOUS);
}

#else

namespace {

constexpr int releaseTimeoutMilliseconds = 250;

QDBusMessage screenSaverCall(const char* method) {
    constexpr const char* name = "org.freedesktop.ScreenSaver";
    return QDBusMessage::createMethodCall(name, "/org/freedesktop/ScreenSaver", name, method);
}

} // namespace

StayAwake::StayAwake()
    : bus_(QDBusConnection::connectToBus(QDBusConnection::SessionBus, "presenting")),
      cookie_(
          bus_.asyncCall(screenSaverCall("Inhibit") << QString("attnlab") << i18n("Presenting a lecture"))) {}

StayAwake::~StayAwake() {
    if (cookie_.isFinished() && cookie_.isValid())
        bus_.call(screenSaverCall("UnInhibit") << cookie_.value(), QDBus::Block, releaseTimeoutMilliseconds);
    QDBusConnection::disconnectFromBus(bus_.name());
}

#endif

} // namespace attnlab
