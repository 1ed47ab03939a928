#include "ui/window/access/focus.h"

#include <QApplication>
#include <QFocusEvent>
#include <QLayout>
#include <QPainter>
#include <QPointer>
#include <QWidget>

namespace attnlab {
namespace {

class FocusRing : public QWidget {
public:
    explicit FocusRing(QWidget& wearer) : QWidget(&wearer) {
        setObjectName("focusRing");
        setAttribute(Qt::WA_TransparentForMouseEvents);
        setGeometry(wearer.rect());
        show();
    }

protected:
    // Two colours, so that it shows on any fill.
    void paintEvent(QPaintEvent*) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(QApplication::palette().window(), 1));
        painter.drawRoundedRect(QRectF(rect()).adjusted(2.5, 2.5, -2.5, -2.5), 5, 5);
        painter.setPen(QPen(QApplication::palette().text(), 2));
        painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 6, 6);
    }
};

class FocusWatcher : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override {
        const bool wearing = ring_ && ring_->parent() == watched;
        if (event->type() == QEvent::Resize && wearing)
            ring_->setGeometry(ring_->parentWidget()->rect());
        if (event->type() != QEvent::FocusIn && event->type() != QEvent::FocusOut)
            return false;
        const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
        const bool comesBack = reason == Qt::PopupFocusReason || reason == Qt::ActiveWindowFocusReason;
        const bool tabbed = reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason;
        if (event->type() == QEvent::FocusOut && wearing && !comesBack)
            takeOff();
        if (event->type() == QEvent::FocusIn && tabbed && watched->isWidgetType()) {
            takeOff();
            ring_ = new FocusRing(*static_cast<QWidget*>(watched));
        }
        return false;
    }

private:
    // Not deleted at once: the focus also moves while Qt goes through a widget's children.
    void takeOff() {
        if (QWidget* ring = std::exchange(ring_, nullptr)) {
            ring->hide();
            ring->deleteLater();
        }
    }

    QPointer<QWidget> ring_;
};

void appendLaidOut(const QLayout* layout, QWidgetList& widgets) {
    for (int index = 0; layout && index < layout->count(); ++index) {
        QLayoutItem* item = layout->itemAt(index);
        if (item->widget())
            widgets << item->widget();
        appendLaidOut(item->layout(), widgets);
    }
}

void appendTabStops(QWidget& widget, QWidgetList& stops) {
    if (widget.focusPolicy() & Qt::TabFocus && !widget.focusProxy())
        stops << &widget;
    QWidgetList children;
    appendLaidOut(widget.layout(), children);
    for (QWidget* child : widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        if (!children.contains(child))
            children << child;
    for (QWidget* child : children)
        if (child->isVisible() && !child->isWindow())
            appendTabStops(*child, stops);
}

} // namespace

void showKeyboardFocus() {
    static QPointer<FocusWatcher> watcher;
    if (!watcher) {
        watcher = new FocusWatcher(qApp);
        qApp->installEventFilter(watcher);
    }
}

void orderTabsByLayout(QWidget& window) {
    QWidgetList stops;
    appendTabStops(window, stops);
    for (qsizetype index = 1; index < stops.size(); ++index)
        QWidget::setTabOrder(stops[index - 1], stops[index]);
}

} // namespace attnlab
