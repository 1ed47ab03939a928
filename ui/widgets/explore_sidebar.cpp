#include "ui/widgets/explore_sidebar.h"

#include "ui/explore/views.h"
#include "ui/widgets/figure_view.h"
#include "ui/widgets/style.h"

#include <QGridLayout>
#include <QPushButton>
#include <QScrollArea>

namespace attnlab {

QWidget* makeExploreSidebar(Workspace& workspace) {
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, 0, 0);
    auto* navigator = new FigureView(workspace, &Slide::navigator);
    navigator->setObjectName("navigator");
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    navigator->setSizePolicy(policy);

    auto* views = new QGridLayout;
    for (const Step& view : exploreViews().steps) {
        const QString id = exploreViews().idOf(view);
        QPushButton* button = makeButton(i18n(view.label));
        button->setObjectName(id);
        button->setCheckable(true);
        const auto follow = [button, id, &workspace] { button->setChecked(workspace.scene().step == id); };
        QObject::connect(button, &QPushButton::clicked, button, [id, follow, &workspace] {
            workspace.apply([&](Scene& scene) { scene.setStep(id); });
            follow();
        });
        QObject::connect(&workspace, &Workspace::sceneChanged, button, follow);
        follow();
        views->addWidget(button, views->count() / 2, views->count() % 2);
    }
    column->addWidget(navigator);
    column->addSpacing(16);
    column->addLayout(views);
    column->addStretch(1);

    auto* scroller = new QScrollArea;
    scroller->setWidget(content);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setFixedWidth(296);
    return scroller;
}

} // namespace attnlab
