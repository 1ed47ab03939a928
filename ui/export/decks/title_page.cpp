#include "ui/course/course.h"
#include "ui/export/decks/writers.h"
#include "ui/page/drawing.h"

namespace attnlab {

Slide titlePage(const Lecture& lecture, const PageSetup& setup) {
    constexpr int mostCharacters = 160;
    const QString title = lecture.title.simplified();
    // It has no title band: the title is its picture, or stands apart from it.
    PageSetup bare = setup;
    bare.title = false;
    Page page({.step = "title/page"}, bare, title, {});
    const Theme& theme = page.theme();

    QStringList chapters;
    for (const LectureSlide& slide : lecture.slides)
        if (const std::optional<Scene> scene = slide.readableScene())
            chapters << scene->chapter();
    std::vector<Nodes> contents;
    for (int number = 1; const Chapter& lesson : course()) {
        if (chapters.contains(lesson.name))
            contents.push_back({textOf(asText(number), {wordSize::label, theme.weight, true}),
                                textOf(i18n(lesson.title)).aligned(Qt::AlignLeft)});
        ++number;
    }
    const QString shown = title.size() > mostCharacters ? title.left(mostCharacters) + "…" : title;
    page.show(columnOf(
        {setup.titleApart ? Node() : paragraphOf(shown, {48, {}, true}, 1100),
         blockOf({}, theme.weight, {.size = {120, 5}, .solid = true}),
         contents.size() > 1 ? gridOf(contents, {.columnGap = 16, .rowGap = 6}) : Node(),
         noteOf(i18n("Made with Attention Lab. Each page’s footer says where its numbers come from."), 900)},
        {.gap = 24}));
    return std::move(page).finish();
}

} // namespace attnlab
