#include "ui/window/export/copy_command.h"

#include "ui/export/command/export_command.h"
#include "ui/export/command/shell.h"

#include <QClipboard>
#include <QGuiApplication>

namespace attnlab {

void copyAsCommand(Workspace& workspace, const SlideMaker& make, const PageSetup& setup,
                   const PictureOptions& picture, const QString& format) {
    workspace.runInBackground([=, &workspace] {
        const ExportCommand command = exportCommandFor(make(setup, {}), setup, picture, format);
        QMetaObject::invokeMethod(
            qApp, [line = shellLine(command.words)] { QGuiApplication::clipboard()->setText(line); });
        QString done = nativeShell == Shell::PowerShell
                           ? i18n("The command is on the clipboard, for PowerShell 7.3 or later.")
                           : i18n("The command is on the clipboard.");
        if (command.remarks.isEmpty())
            return done;
        // A warning stays up until it is read.
        QMetaObject::invokeMethod(&workspace, [&workspace, text = done + ' ' + command.remarks.join(' ')] {
            workspace.warn(text);
        });
        return QString();
    });
}

} // namespace attnlab
