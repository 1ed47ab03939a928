#pragma once

#include "ui/window/present/slideshow_window.h"

class QTextBrowser;

namespace attnlab {

/// The figure, full screen. When it is the only screen it also has the messages, and controls that come out
/// when the pointer goes to the bottom edge.
class AudienceWindow : public SlideshowWindow {
public:
    AudienceWindow(Slideshow& slideshow, const QList<QAction*>& actions);

    void setAlone(bool alone);
    /// Keeps the controls out, with Explore’s or the Sandbox’s sidebar, or lets them go again.
    void toggleControls();
    /// Under the figure, and only while this is the only screen.
    void toggleNotes();
    void focusSentence() override;
    void returnToFigure() override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void showBlank();
    void showNotes();

    QWidget* messages_;
    QWidget* controls_;
    QWidget* placeTools_;
    QTextBrowser* notes_;
    QWidget* cover_;
    bool alone_ = true;
    bool controlsKept_ = false;
};

} // namespace attnlab
