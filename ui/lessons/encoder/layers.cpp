// One token's way up the stack.

#include "core/math/embedding.h"
#include "core/trace/analysis.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pieces.h"
#include "ui/lessons/encoder/lesson.h"

namespace attnlab::lessons::encoder {
namespace {

Vector meanWeightsOf(const Stack& stack, int layer, int token) {
    std::vector<Head> heads;
    for (int head = 0; head < stack.heads(); ++head)
        heads.push_back({Kind::Encoder, layer, head});
    return meanWeights(*stack.trace, heads).row(token);
}

} // namespace

void layers(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledEncoder(page);
    const int token = chooseToken(page, stack);
    const int count = stack.trace->layers(Kind::Encoder);
    const int reached =
        page.slider("reached", i18n("Layers"), 1, count, count, {.walked = true, .resettable = false});
    std::vector<Table> levels;
    for (int level = 0; level <= count; ++level)
        levels.push_back(page.table(stack.trace, stack.inputOf(level)));
    const ColourScale scale = sharedScale({levels.front().values, levels.back().values});
    const Slots places = Slots::fit(190, 1020, stack.length(), chipPitch(stack.tokens(), 62), 130, token);
    const double rise = 390.0 / count;
    const auto stripAt = [&](int level, int column) {
        return rectAround({places.centre(column), 524 - rise * level}, places.pitch - 12, 34);
    };
    const auto likeness = [&](int level) {
        return cosine(levels[0].values.row(token), levels[level].values.row(token));
    };

    for (int level = 0; level <= count; ++level) {
        const Part part = page.part("level", level);
        const QRectF own = stripAt(level, token);
        const double y = own.center().y();
        drawLabel(part, level == 0 ? i18n("input") : i18n("after layer %1", level - 1), {40, y},
                  {textSize::label, theme.muted}, Qt::AlignLeft);
        for (const int column : places.indices()) {
            if (level > reached)
                drawBox(part.sub("empty", column), stripAt(level, column),
                        {.stroke = theme.rule, .dashed = true}, 3);
            else
                drawStrip(part.sub("strip", column), stripAt(level, column), levels[level], column,
                          {column == token ? theme.text : QColor(), scale});
        }
        if (level > reached)
            continue;
        drawBox(part.sub("track"), {1060, y - 12, 120, 24}, {.fill = theme.rule}, 3);
        drawBox(part.sub("likeness"), {1060, y - 12, 120 * std::max(0.0F, likeness(level)), 24},
                {.fill = theme.muted}, 3);
        drawLabel(part.sub("likeness"), formatNumber(likeness(level), 2), {1188, y},
                  {textSize::label, {}, true}, Qt::AlignLeft);
        if (level == 0)
            continue;
        const QRectF block = rectAround(bottomOf(own, 38), 200, 32);
        const Vector weights = meanWeightsOf(stack, level - 1, token);
        for (const int column : places.indices())
            drawRibbon(part.sub("read", column), topOf(stripAt(level - 1, column), 2), bottomOf(block),
                       44.0 * weights[column], theme.weight);
        drawBlock(part.sub("block"), block, i18n("layer %1", level - 1), theme.weight);
        drawArrow(part.sub("block"), {topOf(block), bottomOf(own, 2)},
                  {.stroke = theme.weight, .width = 2.5});
    }
    drawLabel(page, i18n("cosine with its input"), {1146, 98}, {18, theme.muted});
    drawTokenRow(page.part("tokens"), places, 580, stack.tokens(),
                 {.chosen = token, .chosenColour = theme.text, .click = showToken});

    const Vector last = meanWeightsOf(stack, reached - 1, token);
    page.setLegend(scale);
    page.setNumbers(levels[reached]);
    page.addFootnote(i18n("first 12 of %1 numbers; ribbons: mean of the heads", levels[0].columns()));
    page.setCaption(i18n("In layer %1, %2 reads all the vectors below it, that of %3 most. Its cosine with "
                         "its input is now %4: "
                         "attention, the feed-forward layer and the norms all change it.",
                         reached - 1, stack.quoted(token), stack.quoted(largestAt(last)),
                         formatNumber(likeness(reached), 2)));
    page.setNotes(
        i18n("At the bottom a vector says only which token this is and where it stands. Each layer adds what "
             "attention gathers and what the feed-forward layer makes of it. From the second layer on, the "
             "vectors being read are already mixtures, so a ribbon to a column is no longer a ribbon to that "
             "word alone. The top row is the encoder’s output: one vector for each token, in context."));
}

} // namespace attnlab::lessons::encoder
