#include "ui/window/ranking/texts_button.h"

#include "core/formats/arrays/question.h"
#include "ui/explore/ranking/controls.h"
#include "ui/explore/ranking/texts.h"
#include "ui/window/import/reading_dialog.h"
#include "ui/window/style.h"

#include <QFileDialog>
#include <QPushButton>

namespace attnlab {
namespace {

/// The file is small enough to read here and now.
void readRankedTexts(QWidget* window, Workspace& workspace, const QString& path, const TextOptions& options) {
    workspace.attempt([&] {
        try {
            workspace.apply(explore::rankOverFile(path, options.encoding));
        } catch (const ReadingQuestion&) {
            auto* dialog =
                new ReadingDialog(path, ReadingDialog::Content::Texts, options, workspace.theme(), window);
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            QObject::connect(dialog, &QDialog::accepted, &workspace, [window, &workspace, path, dialog] {
                readRankedTexts(window, workspace, path, dialog->options());
            });
            dialog->open();
        }
    });
}

} // namespace

QWidget* makeRankedTextsButton(Workspace& workspace) {
    QPushButton* button = makeButton(i18n("Average over a file…"));
    button->setObjectName("rankedTexts");
    button->setToolTip(i18n("A text file with a sentence on each line"));
    QObject::connect(button, &QPushButton::clicked, button, [button, &workspace] {
        if (const QString path = QFileDialog::getOpenFileName(button->window(), i18n("Open"));
            !path.isEmpty())
            readRankedTexts(button->window(), workspace, path, {});
    });
    const auto follow = [button, &workspace] {
        const SlidePtr slide = workspace.slide();
        button->setHidden(!slide || !slide->resettable.contains(explore::controls::rankedTexts.name));
    };
    QObject::connect(&workspace, &Workspace::slideChanged, button, follow);
    // Shown before it has a parent, it would be a window of its own.
    button->hide();
    QMetaObject::invokeMethod(button, follow, Qt::QueuedConnection);
    return button;
}

} // namespace attnlab
