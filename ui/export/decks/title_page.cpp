#include "ui/course/course.h"
#include "ui/export/decks/writers.h"
#include "ui/page/drawing.h"

namespace attnlab {
namespace {

/// The numbers and titles of the lecture's lessons, if it has several.
QList<std::pair<int, QString>> contentsOf(const Lecture& lecture) {
    QStringList chapters;
    for (const LectureSlide& slide : lecture.slides)
        if (const std::optional<Scene> scene = slide.readableScene())
            chapters << scene->chapter();
    QList<std::pair<int, QString>> contents;
    for (int number = 1; const Chapter& lesson : course()) {
        if (chapters.contains(lesson.name))
            contents.append({number, i18n(lesson.title)});
        ++number;
    }
    return contents.size() > 1 ? contents : decltype(contents)();
}

QString creditLine() {
    return i18n("Made with Attention Lab. Each page’s footer says where its numbers come from.");
}

} // namespace

Slide titlePage(const Lecture& lecture, const PageSetup& setup) {
    constexpr int mostCharacters = 160;
    const QString title = lecture.title.simplified();
    // It has no title band: the title is its picture.
    PageSetup bare = setup;
    bare.title = false;
    Page page({.step = "title/page"}, bare, title, {});
    const Theme& theme = page.theme();

    std::vector<Nodes> contents;
    for (const auto& [number, lesson] : contentsOf(lecture))
        contents.push_back({textOf(asText(number), {wordSize::label, theme.weight, true}),
                            textOf(lesson).aligned(Qt::AlignLeft)});
    const QString shown = title.size() > mostCharacters ? title.left(mostCharacters) + "…" : title;
    page.show(columnOf({paragraphOf(shown, {48, {}, true}, 1100),
                        blockOf({}, theme.weight, {.size = {120, 5}, .solid = true}),
                        contents.empty() ? Node() : gridOf(contents, {.columnGap = 16, .rowGap = 6}),
                        noteOf(creditLine(), 900)},
                       {.gap = 24}));
    return std::move(page).finish();
}

QStringList titlePageLines(const Lecture& lecture) {
    QStringList lines;
    for (const auto& [number, lesson] : contentsOf(lecture))
        lines << asText(number) + "   " + lesson;
    if (!lines.isEmpty())
        lines << QString();
    return lines << creditLine();
}

} // namespace attnlab
