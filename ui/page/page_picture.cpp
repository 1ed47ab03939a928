#include "ui/page/page.h"

#include "ui/figures/layout/numbers.h"
#include "ui/figures/layout/stacks.h"
#include "ui/page/model_map.h"
#include "ui/page/page_layout.h"
#include "ui/words/i18n.h"

namespace attnlab {

void Page::locate(QString lesson, ModelParts about) {
    lesson_ = std::move(lesson);
    about_ = about;
}

/// Lets a click choose each number that has its own arithmetic, and rings the chosen one.
void Page::offerWorkings() {
    const int chosen = scene().pin ? -1 : inspectedNumber.in(scene()).value_or(-1);
    int number = 0;
    for (Hotspot& spot : hotspots) {
        if (!spot.working)
            continue;
        if (number == chosen) {
            slide_.working = spot.working();
            slide_.resettable << inspectedNumber.name;
            QPainterPath ring;
            ring.addRoundedRect(grown(spot.area, 1), 4, 4);
            part("inspected").add(PathMark{ring, {.stroke = theme().text, .width = 2.5}});
        }
        spot.click = [edit = number == chosen ? inspectedNumber.clear()
                                              : inspectedNumber.set(number)](Scene& target) {
            target.pin.reset();
            edit(target);
        };
        ++number;
    }
}

void Page::drawPicture() {
    PageParts parts{.picture = picture_, .links = std::move(links_)};
    if (setup_.title && !setup_.titleApart) {
        parts.lesson = lesson_;
        parts.title = slide_.title;
        parts.map = about_ ? modelMap(about_) : Node();
    }
    if (setup_.caption)
        parts.caption = slide_.caption;
    QStringList notices;
    for (const Notice& notice : slide_.notices)
        if (notice.drawn && setup_.notices)
            notices << notice.text;
    parts.notices = notices.join(' ');
    if (setup_.footer)
        parts.footer = footerText();
    const Node changed = textOf(i18n("changed, not retrained"), {textSize::smallest, theme().changed, true});
    if (legend_ || changed_)
        parts.badges =
            rowOf({changed_ ? changed : Node(), legend_ ? colourBarOf(*legend_) : Node()}, {.wraps = false});
    layOutPage(*this, parts, isNarrow(), setup_.textScale);
    offerWorkings();
}

} // namespace attnlab
