#include "ui/window/menus.h"

#include "ui/window/access/key_list.h"
#include "ui/window/exercises/exercise_actions.h"
#include "ui/window/explore/explore_sidebar.h"
#include "ui/window/export/export_actions.h"
#include "ui/window/import/open_file.h"
#include "ui/window/lecture/lecture_menus.h"
#include "ui/window/main_window.h"
#include "ui/window/places.h"
#include "ui/window/step_keys.h"

#include <QCoreApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>

namespace attnlab {
namespace {

template <class Act>
QAction* addMenuAction(QMenu& menu, const QString& text, const QKeySequence& keys, Act act) {
    QAction* action = menu.addAction(text);
    action->setShortcut(keys);
    QObject::connect(action, &QAction::triggered, action, act);
    return action;
}

void addSwitch(QMenu& menu, const QString& text, const QKeySequence& keys, bool on,
               std::function<void(bool)> set) {
    QAction* action = addMenuAction(menu, text, keys, std::move(set));
    action->setCheckable(true);
    action->setChecked(on);
}

void fillEditMenu(QMenu& menu, MainWindow& window, Workspace& workspace) {
    QAction* undo = addMenuAction(menu, i18n("Undo"), QKeySequence::Undo, [&] { workspace.undo(); });
    QAction* redo =
        addMenuAction(menu, i18n("Redo"), QKeySequence("Ctrl+Shift+Z"), [&] { workspace.redo(); });
    const auto follow = [undo, redo, &workspace] {
        undo->setEnabled(workspace.canUndo());
        redo->setEnabled(workspace.canRedo());
    };
    QObject::connect(&workspace, &Workspace::sceneChanged, &menu, follow);
    follow();
    addMenuAction(menu, i18n("Reset"), QKeySequence("Ctrl+R"), [&] { workspace.reset(); });
    menu.addSeparator();
    addMenuAction(menu, i18n("Type a sentence"), QKeySequence("Ctrl+L"), [&] { window.focusSentence(); });
}

void fillGoMenu(QMenu& menu, Workspace& workspace) {
    addMenuAction(menu, i18n("Next"), Qt::Key_PageDown, [&] { workspace.next(); });
    addMenuAction(menu, i18n("Back"), Qt::Key_PageUp, [&] { workspace.back(); });
    addMenuAction(menu, i18n("Skip to the next step"), QKeySequence("Ctrl+PgDown"),
                  [&] { workspace.skip(1); });
    addMenuAction(menu, i18n("Skip to the previous step"), QKeySequence("Ctrl+PgUp"),
                  [&] { workspace.skip(-1); });
    addMenuAction(menu, i18n("Play"), QKeySequence("Ctrl+Return"),
                  [&] { workspace.setPlaying(!workspace.isPlaying()); });
    static constexpr const char* skipsDeeperKey = "course/skipsDeeper";
    workspace.setSkipsDeeper(QSettings().value(skipsDeeperKey).toBool());
    addSwitch(menu, i18n("Skip the deeper steps"), {}, workspace.skipsDeeper(), [&](bool skips) {
        workspace.setSkipsDeeper(skips);
        QSettings().setValue(skipsDeeperKey, skips);
    });
    menu.addSeparator();
    int number = 0;
    for (const Place& place : places())
        addMenuAction(menu, place.title, QKeySequence("Ctrl+" + asText(++number)),
                      [&workspace, place] { workspace.goToPlace(place.firstStep); });
}

void fillViewMenu(QMenu& menu, MainWindow& window, Workspace& workspace) {
    addMenuAction(menu, i18n("Explanation"), Qt::Key_F2, [&] { window.toggleNotes(); });
    addMenuAction(menu, i18n("Zoom into the heatmap"), {}, [&] {
        zoomFigure(workspace, 2);
    })->setShortcuts({QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")});
    addMenuAction(menu, i18n("Zoom out of the heatmap"), QKeySequence("Ctrl+-"),
                  [&] { zoomFigure(workspace, -2); });
    addSwitch(menu, i18n("Dark theme"), QKeySequence("Ctrl+D"), workspace.theme().dark,
              [&](bool dark) { workspace.setTheme(dark ? darkTheme() : lightTheme()); });
    addSwitch(menu, "中文", QKeySequence("Ctrl+Shift+L"), language() == Language::Chinese, [&](bool chinese) {
        workspace.switchLanguage(chinese ? Language::Chinese : Language::English);
    });
}

void showAbout(MainWindow& window) {
    QMessageBox::about(
        &window, i18n("About Attention Lab"),
        i18n("Attention Lab %1\n\nThe bundled models were trained on sentences written by the contributors "
             "of the Tatoeba Project (CC BY 2.0 France). Charts are drawn by QCustomPlot (GPL-3.0-or-later).",
             QCoreApplication::applicationVersion()));
}

} // namespace

Menus makeMenus(MainWindow& window, Workspace& workspace) {
    auto* bar = new QMenuBar(&window);
    QMenu* file = bar->addMenu(i18n("&File"));
    addOpenActions(*file, workspace);
    addLectureFileActions(*file, window, workspace);
    QMenu* exports = file->addMenu(i18n("Export"));
    addExportActions(*exports, workspace);
    addDeckAction(*exports, window, workspace);
    file->addSeparator();
    addMenuAction(*file, i18n("Quit"), QKeySequence("Ctrl+Q"), [&] { window.close(); });
    fillEditMenu(*bar->addMenu(i18n("&Edit")), window, workspace);
    fillGoMenu(*bar->addMenu(i18n("&Go")), workspace);
    fillLectureMenu(*bar->addMenu(i18n("&Lecture")), window, workspace);
    fillExercisesMenu(*bar->addMenu(i18n("Exer&cises")), window, workspace);
    fillViewMenu(*bar->addMenu(i18n("&View")), window, workspace);
    addExploreMenus(*bar, workspace);
    QMenu* help = bar->addMenu(i18n("&Help"));
    addMenuAction(*help, i18n("Manual"), QKeySequence("Shift+F1"), [&] { window.openManual(); });
    addMenuAction(*help, i18n("Open the 20-minute example"), {},
                  [&] { window.lectureDocument().openExample(); });
    addMenuAction(*help, i18n("Keyboard shortcuts"), Qt::Key_F1, [bar] { showKeyList(*bar); });
    addMenuAction(*help, i18n("About Attention Lab"), {}, [&] { showAbout(window); });
    return {bar, exports};
}

} // namespace attnlab
