#include "ui/widgets/lectures/lecture_document.h"

#include "ui/lecture/lecture_file.h"
#include "ui/widgets/lectures/recent_files.h"
#include "ui/widgets/save_dialog.h"

#include <QFileInfo>
#include <QMessageBox>
#include <QRegularExpression>

namespace attnlab {

QString fileNameFor(const QString& title) {
    static const QRegularExpression refused(R"([/\\:*?"<>|.\p{Cc}])");
    const QString name = QString(title).replace(refused, " ").simplified().left(60);
    return name.isEmpty() ? i18n("Lecture") : name;
}

LectureDocument::LectureDocument(Workspace& workspace, QWidget& window)
    : workspace_(workspace), window_(window) {
    connect(&workspace, &Workspace::lectureChanged, this, &LectureDocument::changed);
    // Queued, so that a drop is over before any question is asked.
    connect(&workspace, &Workspace::lectureFileChosen, this, &LectureDocument::open, Qt::QueuedConnection);
    connect(this, &LectureDocument::changed, this, &LectureDocument::showName);
}

void LectureDocument::showName() {
    const QString name = path_.isEmpty() ? workspace_.lecture().title : QFileInfo(path_).fileName();
    window_.setWindowTitle(name.isEmpty() ? "Attention Lab[*]" : name + "[*] – Attention Lab");
    window_.setWindowModified(isModified());
}

void LectureDocument::resume(const Lecture& lecture, const Lecture& saved, const QString& path) {
    path_ = path;
    saved_ = saved;
    workspace_.openLecture(lecture);
}

void LectureDocument::replace(const Lecture& lecture, const QString& path) {
    resume(lecture, lecture, path);
    if (!lecture.slides.isEmpty())
        workspace_.showLectureSlide(0);
    emit opened();
}

void LectureDocument::start(const Lecture& lecture) {
    if (settleUnsavedWork())
        replace(lecture, {});
}

void LectureDocument::openExample() {
    read(exampleLecturePath(), {});
}

void LectureDocument::open(const QString& path) {
    read(path, QFileInfo(path).absoluteFilePath());
}

void LectureDocument::read(const QString& source, const QString& path) {
    try {
        readLecture(source); // Nobody is asked to give up work for a file that won't open.
        if (!settleUnsavedWork())
            return;
        replace(readLecture(source), path); // Again, since settling may have saved to this very file.
    } catch (const std::exception& failure) {
        return emit workspace_.failed(describe(failure));
    }
    if (!path.isEmpty())
        rememberFile(path);
    if (const QString warning = lectureWarning(workspace_.lecture()); !warning.isEmpty())
        workspace_.warn(warning);
}

bool LectureDocument::save() {
    return path_.isEmpty() ? saveAs() : saveTo(path_);
}

bool LectureDocument::saveAs() {
    const QString name =
        path_.isEmpty() ? fileNameFor(workspace_.lecture().title) : QFileInfo(path_).completeBaseName();
    const QString path = askWhereToSave(&window_, name, "attnlab");
    return !path.isEmpty() && saveTo(path);
}

bool LectureDocument::saveTo(const QString& path) {
    try {
        writeLecture(workspace_.lecture(), path);
    } catch (const std::exception& failure) {
        emit workspace_.failed(describe(failure));
        return false;
    }
    path_ = QFileInfo(path).absoluteFilePath();
    saved_ = workspace_.lecture();
    rememberFile(path_);
    emit changed();
    emit workspace_.informed(savedMessage(path_));
    return true;
}

bool LectureDocument::settleUnsavedWork() {
    if (!isModified())
        return true;
    QMessageBox question(QMessageBox::Question, "Attention Lab", i18n("Save the changes to the lecture?"),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
    question.setDefaultButton(QMessageBox::Save);
    const int answer = question.exec();
    if (answer == QMessageBox::Discard)
        workspace_.openLecture(saved_);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

} // namespace attnlab
