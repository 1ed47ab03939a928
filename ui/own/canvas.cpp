#include "ui/own/canvas.h"

#include "ui/figures/picture_mark.h"

namespace attnlab::own {

Content::Content(const QString& markdown, const QString& ownTitle, const PageSetup& setup,
                 QStringList& faults) {
    using markdown::Block;
    try {
        body = markdown::blocksOf(markdown);
    } catch (const Error& failure) {
        if (!setup.onScreen)
            throw;
        faults << describe(failure);
        body = {{Block::Kind::Code, {{.text = markdown.left(2000) + '\n'}}}};
    }
    // A background may come before the heading.
    const auto first = std::ranges::find_if(body, [](const Block& block) {
        markdown::Blocks alone{block};
        markdown::takeSpans(alone,
                            [](const markdown::Span& span) { return Placement(span.options).background; });
        return !markdown::isBlank(alone.front());
    });
    if (first != body.end() && first->kind == Block::Kind::Heading) {
        title = first->spans;
        body.erase(first);
    }
    if (!ownTitle.isEmpty() && ownTitle != markdown::plainText(title))
        title = {{.text = ownTitle}};
}

double drawTitle(Shapes& shapes, const markdown::Spans& title, const QRectF& place, int size,
                 Materials& materials) {
    if (title.empty())
        return place.top();
    TextStyle style{size, materials.theme.text, true};
    // It gets a little smaller before it takes a second line.
    while (style.size > 0.8 * size && Lines(title, style, 1e5, materials).size().width() > place.width())
        style.size -= 2;
    const Lines lines(title, style, place.width(), materials);
    lines.draw(shapes, place.topLeft(), place.width(), Qt::AlignLeft);
    return place.top() + lines.size().height();
}

void finish(Slide& slide, const Shapes& shapes, const QStringList& faults, const PageSetup& setup) {
    if (!faults.isEmpty() && !setup.onScreen)
        throw Error("This slide’s Markdown has a fault. %1", faults.first());
    if (!faults.isEmpty())
        slide.notices.prepend({.text = faults.first(), .drawn = false});
    for (const Shape& shape : shapes) {
        const auto* picture = std::get_if<CellsMark>(&shape);
        Part(slide.figure).add(picture ? pictureMark(picture->rect, picture->colours) : shape);
    }
}

Notice crowdedNotice() {
    return {.text = i18n("This slide holds more than fits, so all of it is drawn smaller. Part it in two."),
            .drawn = false};
}

} // namespace attnlab::own
