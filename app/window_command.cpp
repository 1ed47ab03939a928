#include "app/commands.h"

#include "ui/slides/catalogue.h"
#include "ui/widgets/main_window.h"
#include "ui/widgets/open_file.h"

#include <QApplication>

namespace attnlab {

int openWindow(const Arguments& arguments) {
    Scene scene = defaultScene();
    scene.step = courseStepIds().first();
    Workspace workspace(scene);
    if (arguments.theme == "dark")
        workspace.setTheme(darkTheme());
    MainWindow window(workspace);
    window.show();
    if (!arguments.file.empty())
        openFile(workspace, asText(arguments.file));
    return QApplication::exec();
}

} // namespace attnlab
