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
}

} // namespace attnlab
