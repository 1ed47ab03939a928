#pragma once

#include "ui/widgets/present/hall_window.h"

class QPushButton;
class QTextBrowser;

namespace attnlab {

/// The lecturer's screen: the live figure and its controls, what comes next, the answer, the notes, a timer.
class ConsoleWindow : public HallWindow {
public:
    ConsoleWindow(Hall& hall, const QList<QAction*>& actions);

private:
    QWidget* makeHeader();
    QWidget* makeAside();
    void showSlide();
    void showStatus();

    QLabel* status_;
    QPushButton* timer_;
    QLabel* answer_;
    QTextBrowser* notes_;
    QTimer tick_;
};

} // namespace attnlab
