#include "ui/window/export/copy_command.h"

#include "ui/export/command/export_command.h"
#include "ui/export/command/shell.h"

#include <QClipboard>
#include <QGuiApplication>

namespace attnlab {

void copyAsCommand(Workspace& workspace, const SlideMaker& make, const PageSetup& setup,
                   const PictureOptions& picture, const QString& format) {
    workspace.runInBackground([=] {
        const ExportCommand command = exportCommandFor(make(setup, {}), setup, picture, format);
        QMetaObject::invokeMethod(
            qApp, [line = shellLine(command.words)] { QGuiApplication::clipboard()->setText(line); });
        const QString done = nativeShell == Shell::PowerShell
                                 ? i18n("The command is on the clipboard, for PowerShell 7.3 or later.")
                                 : i18n("The command is on the clipboard.");
        return (QStringList{done} + command.remarks).join(' ');
    });
}

} // namespace attnlab
