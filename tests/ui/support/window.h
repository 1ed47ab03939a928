#pragma once

#include "tests/ui/support/scenes.h"
#include "ui/window/figure/figure_view.h"
#include "ui/window/main_window.h"

#include <QTest>

namespace attnlab::test {

/// QWidget::activateWindow() only asks, and needs a turn of the event loop.
void activateAtOnce(QWidget& window);

/// The real window, driven by key and mouse events. Every action waits for its slide.
struct Window {
    explicit Window(const Scene& scene);

    template <class Widget = QWidget>
    Widget* find(const QString& name) const {
        auto* widget = window.findChild<Widget*>(name);
        REQUIRE(widget != nullptr);
        return widget;
    }
    const Scene& scene() const { return workspace.scene(); }
    const Slide& slide() const { return *workspace.slide(); }
    /// What the banner says; empty if it is hidden.
    QString message() const;

    void settle() const;
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    void click(const QString& name) const;
    /// Points are in the figure's own units.
    void clickAt(QPointF point, const QString& view = "figure") const;
    void moveTo(QPointF point, Qt::MouseButtons held = {}) const;
    void drag(QPointF from, QPointF to) const;
    void typeSentence(const QString& text) const;

    Workspace workspace;
    MainWindow window;
};

} // namespace attnlab::test
