#include "ui/window/export/lecture_saver.h"

#include "ui/course/lecture_file.h"
#include "ui/figures/chart_recorder.h"
#include "ui/window/lecture/lecture_document.h"

#include <QCoreApplication>
#include <QDir>

namespace attnlab {

LectureSaver::LectureSaver(Workspace& workspace) : workspace_(workspace) {
    drawer_.setMaxThreadCount(1);
    drawer_.setThreadPriority(QThread::LowPriority);
}

void LectureSaver::save(const Lecture& lecture, const QString& path) {
    const Lecture written = travel::withFigures(lecture, drawn_);
    writeLecture(written, path);
    const auto isDrawnHere = [](const LectureSlide& slide) {
        return !travel::outsideModels(slide).isEmpty() && travel::lackedBy(slide).isEmpty();
    };
    if (std::ranges::none_of(written.slides, isDrawnHere))
        return;
    const auto awaitsFigure = [&](const LectureSlide& slide) {
        return isDrawnHere(slide) && travel::savedFigureOf(slide).isEmpty();
    };
    // After the document's own "Saved", at which the lecturer might copy the file.
    if (std::ranges::any_of(written.slides, awaitsFigure))
        QMetaObject::invokeMethod(
            this,
            [this] {
                workspace_.inform(i18n("Saved. The figures for other computers are still being added…"));
            },
            Qt::QueuedConnection);
    drawer_.start([this, file = SavedFile{written, QFileInfo(path).absoluteFilePath(), fingerprintOf(path)}] {
        try {
            QMetaObject::invokeMethod(this, [this, file, figures = travel::drawFigures(file.lecture)] {
                addFigures(file, figures);
            });
        } catch (const std::exception& failure) {
            QMetaObject::invokeMethod(this, [this, cause = describe(failure)] {
                workspace_.warn(
                    i18n("The lecture is saved, but without the figures for other computers. %1", cause));
            });
        }
    });
}

void LectureSaver::addFigures(const SavedFile& file, const travel::SavedFigures& figures) {
    const Lecture whole = travel::withFigures(file.lecture, figures);
    const QString name = QDir::toNativeSeparators(file.path);
    try {
        if (whole != file.lecture && !QFileInfo::exists(file.path))
            throw Error("%1 is no longer there.", name);
        // A later save, from here or from elsewhere, must not be undone.
        if (whole != file.lecture && fingerprintOf(file.path) == file.fingerprint) {
            writeLecture(whole, file.path);
            emit rewritten(file.path, file.fingerprint, fingerprintOf(file.path));
            workspace_.inform(i18n("Saved %1, with figures for computers that lack its models.", name));
        }
        drawn_ = figures;
    } catch (const std::exception& failure) {
        workspace_.warn(
            i18n("The lecture is saved, but without the figures for other computers. %1", describe(failure)));
    }
}

void LectureSaver::finish() {
    waitForPainters(drawer_);
    QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
}

} // namespace attnlab
