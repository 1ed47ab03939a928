#include "ui/window/working_note.h"

#include <QLabel>

namespace attnlab {

void addWorkingNote(QWidget& view, Workspace& workspace) {
    constexpr int patienceMilliseconds = 500;
    auto* note = new QLabel(&view);
    note->setObjectName("working");
    note->setAttribute(Qt::WA_TransparentForMouseEvents);
    note->hide();
    auto* patience = new QTimer(note);
    patience->setSingleShot(true);
    patience->setInterval(patienceMilliseconds);
    QObject::connect(patience, &QTimer::timeout, note, [note, &view, &workspace] {
        note->setText(i18n("Working…"));
        note->adjustSize();
        note->move(view.width() - note->width() - 16, 12);
        note->setVisible(workspace.isBusy() && !workspace.progress());
    });
    QObject::connect(&workspace, &Workspace::sceneChanged, patience, qOverload<>(&QTimer::start));
    QObject::connect(&workspace, &Workspace::slideChanged, note, [note, patience] {
        note->hide();
        patience->start();
    });
    patience->start();
}

} // namespace attnlab
