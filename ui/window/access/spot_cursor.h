#pragma once

#include "ui/window/access/spots.h"
#include "ui/window/workspace.h"

#include <QWidget>

namespace attnlab {

class FigureView;

/// The keyboard's pointer: it lies over one part of a figure, and clicks, types into or drags it. Being a
/// widget, it has a place among the tab stops, the focus ring, and a name for screen readers.
class SpotCursor : public QWidget {
public:
    /// Only the main figure's cells can be pinned.
    SpotCursor(Workspace& workspace, FigureView& view, bool pins);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Drag {
        Hotspot hotspot;
        QPointF from;
        QPointF to;
    };

    QList<Spot> spots() const;
    void followSlide();
    void moveTo(int index);
    void showTip();
    void activate(const Spot& spot);
    void drag(const Spot& spot, QPoint direction);
    void leave();

    Workspace& workspace_;
    FigureView& view_;
    bool pins_;
    int index_ = -1;
    QString step_;
    std::optional<Drag> drag_;
};

} // namespace attnlab
