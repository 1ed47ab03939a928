#include "ui/window/present/sheets.h"

#include "ui/course/catalogue.h"
#include "ui/window/access/key_list.h"
#include "ui/window/lecture/slide_list.h"
#include "ui/window/places.h"
#include "ui/window/style.h"

#include <QAction>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace attnlab {
namespace {

QLabel* makeSheetTitle(const QString& text) {
    QLabel* title = makeLabel(text);
    title->setStyleSheet("font-size: 24px; font-weight: bold");
    title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return title;
}

/// Thumbnails under a heading. `choose` gets the row of the one that is clicked.
QWidget* makeThumbnailSheet(const Theme& theme, QLayout* heading, const Lecture& slides, int current,
                            const std::function<void(int row)>& choose) {
    auto* sheet = new QWidget;
    auto* list = new SlideList(theme, 208);
    list->setFlow(QListView::LeftToRight);
    list->setWrapping(true);
    list->setResizeMode(QListView::Adjust);
    list->showLecture(slides);
    list->setCurrentRow(current);
    const auto chooseCurrent = [list, choose] { choose(list->currentRow()); };
    QObject::connect(list, &QListWidget::itemClicked, sheet, chooseCurrent);
    QObject::connect(list, &QListWidget::itemActivated, sheet, chooseCurrent);
    QTimer::singleShot(0, list,
                       [list] { list->scrollToItem(list->currentItem(), QListView::PositionAtCenter); });
    auto* rows = new QVBoxLayout(sheet);
    rows->setContentsMargins(20, 16, 12, 0);
    rows->addLayout(heading);
    rows->addWidget(list);
    sheet->setFocusProxy(list);
    return sheet;
}

} // namespace

QWidget* makeOverview(Slideshow& slideshow, const std::function<void()>& done) {
    const Lecture programme = slideshow.programme();
    auto* heading = new QHBoxLayout;
    heading->addWidget(makeSheetTitle(programme.title.isEmpty() ? i18n("Overview") : programme.title));
    QWidget* sheet =
        makeThumbnailSheet(slideshow.workspace().theme(), heading, programme,
                           slideshow.placeInProgramme().value_or(0), [&slideshow, done](int row) {
                               slideshow.jumpTo(row);
                               done();
                           });
    sheet->setObjectName("overviewSheet");
    return sheet;
}

QWidget* makeDetours(Slideshow& slideshow, const std::function<void()>& done) {
    Workspace& workspace = slideshow.workspace();
    auto* heading = new QHBoxLayout;
    heading->addWidget(makeSheetTitle(i18n("Go elsewhere")), 1);
    const auto offer = [&](const QString& name, const QString& text, const std::function<void()>& go) {
        QPushButton* button = makeButton(text);
        button->setObjectName(name);
        heading->addWidget(button);
        QObject::connect(button, &QPushButton::clicked, button, [go, done] {
            go();
            done();
        });
    };
    for (const Place& place : places())
        if (const QString name = Workspace::placeOf(place.firstStep); name != "lessons")
            offer(name, place.title, [&workspace, place] { workspace.goToPlace(place.firstStep); });
    if (const std::optional<SlidePlace>& left = workspace.lectureLeftAt())
        offer("lecture", i18n("Back to slide %1", *left->position + 1),
              [&slideshow] { slideshow.returnToLecture(); });
    const auto current = static_cast<int>(courseStepIds().indexOf(workspace.scene().step));
    QWidget* sheet =
        makeThumbnailSheet(workspace.theme(), heading, lectureFromCourse("all", workspace.scene()),
                           std::max(0, current), [&slideshow, done](int row) {
                               slideshow.jumpInCourse(row);
                               done();
                           });
    sheet->setObjectName("detourSheet");
    return sheet;
}

QWidget* makeKeySheet(const QList<QAction*>& actions) {
    QList<KeyHelp> entries = figureKeys();
    for (const QAction* action : actions)
        entries << (action->shortcuts().isEmpty() ? KeyHelp{"Esc", action->text()} : keyHelpFor(*action));
    auto* sheet = new QWidget;
    sheet->setObjectName("keySheet");
    sheet->setStyleSheet("QLabel { font-size: 17px; }");
    auto* grid = new QGridLayout(sheet);
    grid->setHorizontalSpacing(24);
    grid->setVerticalSpacing(7);
    grid->addWidget(makeSheetTitle(i18n("Keys while presenting")), 1, 1, 1, 4);
    const auto perColumn = static_cast<int>(entries.size() + 1) / 2;
    for (int i = 0; i < entries.size(); ++i) {
        auto* keys = new QLabel(entries[i].keys);
        keys->setStyleSheet("font-weight: bold");
        grid->addWidget(keys, 2 + i % perColumn, 1 + 2 * (i / perColumn), Qt::AlignRight);
        grid->addWidget(new QLabel(entries[i].effect), 2 + i % perColumn, 2 + 2 * (i / perColumn));
    }
    for (const int edge : {0, 5})
        grid->setColumnStretch(edge, 1);
    for (const int edge : {0, 2 + perColumn})
        grid->setRowStretch(edge, 1);
    return sheet;
}

} // namespace attnlab
