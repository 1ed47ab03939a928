#include "ui/window/export/save_dialog.h"

#include "ui/words/i18n.h"

#include <QFileDialog>
#include <QMessageBox>

namespace attnlab {
namespace {

bool agreesToReplace(QWidget* parent, const QString& path) {
    QMessageBox question(QMessageBox::Warning, i18n("Save as"),
                         i18n("%1 already exists. Replace it?", QFileInfo(path).fileName()),
                         QMessageBox::Yes | QMessageBox::No, parent);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::No);
    return question.exec() == QMessageBox::Yes;
}

} // namespace

QString askWhereToSave(QWidget* parent, const QString& suggestedName, const QString& suffix) {
    static QString folder;
    QFileDialog dialog(parent, i18n("Save as"), folder, suffix.toUpper() + " (*." + suffix + ')');
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    dialog.selectFile(QString(suggestedName).replace('/', '-') + '.' + suffix);
    while (dialog.exec() == QDialog::Accepted) {
        const QString chosen = dialog.selectedFiles().first();
        folder = QFileInfo(chosen).path();
        // Qt adds the ending only to a name with no dot in it, and asks only about the name that it made.
        QString path = chosen.endsWith('.' + suffix, Qt::CaseInsensitive) ? chosen : chosen + '.' + suffix;
        if (path == chosen || !QFileInfo::exists(path) || agreesToReplace(parent, path))
            return path;
    }
    return {};
}

QString savedMessage(const QString& path) {
    return i18n("Saved %1", QDir::toNativeSeparators(path));
}

} // namespace attnlab
