#include "ui/widgets/save_dialog.h"

#include "ui/scene/i18n.h"

#include <QFileDialog>

namespace attnlab {

QString askWhereToSave(QWidget* parent, const QString& suggestedName, const QString& suffix) {
    static QString folder;
    QFileDialog dialog(parent, i18n("Save as"), folder, suffix.toUpper() + " (*." + suffix + ')');
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(QString(suggestedName).replace('/', '-') + '.' + suffix);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    QString path = dialog.selectedFiles().first();
    folder = QFileInfo(path).path();
    return path;
}

QString savedMessage(const QString& path) {
    return i18n("Saved %1", QDir::toNativeSeparators(path));
}

} // namespace attnlab
