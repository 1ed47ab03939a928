#include "ui/window/lecture/lecture_menus.h"

#include "ui/course/own_words.h"
#include "ui/course/scene_link.h"
#include "ui/window/export/deck_dialog.h"
#include "ui/window/import/open_file.h"
#include "ui/window/lecture/lecture_panel.h"
#include "ui/window/lecture/recent_files.h"
#include "ui/window/main_window.h"
#include "ui/window/style.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QHBoxLayout>
#include <QMenu>
#include <QPushButton>

namespace attnlab {
namespace {

void addLectureAction(QMenu& menu, const QString& text, const char* keys, const std::function<void()>& act) {
    menu.addAction(text, &menu, act)->setShortcut(QKeySequence(keys));
}

/// In a narrow window the slides would take the place of the sidebar that is being picked from.
void addSlideIn(MainWindow& window) {
    window.setLectureShown(window.isLectureShown() || !window.isNarrow());
    window.lecturePanel().addSlide();
}

/// Shown first, so that the change is seen.
LecturePanel& shownPanel(MainWindow& window) {
    window.setLectureShown(true);
    return window.lecturePanel();
}

void copyAsMarkdown(Workspace& workspace) {
    const std::optional<int> position = workspace.position();
    workspace.attempt([&] {
        QGuiApplication::clipboard()->setText(
            asMarkdown(workspace.scene(), !position || !hidesCaption(workspace.lecture().slides[*position])));
        workspace.inform(i18n("The Markdown is on the clipboard. Paste it into your lecture’s file."));
    });
}

} // namespace

void fillSlideMenu(QMenu& menu, LecturePanel& panel, Workspace& workspace) {
    const int row = panel.selection();
    menu.addAction(i18n("Duplicate the slide"), &panel, &LecturePanel::duplicateSlide)->setEnabled(row >= 0);
    menu.addAction(i18n("Add a slide of your own"), &panel, &LecturePanel::addOwnSlide);
    menu.addAction(i18n("Copy as Markdown"), &panel, [&workspace] { copyAsMarkdown(workspace); });
    menu.addSeparator();
    menu.addAction(i18n("Move the slide up"), &panel, [&panel] { panel.moveSlideBy(-1); })
        ->setEnabled(row > 0);
    menu.addAction(i18n("Move the slide down"), &panel, [&panel] { panel.moveSlideBy(1); })
        ->setEnabled(row >= 0 && row + 1 < workspace.lecture().size());
    menu.addSeparator();
    menu.addAction(i18n("Delete the slide"), &panel, &LecturePanel::deleteSlide)->setEnabled(row >= 0);
}

void fillLectureMenu(QMenu& menu, MainWindow& window, Workspace& workspace) {
    LectureDocument& document = window.lectureDocument();
    addLectureAction(menu, i18n("Present"), "F5", [&] { window.present(); });
    addLectureAction(menu, i18n("Present the lecture from its start"), "Shift+F5",
                     [&] { window.presentLecture(); });
    addLectureAction(menu, i18n("Show or hide the slides"), "F4",
                     [&] { window.setLectureShown(!window.isLectureShown()); });
    menu.addSeparator();
    addLectureAction(menu, i18n("Add what is shown as a slide"), "Ctrl+M", [&] { addSlideIn(window); });
    addLectureAction(menu, i18n("Add a slide of your own"), "Ctrl+Shift+N",
                     [&] { shownPanel(window).addOwnSlide(); });
    addLectureAction(menu, i18n("Duplicate the slide"), "", [&] { shownPanel(window).duplicateSlide(); });
    addLectureAction(menu, i18n("Update the slide to what is shown"), "Ctrl+Shift+M",
                     [&] { shownPanel(window).replaceSlide(); });
    addLectureAction(menu, i18n("Move the slide up"), "Alt+Shift+Up",
                     [&] { shownPanel(window).moveSlideBy(-1); });
    addLectureAction(menu, i18n("Move the slide down"), "Alt+Shift+Down",
                     [&] { shownPanel(window).moveSlideBy(1); });
    addLectureAction(menu, i18n("Delete the slide"), "", [&] { shownPanel(window).deleteSlide(); });
    menu.addSeparator();
    addLectureAction(menu, i18n("New empty lecture"), "Ctrl+N", [&] { document.start({}); });
    addLectureAction(menu, i18n("New lecture from the course"), "",
                     [&] { document.start(lectureFromCourse("all", workspace.scene())); });
    addLectureAction(menu, i18n("Open the 20-minute example"), "", [&] { document.openExample(); });
}

void addLectureFileActions(QMenu& menu, MainWindow& window, Workspace& workspace) {
    QMenu* recent = menu.addMenu(i18n("Open recent"));
    recent->setObjectName("recent");
    QObject::connect(recent, &QMenu::aboutToShow, recent, [recent, &workspace] {
        recent->clear();
        for (const QString& path : recentFiles())
            recent->addAction(QDir::toNativeSeparators(path).replace('&', "&&"), recent,
                              [&workspace, path] { openFile(workspace, path); });
        recent->addSeparator();
        recent->addAction(i18n("Clear the list"), recent, forgetRecentFiles)
            ->setEnabled(!recentFiles().isEmpty());
    });
    addLectureAction(menu, i18n("Save the lecture"), "Ctrl+S", [&] { window.lectureDocument().save(); });
    addLectureAction(menu, i18n("Save the lecture as…"), "Ctrl+Shift+S",
                     [&] { window.lectureDocument().saveAs(); });
    menu.addSeparator();
}

void addDeckAction(QMenu& menu, MainWindow& window, Workspace& workspace) {
    addLectureAction(menu, i18n("Copy as Markdown"), "Ctrl+Shift+K", [&] { copyAsMarkdown(workspace); });
    menu.addSeparator();
    addLectureAction(menu, i18n("Export a deck or an animation…"), "Ctrl+Shift+D", [&] {
        if (workspace.keepDraft())
            workspace.attempt([&] { askToExportDeck(window, workspace); });
    });
}

QWidget* makeLectureButtons(MainWindow& window, Workspace& workspace) {
    auto* buttons = new QWidget;
    QPushButton* add = makeButton("+ " + i18n("Add slide"));
    add->setObjectName("addSlide");
    add->setToolTip(i18n("Add what is shown as a slide"));
    QPushButton* show = makeButton({});
    show->setObjectName("showLecture");
    show->setToolTip(i18n("Show or hide the slides"));
    buttons->setStyleSheet("QPushButton { padding: 6px 4px; }");
    auto* row = new QHBoxLayout(buttons);
    row->setContentsMargins(0, 0, 0, 4);
    row->addWidget(add);
    row->addWidget(show);
    const auto count = [show, &workspace] {
        const int slides = workspace.lecture().size();
        show->setText(slides == 0 ? i18n("Lecture") : i18n("Lecture") + " · " + asText(slides));
    };
    count();
    QObject::connect(&workspace, &Workspace::lectureChanged, show, count);
    QObject::connect(add, &QPushButton::clicked, add, [&window] { addSlideIn(window); });
    QObject::connect(show, &QPushButton::clicked, show,
                     [&window] { window.setLectureShown(!window.isLectureShown()); });
    return buttons;
}

} // namespace attnlab
