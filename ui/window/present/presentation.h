#pragma once

#include "ui/window/present/audience_window.h"
#include "ui/window/present/console_window.h"
#include "ui/window/present/seating.h"
#include "ui/window/present/stay_awake.h"

namespace attnlab {

/// Presents the workspace for as long as it lives: on one screen, or on two with the lecturer's console.
/// It follows screens as they come, go and move, and keeps them awake.
class Presentation : public QObject {
    Q_OBJECT

public:
    explicit Presentation(Workspace& workspace);

    Slideshow& slideshow() { return slideshow_; }
    AudienceWindow& audience() { return audience_; }
    ConsoleWindow& console() { return console_; }

signals:
    void leaveRequested();

private:
    QList<QAction*> makeActions();
    QAction* addKey(const char* name, const QString& text, const QStringList& keys,
                    const std::function<void()>& act);
    void addStepKeys();
    void addDetourKeys();
    void addToolKeys();
    void addWindowKeys();
    SlideshowWindow& lecturersWindow();
    QList<ScreenPlace> screenPlaces() const;
    void followScreen(QScreen* screen);
    void rearrange();
    void arrange();
    void swapScreens();

    Slideshow slideshow_;
    StayAwake awake_;
    QList<QScreen*> screens_;
    QString
        lecturersScreen_; ///< Settled once there are two, so that no later change gives the notes another.
    QList<QAction*> actions_;
    AudienceWindow audience_;
    ConsoleWindow console_;
};

} // namespace attnlab
