#include "app/commands.h"

#include "ui/course/catalogue.h"
#include "ui/library/choices.h"
#include "ui/library/languages.h"
#include "ui/window/import/open_file.h"
#include "ui/window/lecture/autosave.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QDir>
#include <QStandardPaths>

namespace attnlab {

int openWindow(const Arguments& arguments) {
    // A file manager starts a program in its own folder, where nobody means to keep their lectures.
    if (arguments.file.empty() && QDir::current() == QDir(QCoreApplication::applicationDirPath()))
        QDir::setCurrent(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
    const Shelf shelf;
    if (arguments.language.empty())
        setLanguage(shelf.language().value_or(language()));
    Scene firstStart = defaultScene();
    firstStart.step = courseStepIds().first();
    Workspace workspace(shelf.scene().value_or(firstStart));
    if (arguments.theme.empty() ? shelf.wasDark() : arguments.theme == "dark")
        workspace.setTheme(darkTheme());
    MainWindow window(workspace);
    window.restoreGeometry(shelf.geometry());
    window.setWelcomeShown(!shelf.language() && arguments.file.empty()); // No start has left a language yet.
    window.show();
    const Autosave autosave(shelf, workspace, window);
    if (!window.isVisible() && !window.presentation())
        return 0; // It was closed while its work was being restored.
    for (const QString& fault : languagePackFaults())
        workspace.warn(fault);
    if (!arguments.file.empty() && !autosave.hasResumed(asText(arguments.file)))
        openFile(workspace, asText(arguments.file));
    return QApplication::exec();
}

} // namespace attnlab
