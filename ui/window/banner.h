#pragma once

#include "ui/window/workspace.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace attnlab {

/// A strip above the figure for errors, confirmations and the slide's notices. It never blocks a lecture.
class Banner : public QFrame {
public:
    explicit Banner(Workspace& workspace, QWidget* parent = nullptr);

private:
    void say(const Notice& notice, bool error);
    void showNotice();

    Workspace& workspace_;
    QLabel* text_;
    QPushButton* action_;
    Edit remedy_;
    QString dismissed_;
    QTimer expiry_;
};

} // namespace attnlab
