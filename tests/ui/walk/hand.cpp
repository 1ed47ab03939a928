#include "tests/ui/walk/hand.h"

#include "ui/course/markdown_lecture.h"
#include "ui/window/present/presentation.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QListWidget>
#include <QMenuBar>
#include <QMimeData>
#include <QPushButton>

namespace attnlab::test {
namespace {

void sendMove(QWidget& widget, QPointF place, Qt::MouseButtons held) {
    QMouseEvent move(QEvent::MouseMove, place, widget.mapToGlobal(place), Qt::NoButton, held, {});
    QApplication::sendEvent(&widget, &move);
}

QList<QRectF> targetsIn(const Figure& figure) {
    QList<QRectF> areas{figure.frame};
    for (const Hotspot& hotspot : figure.hotspots)
        areas << hotspot.area;
    for (const CellGrid& grid : figure.grids)
        areas << grid.area << grid.area;
    return areas;
}

} // namespace

Hand::Hand(Window& ui, std::function<void(const QString&, const QString&)> say)
    : ui_(ui), say_(std::move(say)) {}

QWidget& Hand::front() {
    Presentation* presentation = ui_.window.presentation();
    return presentation ? presentation->audience() : static_cast<QWidget&>(ui_.window);
}

QWidget& Hand::activeWindow() {
    auto* manual = ui_.window.findChild<QWidget*>("manual", Qt::FindDirectChildrenOnly);
    return manual && manual->isVisible() ? *manual : front();
}

void Hand::act(QRandomGenerator random) {
    random_ = random;
    if (QWidget* popup = QApplication::activePopupWidget())
        return chooseFrom(*popup);
    if (QWidget* dialog = QApplication::activeModalWidget())
        return answer(*dialog);
    if (QWidget& manual = activeWindow(); &manual != &front())
        return answer(manual);
    const bool presenting = ui_.window.presentation() != nullptr;
    if (presenting)
        route_.clear();
    if (isOnItsWay())
        return route_.takeFirst()();
    const QString chapter = ui_.scene().chapter();
    const bool exploring = chapter == "explore";
    const auto keys = [this](const char* kind, const char* list) {
        return [this, kind, list] { pressShortcut(kind, QString(list).split(' ')); };
    };
    const auto within = [this](const char* kind, const char* name) {
        return [this, kind, name] { useWidgetIn(kind, front().findChild<QWidget*>(name)); };
    };
    const std::pair<int, std::function<void()>> repertoire[] = {
        {ui_.workspace.isStepping() ? 120 : 5, [this] { step(); }},
        {presenting ? 0 : 30, [this] { setOut(); }},
        {presenting ? 0 : 40, [this] { jump(); }},
        {presenting ? 0 : 15, [this] { goToPlace(); }},
        {50, [this] { typeSentence(anySentence()); }},
        {130, within("control", "controlBar")},
        {200, [this] { useFigure(); }},
        {100, [this] { pressKey(); }},
        {chapter == "sandbox" || chapter == "train" ? 300 : 10, within("sidebar", "sidebar")},
        {chapter == "own" && !presenting ? 400 : 0, within("own slide", "ownSlideEditor")},
        {40, [this] { useWidgetIn("any widget", &front()); }},
        {exploring ? 90 : 0,
         [this] {
             openNamed("what-if or display", {"what if", "display"});
         }},
        {exploring ? 40 : 10, [this] { openNamed("model", {"model"}); }},
        {presenting ? 0 : 14, [this] { dropFile(anyFile()); }},
        {exploring && !presenting ? 4 : 0, [this] { pastePicture(); }},
        {isMarkdownLecture(ui_.window.lectureDocument().path()) ? 15 : 0,
         [this] { say_("edit the Markdown file", writeMarkdownLecture()); }},
        {presenting ? 0 : 12, [this] { openMenu(); }},
        {50, keys("undo or redo", "Ctrl+Z Ctrl+Z Ctrl+Shift+Z")},
        {5, keys("export", "Ctrl+E Ctrl+E Ctrl+C Ctrl+Shift+C Ctrl+Shift+K Ctrl+Shift+D")},
        {20, keys("lecture", "Ctrl+M Ctrl+M Ctrl+M Ctrl+Shift+M Alt+Shift+Up Alt+Shift+Down F4 F4 Ctrl+S")},
        {ui_.window.isLectureShown() && !presenting ? 40 : 0, within("lecture", "lecturePanel")},
        {presenting ? 0 : 1, keys("presenting", "F5 Shift+F5")},
        {presenting ? 300 : 0,
         keys("presenting",
              "Esc Esc Esc Esc Esc Home End O G L N B W S P E - = 0 A [ ] C C F1 Ctrl+2 Ctrl+4")},
        {presenting ? 0 : 10, [this] { resize(); }},
        {presenting ? 0 : 1, keys("language", "Ctrl+Shift+L")},
        {presenting ? 0 : 1, keys("theme", "Ctrl+D")}};
    int total = 0;
    for (const auto& entry : repertoire)
        total += entry.first;
    int ticket = below(total);
    for (const auto& [weight, action] : repertoire)
        if ((ticket -= weight) < 0)
            return action();
}

void Hand::step() {
    pressShortcut("next or back", {"PgDown", "PgDown", "PgDown", "PgUp"});
}

void Hand::goToPlace() {
    pressShortcut("place", {"Ctrl+1", "Ctrl+1", "Ctrl+2", "Ctrl+2", "Ctrl+3", "Ctrl+4"});
}

void Hand::jump() {
    auto* lessons = ui_.find<QListWidget>("lessonList");
    if (lessons->isVisible()) {
        say_("step or view", "lesson list");
        return useWidget(*lessons);
    }
    QPushButton* view = any(ui_.window.findChildren<QPushButton*>(QRegularExpression("^explore/")));
    if (!view->isVisible())
        return;
    say_("step or view", view->objectName());
    sendClick(*view);
}

void Hand::typeSentence(const QString& text) {
    auto* field = front().findChild<QWidget*>("sentence");
    if (!field->isEnabled())
        return;
    say_("sentence", text);
    sendKeys(front(), QKeySequence("Ctrl+L"));
    sendText(*field, text);
    if (isOnItsWay() || chance(90)) // Otherwise the pause in typing runs it, some actions later.
        QTest::keyClick(field, Qt::Key_Return);
}

void Hand::pressShortcut(const QString& kind, const QStringList& keys) {
    const QString chosen = any(keys);
    say_(kind, chosen);
    if (auto* figure = front().findChild<QWidget*>("figure"); chance(70))
        figure->setFocus();
    sendKeys(front(), QKeySequence(chosen));
}

void Hand::pressKey() {
    static const QStringList keys =
        QString("Tab Tab Shift+Tab Return Return Return Space Esc Left Right Right Up Down Shift+Left "
                "Shift+Right Shift+Up Shift+Down Del Backspace Ctrl+= Ctrl+- Ctrl+R Ctrl+Return F2 7")
            .split(' ');
    const QString key = any(keys);
    const QWidget* focus = front().focusWidget();
    say_("key", key + " in " + (focus ? focus->objectName() : QString()));
    sendKeys(front(), QKeySequence(key));
}

void Hand::useFigure() {
    auto* view = front().findChild<FigureView*>(any<QString>({"figure", "navigator", "inspector"}));
    if (!view->isVisible())
        view = front().findChild<FigureView*>("figure");
    const QRectF area = any(targetsIn(view->figure()));
    const QPointF inside(area.width() * random_.generateDouble(), area.height() * random_.generateDouble());
    const QPoint point = view->toWidget(area.topLeft() + inside).toPoint();
    const auto gesture =
        any<QString>({"hover", "hover", "click", "click", "click", "drag", "drag", "wheel", "context menu"});
    say_(gesture, QString("%1 at %2, %3").arg(view->objectName()).arg(point.x()).arg(point.y()));
    sendMove(*view, point, {});
    if (gesture == "click") {
        sendClick(*view, point);
        if (auto* editor = view->findChild<QLineEdit*>(); editor && editor->hasFocus() && chance(80))
            useWidget(*editor);
    } else if (gesture == "drag") {
        const int reach = any<int>({20, 100, 3000});
        const QPoint by(below(2 * reach) - reach, below(2 * reach) - reach);
        QTest::mousePress(view, Qt::LeftButton, {}, point);
        sendMove(*view, point + by / 2, Qt::LeftButton);
        sendMove(*view, point + by, Qt::LeftButton);
        QTest::mouseRelease(view, Qt::LeftButton, {}, point + by);
    } else if (gesture == "context menu") {
        QContextMenuEvent menu(QContextMenuEvent::Mouse, point, view->mapToGlobal(point));
        QApplication::sendEvent(view, &menu);
    } else if (gesture == "wheel") {
        QWheelEvent wheel(point, view->mapToGlobal(point), {}, {0, 120 * (below(9) - 3)}, {}, {},
                          Qt::NoScrollPhase, false);
        QApplication::sendEvent(view, &wheel);
    }
}

void Hand::openMenu() {
    QMenuBar* bar = ui_.window.menuBar();
    QAction* heading = any(bar->actions());
    if (!heading->isVisible())
        return;
    say_("menu", heading->text());
    sendClick(*bar, bar->actionGeometry(heading).center());
}

void Hand::openNamed(const QString& kind, const QStringList& buttons) {
    auto* button = front().findChild<QWidget*>(any(buttons));
    if (!button || !button->isVisible() || !button->isEnabled())
        return;
    say_(kind, button->objectName());
    sendClick(*button);
}

void Hand::pastePicture() {
    const QString path = anyPicture();
    QApplication::clipboard()->setImage(QImage(path));
    pressShortcut("paste a picture", {"Ctrl+V"});
}

void Hand::dropFile(const QString& path) {
    say_("drop a model or file", path);
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter({}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&ui_.window, &enter);
    QDropEvent drop({}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&ui_.window, &drop);
}

void Hand::resize() {
    const QSize size = chance(95) ? QSize(600 + below(500), 400 + below(300)) : QSize(1920, 1080);
    say_("resize", QString("%1 × %2").arg(size.width()).arg(size.height()));
    ui_.window.resize(size);
}

} // namespace attnlab::test
