#include "ui/window/present/sheets.h"

#include "ui/window/access/key_list.h"
#include "ui/window/lecture/slide_list.h"
#include "ui/window/style.h"

#include <QAction>
#include <QGridLayout>
#include <QLabel>

namespace attnlab {
namespace {

QLabel* makeSheetTitle(const QString& text) {
    QLabel* title = makeLabel(text);
    title->setStyleSheet("font-size: 24px; font-weight: bold");
    title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return title;
}

} // namespace

QWidget* makeOverview(Slideshow& slideshow, const std::function<void()>& done) {
    auto* sheet = new QWidget;
    sheet->setObjectName("overviewSheet");
    const Lecture programme = slideshow.programme();
    auto* list = new SlideList(slideshow.workspace().theme(), 208);
    list->setFlow(QListView::LeftToRight);
    list->setWrapping(true);
    list->setResizeMode(QListView::Adjust);
    list->showLecture(programme);
    list->setCurrentRow(slideshow.placeInProgramme().value_or(0));
    const auto choose = [&slideshow, list, done] {
        slideshow.jumpTo(list->currentRow());
        done();
    };
    QObject::connect(list, &QListWidget::itemClicked, sheet, choose);
    QObject::connect(list, &QListWidget::itemActivated, sheet, choose);
    QTimer::singleShot(0, list,
                       [list] { list->scrollToItem(list->currentItem(), QListView::PositionAtCenter); });
    auto* rows = new QVBoxLayout(sheet);
    rows->setContentsMargins(20, 16, 12, 0);
    rows->addWidget(makeSheetTitle(programme.title.isEmpty() ? i18n("Overview") : programme.title));
    rows->addWidget(list);
    sheet->setFocusProxy(list);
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
