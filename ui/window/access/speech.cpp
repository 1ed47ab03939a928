#include "ui/window/access/speech.h"

#include <QAccessibleWidget>
#include <QWidget>

namespace attnlab {
namespace {

constexpr const char* roleProperty = "accessibleRole";
constexpr const char* workspaceProperty = "spokenWorkspace";

class SpokenWidget : public QAccessibleWidget {
public:
    using QAccessibleWidget::QAccessibleWidget;

    QString text(QAccessible::Text which) const override {
        const auto* workspace = object()->property(workspaceProperty).value<Workspace*>();
        const SlidePtr slide = workspace ? workspace->slide() : nullptr;
        if (slide && which == QAccessible::Name)
            return slide->title;
        if (slide && which == QAccessible::Description)
            return (slide->figure.inspected + slide->inspector.inspected + '\n' + slide->caption).trimmed();
        return QAccessibleWidget::text(which);
    }
};

QAccessibleInterface* makeSpokenWidget(const QString&, QObject* object) {
    const QVariant role = object->property(roleProperty);
    if (!role.isValid())
        return nullptr;
    return new SpokenWidget(static_cast<QWidget*>(object), static_cast<QAccessible::Role>(role.toInt()));
}

} // namespace

void setAccessibleRole(QWidget& widget, QAccessible::Role role) {
    QAccessible::installFactory(makeSpokenWidget); // It is kept only once.
    widget.setProperty(roleProperty, static_cast<int>(role));
}

void tellScreenReader(QWidget& widget, QAccessible::Event event) {
    QAccessibleEvent news(&widget, event);
    QAccessible::updateAccessibility(&news);
}

void speakForFigure(QWidget& view, Workspace& workspace) {
    view.setProperty(workspaceProperty, QVariant::fromValue(&workspace));
    const auto tell = [&view, &workspace, title = QString()]() mutable {
        if (std::exchange(title, workspace.slide()->title) != workspace.slide()->title)
            tellScreenReader(view, QAccessible::NameChanged);
        tellScreenReader(view, QAccessible::DescriptionChanged);
    };
    QObject::connect(&workspace, &Workspace::slideChanged, &view, tell);
}

} // namespace attnlab
