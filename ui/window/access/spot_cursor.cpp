#include "ui/window/access/spot_cursor.h"

#include "ui/window/access/speech.h"
#include "ui/window/figure/figure_edits.h"
#include "ui/window/figure/figure_view.h"
#include "ui/window/step_keys.h"
#include "ui/window/style.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollArea>
#include <QToolTip>

namespace attnlab {
namespace {

constexpr const char* keyDragGesture = "key drag";

QString keysFor(const Spot& spot) {
    if (spot.grid)
        return i18n("Enter pins a cell.");
    if (spot.hotspot->drag)
        return i18n("Shift and the arrows drag it.");
    return spot.hotspot->type ? i18n("Enter edits it.") : QString();
}

void scrollIntoView(QWidget& widget) {
    for (QWidget* outer = widget.parentWidget(); outer; outer = outer->parentWidget())
        if (auto* scroller = qobject_cast<QScrollArea*>(outer))
            scroller->ensureWidgetVisible(&widget);
}

} // namespace

SpotCursor::SpotCursor(Workspace& workspace, FigureView& view, bool pins)
    : QWidget(&view), workspace_(workspace), view_(view), pins_(pins) {
    setObjectName("spot");
    setAccessibleRole(*this, QAccessible::Button);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    view.installEventFilter(this);
    setFocusPolicy(Qt::TabFocus);
    connect(&workspace, &Workspace::slideChanged, this, &SpotCursor::followSlide);
    followSlide();
}

QList<Spot> SpotCursor::spots() const {
    return spotsOf(view_.figure(), pins_);
}

void SpotCursor::followSlide() {
    const QString step = workspace_.slide() ? workspace_.slide()->scene.step : QString();
    const auto count = static_cast<int>(spots().size());
    if (std::exchange(step_, step) != step || count == 0) {
        index_ = -1;
        drag_.reset();
        if (hasFocus())
            leave();
    }
    setHidden(count == 0);
    if (hasFocus())
        moveTo(std::min(index_, count - 1));
    else if (accessibleName() != i18n("Parts of the figure"))
        setAccessibleName(i18n("Parts of the figure"));
}

void SpotCursor::moveTo(int index) {
    const QList<Spot> all = spots();
    if (all.isEmpty())
        return;
    index_ = index >= 0 && index < all.size() ? index : firstSpot(all);
    const Spot& spot = all[index_];
    const QRectF place(view_.toWidget(spot.area.topLeft()), view_.toWidget(spot.area.bottomRight()));
    setGeometry(grown(place, 4).toAlignedRect());
    scrollIntoView(*this);
    const QString name = spotName(view_.figure(), spot);
    setAccessibleName(name.isEmpty() ? i18n("Part %1 of %2", index_ + 1, all.size()) : name);
    setAccessibleDescription(keysFor(spot));
}

void SpotCursor::showTip() {
    const Spot spot = spots().value(index_);
    if (!spot.hotspot && !spot.grid)
        return;
    const QString tip = ((spot.hotspot ? spot.hotspot->tip : QString()) + '\n' + keysFor(spot)).trimmed();
    QToolTip::showText(mapToGlobal(rect().bottomLeft()), asTooltip(tip), this);
}

bool SpotCursor::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Resize && hasFocus())
        moveTo(index_);
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    // A field on the figure passes on the Enter that closes it.
    if ((key != Qt::Key_Return && key != Qt::Key_Enter) || isHidden() || view_.findChild<QLineEdit*>())
        return false;
    setFocus(Qt::TabFocusReason);
    return true;
}

void SpotCursor::focusInEvent(QFocusEvent*) {
    drag_.reset();
    moveTo(index_);
}

void SpotCursor::keyPressEvent(QKeyEvent* event) {
    const QList<Spot> all = spots();
    const int key = event->key();
    const QPoint direction = arrowOf(key);
    if (index_ < 0 || index_ >= all.size())
        return event->ignore();
    if (!direction.isNull() && event->modifiers() & Qt::ShiftModifier) {
        drag(all[index_], direction);
    } else if (!direction.isNull()) {
        drag_.reset();
        moveTo(neighbouringSpot(all, index_, direction));
        showTip();
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space) {
        activate(all[index_]);
    } else if (key == Qt::Key_Escape) {
        leave();
    } else {
        event->ignore();
    }
}

void SpotCursor::activate(const Spot& spot) {
    drag_.reset();
    workspace_.endGesture();
    if (spot.grid) {
        view_.setPin(spot.grid->origin.pin(spot.grid->rows.first, spot.grid->columns.first), {});
        leave(); // The arrows now move the pin.
    } else if (spot.hotspot->type) {
        view_.openEditor(*spot.hotspot);
    } else if (spot.hotspot->click) {
        applyOffered(workspace_, workspace_.slide()->scene, spot.hotspot->click);
    }
}

void SpotCursor::drag(const Spot& spot, QPoint direction) {
    constexpr double stride = 8;
    constexpr int mostStrides = 20;
    if (!spot.hotspot || !spot.hotspot->drag)
        return;
    if (!drag_ || !workspace_.inGesture()) {
        const QPointF grip = gripOf(view_.figure(), spot);
        drag_ = Drag{*spot.hotspot, grip, grip};
        workspace_.endGesture();
    }
    // As far as it takes to change something, since some things move in notches.
    const auto dragOn = [this, direction](Scene& scene) {
        const Scene before = scene;
        QPointF to = drag_->to;
        for (int strides = 0; strides < mostStrides && scene == before; ++strides) {
            to += stride * QPointF(direction);
            drag_->hotspot.drag(scene, drag_->from, to);
        }
        if (scene != before)
            drag_->to = to;
    };
    applyOffered(workspace_, workspace_.slide()->scene, dragOn, keyDragGesture);
}

void SpotCursor::leave() {
    if (auto* figure = window()->findChild<FigureView*>("figure"))
        figure->setFocus();
}

} // namespace attnlab
