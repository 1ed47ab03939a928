// The figure keeps its own coordinates, so that it stays live, and its frame grows to hold the words.

#include "ui/own/canvas.h"
#include "ui/own/slide.h"

namespace attnlab::own {
namespace {

constexpr double sideMargin = 40;
/// Words that are taller than this across the whole slide stand beside the figure instead.
constexpr double tallestBand = 130;
constexpr double columnWidth = 440;
constexpr double narrowestFigure = 1000;

} // namespace

Slide figureWithWords(const QString& markdown, const QJsonObject& pictures, const QString& ownTitle,
                      const PageSetup& setup, const std::function<Slide(const PageSetup&)>& figure) {
    Materials materials{*setup.theme, pictures};
    Content content(markdown, ownTitle, setup, materials.faults);
    const int titleSize = qRound((textSize::title + 2) * setup.textScale);
    const FlowStyle style{qRound(26 * setup.textScale)};
    const QRectF across(0, 0, setup.size.width() - 2 * sideMargin, 0);
    const double band = flowOf(content.body, across, style, materials).height;
    const bool beside = band > tallestBand * setup.textScale;
    const double column = beside ? columnWidth : 0;
    const QSizeF page =
        setup.size * (beside ? std::max(1.0, (column + narrowestFigure) / setup.size.width()) : 1);
    const bool drawsTitle = setup.title && !setup.titleApart;

    Shapes shapes;
    materials.tallestPicture = 2 * titleSize;
    const double titleHeight =
        drawsTitle ? drawTitle(shapes, content.title.empty() ? markdown::Spans{{.text = "M"}} : content.title,
                               {0, 0, page.width() - 2 * sideMargin, 0}, titleSize, materials)
                   : 0;
    const double above = 24 + titleHeight + (beside ? 0 : band + 12);
    PageSetup inner = setup;
    inner.title = inner.titleApart = false;
    inner.size = {page.width() - column, std::max(page.height() / 2, page.height() - above)};
    Slide slide = figure(inner);
    // A view keeps the size that it has under a title, and leaves that room unused.
    if (const double unused = inner.size.height() - slide.figure.frame.height(); unused > 1) {
        inner.size.rheight() += unused;
        slide = figure(inner);
    }
    if (content.title.empty())
        content.title = {{.text = slide.title}};
    slide.title = markdown::plainText(content.title);

    shapes.clear();
    QRectF& frame = slide.figure.frame;
    const QRectF live = frame;
    frame.adjust(-column, -above, 0, 0);
    QRectF room = frame.adjusted(sideMargin, 20, -sideMargin, -24);
    if (drawsTitle)
        drawTitle(shapes, content.title, room, titleSize, materials);
    room.setTop(room.top() + titleHeight + (beside ? 28 : 10));
    if (beside)
        room.setRight(live.left());
    materials.tallestPicture = page.height();
    const Flow flow = beside ? fittedFlowOf(content.body, room, {.size = style.size + 4, .middle = true},
                                            smallestWordsSize, materials)
                             : flowOf(content.body, room, style, materials);
    if (flow.height > room.height()) {
        frame.adjust(0, 0, 0, flow.height - room.height());
        slide.notices << crowdedNotice();
    }
    shapes.insert(shapes.end(), flow.shapes.begin(), flow.shapes.end());
    finish(slide, shapes, materials.faults, setup);
    return slide;
}

void appendCaption(Slide& slide) {
    Materials materials{slide.figure.theme()};
    QRectF& frame = slide.figure.frame;
    const markdown::Blocks caption{{.spans = {{.text = slide.caption}}}};
    const Flow flow =
        flowOf(caption, {frame.left() + sideMargin, frame.bottom(), frame.width() - 2 * sideMargin, 0},
               {textSize::caption}, materials);
    frame.adjust(0, 0, 0, flow.height + 12);
    finish(slide, flow.shapes, {}, {});
}

} // namespace attnlab::own
