#include "ui/window/lecture/lecture_document.h"

#include "ui/course/lecture_file.h"
#include "ui/course/markdown_lecture.h"
#include "ui/window/export/save_dialog.h"
#include "ui/window/lecture/markdown_watcher.h"
#include "ui/window/lecture/recent_files.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>

namespace attnlab {

QString fingerprintOf(const QString& path) {
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha1);
    const bool read = QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && hash.addData(&file);
    return read ? QString::fromLatin1(hash.result().toHex()) : QString();
}

QString fileNameFor(const QString& title) {
    static const QRegularExpression refused(R"([/\\:*?"<>|.\p{Cc}])");
    const QString name = QString(title).replace(refused, " ").simplified().left(60);
    return name.isEmpty() ? i18n("Lecture") : name;
}

LectureDocument::LectureDocument(Workspace& workspace, QWidget& window)
    : workspace_(workspace), window_(window) {
    connect(&workspace, &Workspace::lectureChanged, this, &LectureDocument::changed);
    connect(&workspace, &Workspace::draftChanged, this, &LectureDocument::changed);
    // Queued, so that a drop is over before any question is asked.
    connect(&workspace, &Workspace::lectureFileChosen, this, &LectureDocument::open, Qt::QueuedConnection);
    connect(this, &LectureDocument::changed, this, &LectureDocument::showName);
    const auto take = [this](const Lecture& reloaded) {
        const bool wasModified = isModified();
        saved_ = reloaded;
        fingerprint_ = fingerprintOf(path_);
        emit changed();
        return wasModified;
    };
    auto* watcher = new MarkdownWatcher(workspace, take, this);
    connect(this, &LectureDocument::changed, watcher, [this, watcher] { watcher->follow(path_); });
    connect(&saver_, &LectureSaver::rewritten, this,
            [this](const QString& path, const QString& before, const QString& after) {
                if (path == path_ && before == fingerprint_)
                    fingerprint_ = after;
                emit changed();
            });
}

void LectureDocument::showName() {
    const QString name = path_.isEmpty() ? workspace_.lecture().title : QFileInfo(path_).fileName();
    window_.setWindowTitle(name.isEmpty() ? "Attention Lab[*]" : name + "[*] – Attention Lab");
    window_.setWindowModified(isModified());
}

void LectureDocument::resume(const Lecture& lecture, const Lecture& saved, const QString& path,
                             const QString& fingerprint) {
    path_ = path;
    fingerprint_ = fingerprint;
    saved_ = saved;
    workspace_.openLecture(lecture);
}

void LectureDocument::replace(const Lecture& lecture, const QString& path, const QString& fingerprint) {
    resume(lecture, lecture, path, fingerprint);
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
        readAnyLecture(source); // Nobody is asked to give up work for a file that won't open.
        if (!settleUnsavedWork())
            return;
        const QString fingerprint = fingerprintOf(path);
        replace(readAnyLecture(source), path,
                fingerprint); // Again, since settling may have saved to this very file.
    } catch (const std::exception& failure) {
        return emit workspace_.failed(describe(failure));
    }
    if (!path.isEmpty())
        rememberFile(path);
    if (const QString warning = lectureWarning(workspace_.lecture()); !warning.isEmpty())
        workspace_.warn(warning);
}

bool LectureDocument::save() {
    return path_.isEmpty() || isMarkdownLecture(path_) ? saveAs() : saveTo(path_);
}

bool LectureDocument::saveAs() {
    const QString name =
        path_.isEmpty() ? fileNameFor(workspace_.lecture().title) : QFileInfo(path_).completeBaseName();
    const QString path = askWhereToSave(&window_, name, "attnlab");
    return !path.isEmpty() && saveTo(path);
}

bool LectureDocument::saveTo(const QString& path) {
    const QFileInfo file(path);
    if (isMarkdownLecture(path) || isMarkdownLecture(file.canonicalFilePath())) {
        workspace_.warn(i18n(
            "A Markdown file is never written to. Save the lecture under a name that ends in .attnlab."));
        return false;
    }
    if (!file.isFile() || path_.isEmpty() || file != QFileInfo(path_) || fingerprintOf(path) == fingerprint_)
        return write(path);
    QMessageBox question(QMessageBox::Warning, "Attention Lab",
                         i18n("%1 has been changed elsewhere since it was opened here. Overwriting it loses "
                              "those changes.",
                              file.fileName()),
                         QMessageBox::Cancel, &window_);
    question.setTextFormat(Qt::PlainText);
    QPushButton* elsewhere = question.addButton(i18n("Save under another name…"), QMessageBox::AcceptRole);
    QPushButton* overwrite = question.addButton(i18n("Overwrite"), QMessageBox::DestructiveRole);
    question.setDefaultButton(elsewhere);
    question.exec();
    if (question.clickedButton() == elsewhere)
        return saveAs();
    return question.clickedButton() == overwrite && write(path);
}

bool LectureDocument::write(const QString& path) {
    if (!workspace_.keepDraft() ||
        !workspace_.attempt([&] { saver_.save(withoutLineNumbers(workspace_.lecture()), path); }))
        return false;
    fingerprint_ = fingerprintOf(path);
    path_ = QFileInfo(path).absoluteFilePath();
    saved_ = workspace_.lecture();
    rememberFile(path_);
    emit changed();
    workspace_.inform(savedMessage(path_));
    return true;
}

bool LectureDocument::settleUnsavedWork() {
    if (!isModified())
        return true;
    QMessageBox question(
        QMessageBox::Question, "Attention Lab",
        isMarkdownLecture(path_)
            ? i18n("Save your changes in a new .attnlab file? The Markdown file stays as it is.")
            : i18n("Save the changes to the lecture?"),
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
    question.setDefaultButton(QMessageBox::Save);
    const int answer = question.exec();
    if (answer == QMessageBox::Discard)
        workspace_.openLecture(saved_);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

} // namespace attnlab
