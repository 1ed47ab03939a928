#pragma once

#include "ui/window/workspace.h"

#include <QPointer>
#include <QVariantAnimation>
#include <QWidget>

class QLineEdit;

namespace attnlab {

/// Shows one of the workspace's figures, glides from each to the next, and turns the pointer into edits.
class FigureView : public QWidget {
    Q_OBJECT

public:
    /// `which` picks the slide's main figure, its navigator or its inspector.
    FigureView(Workspace& workspace, Figure Slide::*which = &Slide::figure, QWidget* parent = nullptr);

    const Figure& figure() const;
    QPointF toWidget(QPointF figurePoint) const { return toWidgetTransform().map(figurePoint); }
    /// The cell under the pointer.
    std::optional<Pin> hovered() const { return hovered_; }
    /// Moves the pin by whole cells, or sets one if `create`. False if there is nothing to move.
    bool movePin(QPoint by, bool create);
    void setPin(const std::optional<Pin>& pin, const QString& gesture);
    /// A field over a hotspot that takes typing.
    void openEditor(const Hotspot& hotspot);

    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    QTransform toWidgetTransform() const;
    QPointF toFigure(QPointF point) const { return toWidgetTransform().inverted().map(point); }
    void showSlide();
    void hover(QPointF point);
    void togglePinAt(QPointF point);
    void paintHover(QPainter& painter) const;

    Workspace& workspace_;
    Figure Slide::*which_;
    SlidePtr slide_;
    Figure leaving_;
    QVariantAnimation transition_;
    QImage frame_;                    ///< Kept, so that hovering repaints only a highlight.
    std::optional<double> frameTime_; ///< The moment of the transition that it shows; 1 at rest.
    std::optional<Pin> hovered_;
    const Hotspot* previewed_ = nullptr; ///< One of `slide_`'s.
    std::optional<Hotspot> dragged_;
    QPointF dragStart_;
    QPointer<QLineEdit> editor_;
};

} // namespace attnlab
