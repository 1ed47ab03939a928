#pragma once

#include "ui/window/present/slideshow.h"

#include <QWidget>

namespace attnlab {

class FigureView;

/// Lies over a FigureView and paints the slide's number, the pen's strokes and the spotlight. The pen takes
/// the mouse; otherwise the figure stays live.
class Overlay : public QWidget {
public:
    Overlay(Slideshow& slideshow, FigureView& view);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QTransform figureToWidget() const;
    void noteSlideNumber();

    Slideshow& slideshow_;
    FigureView& view_;
    Figure number_;
};

} // namespace attnlab
