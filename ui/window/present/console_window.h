#pragma once

#include "ui/window/present/slideshow_window.h"

class QPushButton;
class QTextBrowser;

namespace attnlab {

/// The lecturer's screen: the live figure and its controls, what comes next, the answer, the notes, a timer.
class ConsoleWindow : public SlideshowWindow {
public:
    ConsoleWindow(Slideshow& slideshow, const QList<QAction*>& actions);

    /// While any of the window is in this part of the desktop, the notes, the answer and the preview are
    /// hidden.
    void keepOutOf(const QRegion& seenByOthers);

protected:
    void moveEvent(QMoveEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void guardNotes();
    QWidget* makeHeader();
    QWidget* makeAside();
    void showSlide();
    void showStatus();

    QLabel* status_;
    QPushButton* timer_;
    QLabel* answer_;
    QTextBrowser* notes_;
    QWidget* aside_ = nullptr;
    QRegion seenByOthers_;
    QTimer tick_;
};

} // namespace attnlab
