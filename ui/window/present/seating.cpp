#include "ui/window/present/seating.h"

#include <QRegularExpression>

namespace attnlab {

QString lecturersScreenAmong(const QList<ScreenPlace>& screens, const QString& chosen) {
    static const QRegularExpression builtIn("^(eDP|LVDS|DSI)");
    if (std::ranges::find(screens, chosen, &ScreenPlace::id) != screens.end())
        return chosen;
    for (const ScreenPlace& screen : screens)
        if (screen.id.contains(builtIn))
            return screen.id;
    return screens.value(0).id;
}

ScreenSeating seatingFor(const QList<ScreenPlace>& screens, const QString& lecturers) {
    const auto own =
        static_cast<int>(std::ranges::find(screens, lecturers, &ScreenPlace::id) - screens.begin());
    ScreenSeating seating;
    bool isPrivate = own < screens.size() && screens.size() > 1;
    for (int other = 0; other < screens.size(); ++other) {
        if (other == own)
            continue;
        seating.audience = other;
        isPrivate = isPrivate && !screens[other].area.intersects(screens[own].area);
    }
    if (isPrivate)
        seating.console = own;
    return seating;
}

} // namespace attnlab
