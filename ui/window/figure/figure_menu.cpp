#include "ui/window/figure/figure_menu.h"

#include "ui/window/figure/figure_edits.h"

#include <QMenu>

namespace attnlab {

void fillSlideMenu(QMenu& menu, const QList<MenuItem>& items, Workspace& workspace) {
    qDeleteAll(menu.findChildren<QMenu*>());
    menu.clear();
    QMenu* submenu = nullptr;
    for (const MenuItem& item : items) {
        if (!item.submenu.isEmpty() && (submenu == nullptr || submenu->title() != item.submenu))
            submenu = menu.addMenu(item.submenu);
        QAction* action =
            (item.submenu.isEmpty() ? &menu : submenu)->addAction(QString(item.label).replace('&', "&&"));
        action->setSeparator(item.label.isEmpty());
        action->setCheckable(item.checked.has_value());
        action->setChecked(item.checked.value_or(false));
        QObject::connect(action, &QAction::triggered, &workspace,
                         [&workspace, shown = workspace.slide()->scene, choose = item.choose] {
                             applyOffered(workspace, shown, choose);
                         });
    }
}

void popUpFigureMenu(QWidget& view, Workspace& workspace, const Slide& slide, QPointF point,
                     QPoint onScreen) {
    const QList<MenuItem> here = slide.figure.menuAt(point);
    if (here.isEmpty() && slide.displayMenu.isEmpty())
        return;
    auto* menu = new QMenu(&view);
    menu->setObjectName("figure menu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    fillSlideMenu(*menu, here + QList<MenuItem>(here.isEmpty() ? 0 : 1) + slide.displayMenu, workspace);
    menu->popup(onScreen);
}

} // namespace attnlab
