#include "ui/window/export/export_actions.h"

#include "ui/export/export_slide.h"
#include "ui/library/scene_files.h"
#include "ui/window/export/copy_command.h"
#include "ui/window/export/export_dialog.h"
#include "ui/window/export/save_dialog.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QJsonDocument>
#include <QMenu>
#include <QMimeData>

namespace attnlab {
namespace {

/// Exports are light, whatever the window's theme, and have none of the screen's hints or limits.
Slide forExport(const SlideMaker& make) {
    return make({}, {});
}

void exportAs(QWidget* window, Workspace& workspace, const QString& format) {
    const SlideMaker make = workspace.slideMaker();
    const QString path = askWhereToSave(window, workspace.scene().step, format);
    if (path.isEmpty())
        return;
    workspace.runInBackground([make, path] {
        exportSlide(forExport(make), path);
        return savedMessage(path);
    });
}

void copyFigure(Workspace& workspace) {
    workspace.runInBackground([make = workspace.slideMaker()] {
        const Slide slide = forExport(make);
        QMetaObject::invokeMethod(qApp,
                                  [image = toImage(slide.figure), svg = toSvg(slide.figure, slide.title)] {
                                      auto* data = new QMimeData;
                                      data->setImageData(image);
                                      data->setData("image/svg+xml", svg);
                                      QGuiApplication::clipboard()->setMimeData(data);
                                  });
        return i18n("The figure is on the clipboard.");
    });
}

} // namespace

void addExportActions(QMenu& menu, Workspace& workspace) {
    const auto add = [&](const QString& name, const QString& text, const QKeySequence& keys, auto act) {
        QAction* action = menu.addAction(text, &workspace, [&workspace, act] {
            if (workspace.slide())
                act();
        });
        action->setObjectName(name);
        action->setShortcut(keys);
    };
    add("export dialog", i18n("Export with options…"), QKeySequence("Ctrl+E"), [&menu, &workspace] {
        auto* dialog = new ExportDialog(workspace, menu.parentWidget());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->open();
    });
    for (const QString format : {"png", "svg", "pdf"})
        add("export " + format, i18n("Export as %1…", format.toUpper()), {},
            [&menu, &workspace, format] { exportAs(menu.parentWidget(), workspace, format); });
    menu.addSeparator();
    add("copy figure", i18n("Copy figure"), QKeySequence::Copy, [&workspace] { copyFigure(workspace); });
    add("copy command", i18n("Copy as command"), {},
        [&workspace] { copyAsCommand(workspace, workspace.slideMaker()); });
    add("copy scene", i18n("Copy scene"), QKeySequence("Ctrl+Shift+C"), [&workspace] {
        workspace.attempt([&] {
            QGuiApplication::clipboard()->setText(QJsonDocument(toJson(workspace.slide()->scene)).toJson());
            emit workspace.informed(
                i18n("The scene is on the clipboard. Save it as a file for “attnlab export --scene”."));
        });
    });
}

} // namespace attnlab
