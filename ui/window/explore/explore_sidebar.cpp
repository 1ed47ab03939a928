#include "ui/window/explore/explore_sidebar.h"

#include "ui/explore/patching/examples.h"
#include "ui/explore/views.h"
#include "ui/window/figure/figure_menu.h"
#include "ui/window/figure/figure_view.h"
#include "ui/window/layouts.h"
#include "ui/window/style.h"

#include <QGridLayout>
#include <QMenuBar>
#include <QPushButton>
#include <QScrollArea>

namespace attnlab {
namespace {

constexpr int viewsPerLine = 3;

using SlideMenu = QList<MenuItem> Slide::*;

/// Keeps `menu` to what the current slide offers. `showAvailable` is told whether that is anything.
void followSlideMenu(QMenu& menu, SlideMenu which, Workspace& workspace,
                     const std::function<void(bool)>& showAvailable) {
    const auto items = [&workspace, which] {
        return workspace.slide() ? (*workspace.slide()).*which : QList<MenuItem>();
    };
    const auto follow = [items, showAvailable] { showAvailable(!items().isEmpty()); };
    QObject::connect(&menu, &QMenu::aboutToShow, &menu,
                     [&menu, items, &workspace] { fillSlideMenu(menu, items(), workspace); });
    QObject::connect(&workspace, &Workspace::slideChanged, &menu, follow);
    follow();
}

QWidget* makeSlideMenuButton(const QString& title, const char* name, SlideMenu which, Workspace& workspace) {
    QPushButton* button = makeMenuButton(title);
    button->setObjectName(name);
    followSlideMenu(*button->menu(), which, workspace, [button](bool any) { button->setEnabled(any); });
    return button;
}

QLayout* makeViewButtons(Workspace& workspace) {
    auto* views = new QGridLayout;
    views->setSpacing(2);
    for (const Step& view : exploreViews().steps) {
        const QString id = exploreViews().idOf(view);
        QPushButton* button = makeButton(i18n(view.label), "view");
        button->setObjectName(id);
        button->setToolTip(i18n(view.title));
        button->setCheckable(true);
        const auto follow = [button, id, &workspace] { button->setChecked(workspace.scene().step == id); };
        QObject::connect(button, &QPushButton::clicked, button, [id, follow, &workspace] {
            workspace.apply([&](Scene& scene) {
                scene.setStep(id);
                explore::preferPatchingExample(scene, workspace.slide());
            });
            follow();
        });
        QObject::connect(&workspace, &Workspace::sceneChanged, button, follow);
        follow();
        views->addWidget(button, views->count() / viewsPerLine, views->count() % viewsPerLine);
    }
    return views;
}

QWidget* makeNavigator(Workspace& workspace) {
    auto* navigator = new FigureView(workspace, &Slide::navigator);
    navigator->setObjectName("navigator");
    navigator->setAccessibleName(i18n("Layers and heads"));
    keepProportions(*navigator);
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(navigator);
    column->addStretch(1);

    auto* scroller = new QScrollArea;
    scroller->setWidget(content);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return scroller;
}

} // namespace

QWidget* makeExploreSidebar(Workspace& workspace) {
    auto* menus = new QHBoxLayout;
    menus->setSpacing(6);
    menus->addWidget(makeSlideMenuButton(i18n("What if"), "what if", &Slide::whatIfMenu, workspace));
    menus->addWidget(makeSlideMenuButton(i18n("Display"), "display", &Slide::displayMenu, workspace));

    auto* sidebar = new QWidget;
    sidebar->setFixedWidth(296);
    auto* column = new QVBoxLayout(sidebar);
    column->setContentsMargins(0, 0, 0, 4);
    column->setSpacing(14);
    column->addLayout(makeViewButtons(workspace));
    column->addWidget(makeNavigator(workspace), 1);
    column->addLayout(menus);
    return sidebar;
}

void addExploreMenus(QMenuBar& bar, Workspace& workspace) {
    const auto add = [&](const QString& title, SlideMenu which) {
        QMenu* menu = bar.addMenu(title);
        followSlideMenu(*menu, which, workspace, [menu](bool any) { menu->menuAction()->setVisible(any); });
    };
    add(i18n("What if"), &Slide::whatIfMenu);
    add(i18n("Display"), &Slide::displayMenu);
}

} // namespace attnlab
