#pragma once

#include "ui/window/workspace.h"

#include <QFrame>

class QHBoxLayout;
class QPushButton;

namespace attnlab {

/// Back and Next, the controls that the current slide asks for, and Reset.
class ControlBar : public QFrame {
public:
    explicit ControlBar(Workspace& workspace, QWidget* parent = nullptr);

    /// At the far right.
    void addTrailingWidget(QWidget* widget);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    using Refresh = std::function<void(const Control&)>;

    void showSlide();
    void showWayBack();
    void arrangeRows();
    void remakeWidgets(const QList<Control>& controls);
    Refresh addWidgetsFor(const Control& control, int index);
    Refresh addSlider(const Control& control, int index);

    Workspace& workspace_;
    QPushButton* back_;
    QPushButton* next_;
    QPushButton* reset_;
    QPushButton* resume_;
    QWidget* panel_;
    QHBoxLayout* controls_;
    QHBoxLayout* overflow_; ///< A second line, for the controls that the first has no room for.
    QHBoxLayout* row_;
    QStringList signature_; ///< The widgets are kept, with their focus and drag, while this stays the same.
    QList<Refresh> refreshers_;
};

} // namespace attnlab
