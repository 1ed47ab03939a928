#pragma once

#include <QList>
#include <QRect>
#include <QString>

#include <optional>

namespace attnlab {

struct ScreenPlace {
    QString id; ///< Starts with the connector's name: "eDP-1", "HDMI-1".
    QRect area;
};

/// Indices into the screens.
struct ScreenSeating {
    int audience = 0;
    std::optional<int> console;
};

/// The screen that the lecturer `chose` if it is there, else a built-in one, else the first.
QString lecturersScreenAmong(const QList<ScreenPlace>& screens, const QString& chosen);

/// The console goes on the lecturer's screen only, and only if no other screen shows any part of that.
ScreenSeating seatingFor(const QList<ScreenPlace>& screens, const QString& lecturers);

} // namespace attnlab
