#pragma once

#include "ui/widgets/present/audience_window.h"
#include "ui/widgets/present/console_window.h"

namespace attnlab {

/// Presents the workspace for as long as it lives: on one screen, or on two with the lecturer's console.
/// It follows screens as they come and go.
class Presentation : public QObject {
    Q_OBJECT

public:
    explicit Presentation(Workspace& workspace);

    Hall& hall() { return hall_; }
    AudienceWindow& audience() { return audience_; }
    ConsoleWindow& console() { return console_; }

signals:
    void leaveRequested();

private:
    QList<QAction*> makeActions();
    QAction* addKey(const char* name, const QString& text, const QStringList& keys,
                    const std::function<void()>& act);
    void addStepKeys();
    void addToolKeys();
    void addWindowKeys();
    HallWindow& lecturersWindow();
    void arrange();

    Hall hall_;
    QList<QScreen*> screens_;
    QList<QAction*> actions_;
    AudienceWindow audience_;
    ConsoleWindow console_;
};

} // namespace attnlab
