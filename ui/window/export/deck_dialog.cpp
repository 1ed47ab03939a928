#include "ui/window/export/deck_dialog.h"

#include "ui/course/travel_needs.h"
#include "ui/export/decks/deck.h"
#include "ui/window/export/save_dialog.h"
#include "ui/window/lecture/lecture_document.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QProgressDialog>

namespace attnlab {
namespace {

struct DeckProgress {
    std::atomic<int> done = 0;
    std::atomic<bool> cancelled = false;
};

/// From its start, with the lecturer's own words if it is a slide of the lecture.
LectureSlide slideOnScreen(const Workspace& workspace) {
    Scene fromTheStart = workspace.scene();
    fromTheStart.controls[enteredByNext] = true;
    if (!workspace.position())
        return LectureSlide(fromTheStart);
    LectureSlide slide = workspace.lecture().slides[*workspace.position()];
    if (!travel::showsSavedFigure(slide))
        slide.setScene(fromTheStart);
    return slide;
}

/// What a deck can be made of, the likeliest first.
QList<std::pair<QString, Lecture>> deckSubjects(const Workspace& workspace) {
    const Scene& scene = workspace.scene();
    QList<std::pair<QString, Lecture>> subjects;
    if (workspace.lecture().size() > 0)
        subjects.append({i18n("Your lecture"), workspace.lecture()});
    if (Workspace::placeOf(scene.step) == "lessons")
        subjects.append({i18n("This lesson"), lectureFromCourse(scene.chapter(), scene)});
    subjects.append({i18n("The whole course"), lectureFromCourse("all", scene)});
    subjects.append({i18n("This figure alone"), {.slides = {slideOnScreen(workspace)}}});
    return subjects;
}

/// A file with that ending, or a folder if it is empty. Empty if the user gives up.
QString askForDeckPath(QWidget& window, const QString& name, const QString& ending) {
    if (ending.isEmpty())
        return QFileDialog::getExistingDirectory(&window, i18n("Choose a folder for the images"));
    return askWhereToSave(&window, name, ending);
}

} // namespace

void askToExportDeck(QWidget& window, Workspace& workspace) {
    const auto subjects = deckSubjects(workspace);
    QDialog dialog(&window);
    dialog.setWindowTitle(i18n("Export a deck"));
    auto* subject = new QComboBox;
    for (const auto& [label, lecture] : subjects)
        subject->addItem(i18n("%1 (slides: %2)", label, lecture.size()));
    auto* format = new QComboBox;
    format->addItem(i18n("PDF, with bookmarks"), "pdf");
    format->addItem(i18n("PowerPoint, with speaker notes"), "pptx");
    format->addItem(i18n("Interactive web page, in one HTML file"), "html");
    format->addItem(i18n("Numbered PNG images"), "");
    format->addItem(i18n("Looping GIF, with the transitions"), "gif");
    auto* notes = new QCheckBox(i18n("With the notes under each slide"));
    notes->setObjectName("withNotes");
    QObject::connect(format, &QComboBox::currentIndexChanged, notes,
                     [format, notes] { notes->setEnabled(format->currentData() == "pdf"); });
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* form = new QFormLayout(&dialog);
    form->setContentsMargins(20, 20, 20, 16);
    form->setSpacing(12);
    form->addRow(i18n("Slides"), subject);
    form->addRow(i18n("Format"), format);
    form->addRow(QString(), notes);
    form->addRow(buttons);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const Lecture& lecture = subjects[subject->currentIndex()].second;
    const QString path = askForDeckPath(window, fileNameFor(lecture.title), format->currentData().toString());
    if (!path.isEmpty())
        exportDeckWithProgress(window, workspace, lecture, path, notes->isEnabled() && notes->isChecked());
}

void exportDeckWithProgress(QWidget& window, Workspace& workspace, const Lecture& lecture,
                            const QString& path, bool withNotes) {
    const auto progress = std::make_shared<DeckProgress>();
    // One beyond the slides, for writing the file.
    auto* dialog =
        new QProgressDialog(i18n("Drawing the slides…"), i18n("Cancel"), 0, lecture.size() + 1, &window);
    dialog->setWindowTitle(i18n("Export a deck"));
    dialog->setWindowModality(Qt::WindowModal);
    dialog->setMinimumWidth(380);
    const auto cancel = [progress] { progress->cancelled = true; };
    QObject::connect(dialog, &QProgressDialog::canceled, dialog, cancel);
    QObject::connect(dialog, &QObject::destroyed, &workspace, cancel);
    auto* poll = new QTimer(dialog);
    // Only the job keeps this alive, so it expires however the job ends.
    const auto running = std::make_shared<bool>();
    QObject::connect(poll, &QTimer::timeout, dialog, [dialog, progress, job = std::weak_ptr(running)] {
        if (job.expired())
            dialog->deleteLater();
        else if (!progress->cancelled)
            dialog->setValue(progress->done);
    });
    poll->start(50);
    dialog->show();
    workspace.runInBackground([lecture, path, withNotes, progress, running] {
        QStringList remarks;
        try {
            exportDeck(lecture, path,
                       {.progress = [&](int done, int) { progress->done = done; },
                        .stop = [&] { return progress->cancelled.load(); },
                        .tell = [&](const QString& remark) { remarks << remark; },
                        .notes = withNotes});
        } catch (const Cancelled&) {
            return i18n("The export was cancelled, and nothing was written.");
        }
        // The banner has room for a few, and the slides show their own notices.
        return (QStringList(savedMessage(path)) + remarks.last(std::min<qsizetype>(remarks.size(), 3)))
            .join('\n');
    });
}

} // namespace attnlab
