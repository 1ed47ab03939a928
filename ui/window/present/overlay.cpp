#include "ui/window/present/overlay.h"

#include "ui/figures/paint.h"
#include "ui/figures/slide_number.h"
#include "ui/window/figure/figure_view.h"

#include <QMouseEvent>
#include <QPainter>

namespace attnlab {
namespace {

constexpr double spotlightRadius = 110;
constexpr double penWidth = 4;

} // namespace

Overlay::Overlay(Slideshow& slideshow, FigureView& view)
    : QWidget(&view), slideshow_(slideshow), view_(view) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    view.installEventFilter(this);
    view.findChild<QWidget*>("spot")->installEventFilter(this);
    connect(&slideshow, &Slideshow::changed, this, [this] {
        if (slideshow_.tool() == Slideshow::Tool::Pen)
            view_.setCursor(Qt::CrossCursor);
        update();
    });
    setObjectName("overlay");
    connect(&slideshow.workspace(), &Workspace::slideChanged, this, &Overlay::noteSlideNumber);
    noteSlideNumber();
}

void Overlay::noteSlideNumber() {
    const Workspace& workspace = slideshow_.workspace();
    const std::optional<int> place = slideshow_.placeInProgramme();
    number_ = Figure(workspace.theme());
    // On a detour, the course's numbers would be taken for the lecture's.
    if (place && workspace.slide() && !workspace.lectureLeftAt()) {
        number_.frame = workspace.slide()->figure.frame;
        drawSlideNumber(number_, asText(*place + 1), slideshow_.isAtEnd() ? i18n("End") : QString());
    }
    update();
}

QTransform Overlay::figureToWidget() const {
    const QPointF origin = view_.toWidget({0, 0});
    const QPointF unit = view_.toWidget({1, 1}) - origin;
    return {unit.x(), 0, 0, unit.y(), origin.x(), origin.y()};
}

bool Overlay::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (watched != &view_) {
        // The spotlight follows the keyboard's cursor too.
        if (const auto* cursor = static_cast<QWidget*>(watched); type == QEvent::Move && cursor->hasFocus())
            slideshow_.pointAt(figureToWidget().inverted().map(QRectF(cursor->geometry()).center()));
        return false;
    }
    if (type == QEvent::Resize)
        setGeometry(view_.rect());
    const bool pressed = type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick;
    if (!pressed && type != QEvent::MouseMove)
        return false;
    const auto* mouse = static_cast<QMouseEvent*>(event);
    const QPointF point = figureToWidget().inverted().map(mouse->position());
    slideshow_.pointAt(point);
    if (slideshow_.tool() != Slideshow::Tool::Pen)
        return false;
    if (mouse->buttons() & Qt::LeftButton)
        slideshow_.draw(point, pressed);
    event->ignore(); // On to the window, which watches for the pointer at its edge.
    return true;
}

void Overlay::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QTransform toWidget = figureToWidget();
    paint(painter, number_, toWidget.mapRect(number_.frame));
    if (const std::optional<QPointF> centre = slideshow_.spotlight()) {
        QPainterPath shade;
        shade.addRect(rect());
        shade.addEllipse(toWidget.mapRect(rectAround(*centre, 2 * spotlightRadius, 2 * spotlightRadius)));
        painter.fillPath(shade, QColor(0, 0, 0, 140));
    }
    painter.setTransform(toWidget);
    painter.setPen(
        QPen(slideshow_.workspace().theme().positive, penWidth, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    for (const QPolygonF& stroke : slideshow_.strokes())
        stroke.size() == 1 ? painter.drawPoint(stroke.first()) : painter.drawPolyline(stroke);
}

} // namespace attnlab
