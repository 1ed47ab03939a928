#include "tests/ui/walk/pages.h"

#include "tests/ui/support/window.h"
#include "ui/course/course.h"
#include "ui/course/markdown_lecture.h"
#include "ui/explore/controls.h"
#include "ui/explore/views.h"

#include <QApplication>

namespace attnlab::test {
namespace {

/// By their object names.
const QStringList walkedDialogs{"practice", "exportExercises", "manual"};

bool drawsNumbers(const Slide& slide) {
    return slide.numbers || !slide.figure.grids.empty() || !slide.figure.hotspots.empty();
}

} // namespace

QStringList allPages() {
    QStringList pages{"sandbox",          "train",     "own", "chat", "import", "lecture",
                      "Markdown lecture", "presenting"};
    for (const Chapter& lesson : course())
        pages << lesson.name;
    for (const Step& view : exploreViews().steps)
        pages << exploreViews().idOf(view);
    return pages + walkedDialogs;
}

QStringList pagesShownIn(Window& ui) {
    const QWidget* modal = QApplication::activeModalWidget();
    if (const QWidget* front = modal ? modal : QApplication::activeWindow();
        front && walkedDialogs.contains(front->objectName()))
        return {front->objectName()};
    const Slide& slide = ui.slide();
    const Scene& scene = slide.scene;
    const bool exploring = scene.chapter() == "explore";
    if (modal || scene.step != ui.scene().step || slide.title == i18n("This can’t be shown") ||
        (exploring && !drawsNumbers(slide)))
        return {};
    QStringList pages{exploring ? scene.step : scene.chapter()};
    if (exploring && explore::controls::chat.in(scene).value_or(false))
        pages << "chat";
    if (exploring && scene.import())
        pages << "import";
    if (ui.workspace.position())
        pages << (isMarkdownLecture(ui.window.lectureDocument().path()) ? "Markdown lecture" : "lecture");
    if (ui.window.presentation())
        pages << "presenting";
    return pages;
}

} // namespace attnlab::test
