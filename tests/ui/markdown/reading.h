#pragma once

#include "tests/ui/support/program.h"
#include "ui/course/lecture_slide.h"
#include "ui/course/markdown_lecture.h"

#include <QImage>

namespace attnlab::test {

/// A folder with a lecture in it.
struct MarkdownFolder : Scratch {
    Lecture lectureOf(const QString& text) const {
        return readMarkdownLecture(write("talk.md", text.toUtf8()));
    }
    Slide slideOf(const QString& text, const PageSetup& setup = {}) const {
        const Lecture lecture = lectureOf(text);
        return buildSlideAt(placeOfSlide(lecture, 0, {}), lecture, setup);
    }
    void addPicture(const QString& name, QSize size, const QColor& colour) const {
        QImage image(size, QImage::Format_RGB32);
        image.fill(colour);
        REQUIRE(image.save(filePath(name)));
    }
};

/// All the words and formulas that a slide shows, joined by "|".
inline std::string writingOn(const Slide& slide) {
    QStringList writings;
    for (const Mark& mark : slide.figure.marks) {
        if (const auto* text = std::get_if<TextMark>(&mark.shape))
            writings << text->text.trimmed();
        else if (const auto* path = std::get_if<PathMark>(&mark.shape); path && !path->formula.isEmpty())
            writings << path->formula.trimmed();
    }
    return writings.join('|').toStdString();
}

inline QList<CellsMark> picturesOn(const Slide& slide) {
    QList<CellsMark> pictures;
    for (const Mark& mark : slide.figure.marks)
        if (const auto* cells = std::get_if<CellsMark>(&mark.shape))
            pictures << *cells;
    return pictures;
}

} // namespace attnlab::test
