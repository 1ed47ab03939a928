#include "tests/ui/support/window.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>

namespace attnlab::test {

void activateAtOnce(QWidget& window) {
    QT_IGNORE_DEPRECATIONS(QApplication::setActiveWindow(&window);)
}

Window::Window(const Scene& scene) : workspace(scene), window(workspace) {
    window.resize(1500, 900);
    window.show();
    window.activateWindow();
    REQUIRE(QTest::qWaitForWindowActive(&window, 60'000));
    settle();
}

QString Window::message() const {
    const auto* label = find<QLabel>("message");
    return label->isVisible() ? label->text() : QString();
}

void Window::settle() const {
    REQUIRE(QTest::qWaitFor([this] { return !workspace.isBusy(); }, 120'000));
    QTest::qWait(1);
}

void Window::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const {
    QTest::keyClick(window.windowHandle(), key, modifiers);
    settle();
}

void Window::click(const QString& name) const {
    REQUIRE(find(name)->isVisible());
    QTest::mouseClick(find(name), Qt::LeftButton);
    settle();
}

void Window::clickAt(QPointF point, const QString& view) const {
    auto* figure = find<FigureView>(view);
    QTest::mouseClick(figure, Qt::LeftButton, {}, figure->toWidget(point).toPoint());
    settle();
}

void Window::moveTo(QPointF point, Qt::MouseButtons held) const {
    auto* figure = find<FigureView>("figure");
    const QPointF place = figure->toWidget(point);
    QMouseEvent move(QEvent::MouseMove, place, figure->mapToGlobal(place), Qt::NoButton, held, {});
    QApplication::sendEvent(figure, &move);
}

void Window::drag(QPointF from, QPointF to) const {
    auto* figure = find<FigureView>("figure");
    QTest::mousePress(figure, Qt::LeftButton, {}, figure->toWidget(from).toPoint());
    moveTo((from + to) / 2, Qt::LeftButton);
    moveTo(to, Qt::LeftButton);
    QTest::mouseRelease(figure, Qt::LeftButton, {}, figure->toWidget(to).toPoint());
    settle();
}

void Window::typeSentence(const QString& text) const {
    press(Qt::Key_L, Qt::ControlModifier);
    press(Qt::Key_Delete);
    QInputMethodEvent commit;
    commit.setCommitString(text);
    QApplication::sendEvent(find<QLineEdit>("sentence"), &commit);
    press(Qt::Key_Return);
}

} // namespace attnlab::test
