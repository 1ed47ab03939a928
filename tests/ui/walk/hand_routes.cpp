// Ways to the pages that chance alone would seldom find, since they take several actions in a row.

#include "tests/ui/walk/hand.h"

#include "tests/ui/walk/pages.h"
#include "ui/library/models.h"

#include <QAction>
#include <QDir>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>

namespace attnlab::test {
namespace {

/// Models for the views that not every model has.
const QMap<QString, QStringList> modelsForPage{
    {"chat", {"chat/model"}},
    {"explore/picture", {"pictures/vit", "pictures/dinov2", "pictures/vit-grey"}},
    {"explore/labels",
     {"classifiers/distilbert", "classifiers/tokens", "classifiers/multi-label", "pictures/vit"}},
    {"explore/words", {"classifiers/distilbert", "classifiers/regression", "families/gpt2"}},
    {"explore/patching", {"families/gpt2", "families/llama", "families/bert"}},
    {"explore/lens", {"families/gpt2", "families/t5", "families/bert"}}};

} // namespace

void Hand::setOut() {
    static const QStringList pages = allPages();
    const QString page = destination_ = pages[journeys_++ % pages.size()];
    const auto press = [this](const char* keys) {
        route_ << [this, keys] {
            front().findChild<QWidget*>("figure")->setFocus();
            pressShortcut("on the way", {keys});
        };
    };
    const auto drop = [this](const QString& path) { route_ << [this, path] { dropFile(path); }; };
    const auto click = [this](const QString& name) {
        route_ << [this, name] { openNamed("on the way", {name}); };
    };
    // In a narrow window the slides cover the sidebar.
    if (ui_.window.isLectureShown())
        press("F4");
    if (page.startsWith("explore/") || page == "chat") {
        press("Ctrl+2");
        click("explore/heatmap");
        if (modelsForPage.contains(page))
            drop(QDir("tests/fixtures").absoluteFilePath(any(modelsForPage[page])));
        else
            route_ << [this] { chooseBundledModel(); };
        // The fixtures read no Chinese.
        route_ <<
            [this, page] { typeSentence(modelsForPage.contains(page) ? "The cat sat." : anyExample()); };
        if (page != "chat")
            click(page);
    } else if (page == "sandbox" || page == "train") {
        press(page == "train" ? "Ctrl+4" : "Ctrl+3");
    } else if (page == "own") {
        press("Ctrl+Shift+N");
    } else if (page == "import") {
        drop(QDir("tests/fixtures/arrays").absoluteFilePath(any<QString>({"layers.npz", "labelled.npz"})));
    } else if (page == "lecture") {
        press("Ctrl+M");
    } else if (page == "Markdown lecture") {
        drop(writeMarkdownLecture());
    } else if (page == "presenting") {
        press("F5");
    } else if (page == "manual") {
        press("Shift+F1");
    } else if (page == "practice" || page == "exportExercises") {
        route_ << [this, page] {
            say_("on the way", page);
            ui_.find<QAction>(page == "practice" ? "practise" : "export exercises")->trigger();
        };
    } else {
        press("Ctrl+1");
        route_ << [this] { typeSentence(anyExample()); };
        route_ << [this, page] { clickInLessonList(page); } << [this, page] { clickInLessonList(page); };
    }
}

void Hand::chooseBundledModel() {
    QMenu* menu = ui_.find<QPushButton>("model")->menu();
    const QString title = BundledModel{ui_.scene().pair}.title();
    say_("model", title);
    emit menu->aboutToShow();
    for (QAction* action : menu->actions())
        if (action->text() == title)
            return action->trigger();
}

/// First its heading, and once that has unfolded, any of its steps.
void Hand::clickInLessonList(const QString& lesson) {
    auto* list = ui_.find<QListWidget>("lessonList");
    QList<QListWidgetItem*> rows;
    for (int row = 0; row < list->count(); ++row)
        if (QListWidgetItem* item = list->item(row);
            !item->isHidden() && item->data(Qt::UserRole).toString().startsWith(lesson + '/'))
            rows << item;
    QListWidgetItem* item = any(rows);
    if (!item || !list->isVisible())
        return;
    say_("step or view", item->data(Qt::UserRole).toString());
    list->scrollToItem(item);
    sendClick(*list->viewport(), list->visualItemRect(item).center());
}

} // namespace attnlab::test
