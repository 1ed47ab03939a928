#include "ui/window/lecture/markdown_watcher.h"

#include "ui/course/markdown_lecture.h"
#include "ui/window/lecture/lecture_document.h"

#include <QDateTime>
#include <QFileInfo>

namespace attnlab {
namespace {

/// An editor may empty a file before it writes it, or write another and rename that.
constexpr int savePauseMilliseconds = 200;

/// Where the slide at `position` is now: its nearest twin, or else the slide that has its number.
SlidePlace placeAfterReload(const Lecture& before, const Lecture& after, int position, const Scene& shown) {
    const LectureSlide slide = withoutLineNumbers(before).slides[position];
    const QList<LectureSlide> slides = withoutLineNumbers(after).slides;
    const bool keptItsNumber =
        before.size() == after.size() && !before.slides.contains(after.slides[position]);
    std::optional<int> twin;
    for (int row = 0; row < after.size(); ++row)
        if (slides[row] == slide && (!keptItsNumber || row == position) &&
            (!twin || std::abs(row - position) < std::abs(*twin - position)))
            twin = row;
    return twin ? SlidePlace{shown, twin} : placeOfSlide(after, std::min(position, after.size() - 1), shown);
}

} // namespace

MarkdownWatcher::MarkdownWatcher(Workspace& workspace, std::function<bool(const Lecture&)> taken,
                                 QObject* parent)
    : QObject(parent), workspace_(workspace), taken_(std::move(taken)) {
    pause_.setSingleShot(true);
    pause_.setInterval(savePauseMilliseconds);
    connect(&files_, &QFileSystemWatcher::fileChanged, &pause_, qOverload<>(&QTimer::start));
    connect(&files_, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!pause_.isActive()) // Or a busy folder would put it off for ever.
            pause_.start();
    });
    connect(&pause_, &QTimer::timeout, this, &MarkdownWatcher::reload);
}

void MarkdownWatcher::follow(const QString& path) {
    const QString wanted = isMarkdownLecture(path) ? path : QString();
    if (std::exchange(path_, wanted) == wanted)
        return;
    if (QString cause; !path_.isEmpty())
        read(cause); // To learn its pictures.
    watch();
}

std::optional<Lecture> MarkdownWatcher::read(QString& cause) {
    std::optional<Lecture> lecture;
    const QString content = fingerprintOf(path_);
    pictures_.clear();
    try {
        lecture = readMarkdownLecture(path_, &pictures_);
    } catch (const std::exception& failure) {
        cause = describe(failure);
    }
    pictures_.removeAll(QString());
    pictures_.removeDuplicates();
    stamp_ = content + picturesStamp();
    return lecture;
}

void MarkdownWatcher::watch() {
    if (const QStringList watched = files_.files() + files_.directories(); !watched.isEmpty())
        files_.removePaths(watched);
    // A file that is replaced or not yet there shows only in its folder.
    for (const QString& file : path_.isEmpty() ? QStringList() : pictures_ + QStringList(path_))
        for (const QString& path : {file, QFileInfo(file).path()})
            if (QFileInfo::exists(path))
                files_.addPath(path);
}

QString MarkdownWatcher::picturesStamp() const {
    QString text;
    for (const QString& path : pictures_)
        text += ' ' + QFileInfo(path).metadataChangeTime().toString(Qt::ISODateWithMs);
    return text;
}

void MarkdownWatcher::reload() {
    watch();
    if (path_.isEmpty() || fingerprintOf(path_) + picturesStamp() == stamp_)
        return;
    QString cause;
    const std::optional<Lecture> lecture = read(cause);
    watch();
    if (!lecture)
        return workspace_.warn(i18n("%1 The lecture stays as it was.", cause));
    const bool wasEdited = taken_(*lecture);
    if (const std::optional<int> position = workspace_.position()) {
        const SlidePlace place =
            placeAfterReload(workspace_.lecture(), *lecture, *position, workspace_.scene());
        workspace_.editLecture(*lecture,
                               wasEdited ? placeOfSlide(*lecture, *place.position, place.scene) : place);
    } else {
        workspace_.editLecture(*lecture, std::nullopt);
    }
    const QString name = QFileInfo(path_).fileName();
    if (wasEdited)
        workspace_.warn(i18n("%1 was read again. Undo brings back the changes that you made here.", name));
    else
        workspace_.inform(i18n("%1 was read again.", name));
}

} // namespace attnlab
