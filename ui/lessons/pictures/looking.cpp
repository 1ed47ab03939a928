// Where the class token and a patch look.

#include "core/trace/analysis.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/enlarged.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/pictures/lesson.h"
#include "ui/lessons/pictures/parts.h"
#include "ui/library/library.h"

#include <array>
#include <cmath>
#include <numbers>

namespace attnlab::lessons::pictures {
namespace {

/// The mean distance from a patch to the patches that it reads, by their shares of its weight on patches.
double meanDistance(const Sight& sight, Head head, int patch) {
    const Vector weights = weightsOnPatches(sight, head, patch + 1);
    double sum = 0;
    for (int other = 0; other < sight.patches(); ++other)
        sum += weights(other) * sight.distance(patch, other);
    return sum / std::max(weights.sum(), 1e-9F);
}

/// Among the heads that read other patches with a good part of their weight, if there are such.
std::array<Head, 2> nearestAndFurthest(const Sight& sight, int patch) {
    std::vector<Head> heads = headsOf(*sight.trace, Kind::Encoder), readers;
    std::ranges::copy_if(heads, std::back_inserter(readers), [&](Head head) {
        const Vector weights = weightsOnPatches(sight, head, patch + 1);
        return weights.sum() - weights(patch) > 0.5;
    });
    std::vector<std::pair<double, Head>> distances;
    for (const Head head : readers.size() < 2 ? heads : readers)
        distances.emplace_back(meanDistance(sight, head, patch), head);
    return {std::ranges::min(distances).second, std::ranges::max(distances).second};
}

/// Writes a weight on its patch.
Link weightTag(const Anchor& patch, const QString& text) {
    return {[=](const Part& part, const Metrics& metrics) {
                const TextStyle style{metrics.text(wordSize::number), Qt::white, true};
                const QPointF centre = patch.box().center();
                drawBox(part, rectAround(centre, textWidth(text, style) + 8, metrics(28)),
                        {.fill = lightTheme().weight}, 12);
                drawLabel(part, text, centre, style);
            },
            false};
}

/// A ring about a patch, as far as it lies on the picture. Its radius is in widths of that patch.
Link ringAbout(const Anchor& patch, double radius, const Anchor& picture) {
    return {[=](const Part& part, const Metrics&) {
                constexpr int steps = 180;
                QPainterPath ring;
                bool drawing = false;
                for (int step = 0; step <= steps; ++step) {
                    const double angle = 2 * std::numbers::pi * step / steps;
                    const QPointF point =
                        patch.box().center() +
                        radius * patch.box().width() * QPointF(std::cos(angle), std::sin(angle));
                    const bool inside = picture.box().contains(point);
                    if (inside && drawing)
                        ring.lineTo(point);
                    else if (inside)
                        ring.moveTo(point);
                    drawing = inside;
                }
                part.add(PathMark{ring, {.stroke = Qt::white, .width = 8}});
                part.add(PathMark{ring, {.stroke = accent(lightTheme(), 2), .width = 4}});
            },
            false};
}

} // namespace

void classToken(Page& page) {
    const Theme& theme = page.theme();
    const Sight sight = look(page);
    const SelfAttentionRun stack{sight.model, sight.trace};
    const Head usual = remembered(keyOf(sight.trace), [&] { return gatheringHead(sight); });
    const int layer = chooseLayer(page, stack, usual.layer);
    const Head head{Kind::Encoder, layer, chooseHead(page, stack, usual.head)};
    const Table weights = page.table(sight.trace, siteOf(head, Stage::Weights));
    const Vector onPatches = weightsOnPatches(sight, head, 0);
    const int best = largestAt(onPatches);
    const QString most = formatNumber(onPatches(best), onPatches(best) < 0.1 ? 3 : 2);

    const Node picture = weighedPictureOf(sight, weights, 0, page.isNarrow() ? 400 : 450);
    const Node query = blockOf("[CLS]", theme.query, {.size = {120, 90}, .solid = true, .textSize = 28});
    const Node reading = rowOf(
        {columnOf({picture, textOf(i18n("a disc’s area is its weight"), {wordSize::label, theme.weight})},
                  {.gap = 6, .centreOn = 0}),
         query},
        {.gap = page.isNarrow() ? 60.0 : 130.0, .wraps = false});
    page.show(rowOf({reading, stepArrow(), enlarged(1.2, answerOf(page, sight, 130))}, {.gap = 12}));
    addStreams(page, sight, onPatches, picture, query, Side::Left, 22);
    page.add(weightTag(shareOf(picture, sight.shareOf(best)), most));
    page.setNumbers(weights);
    page.addFootnote(i18n("layer %1, head %2", head.layer, head.head));
    page.setCaption(i18n("The class token has no pixels: its query weighs every patch, and their values flow "
                         "into it. In this head it takes the most, %1, from the marked patch.",
                         most));
    page.setNotes(
        i18n("The page opens on the last layer’s head that reads the most detailed patches; other heads look "
             "elsewhere. By then each patch’s vector has mixed with all the others, and large models even "
             "park information in empty patches. So the discs show where a head reads, not why the model "
             "answered."));
}

void patch(Page& page) {
    const Theme& theme = page.theme();
    const Sight sight = look(page);
    const int query = chosenPatch(page, sight, tellingPatch(sight));
    const std::array<Head, 2> heads =
        remembered(keyOf(sight.trace, query), [&] { return nearestAndFurthest(sight, query); });
    const float full = std::max(weightsOnPatches(sight, heads[0], query + 1).maxCoeff(),
                                weightsOnPatches(sight, heads[1], query + 1).maxCoeff());
    Nodes sides;
    for (const Head head : heads) {
        const Table weights = page.table(sight.trace, siteOf(head, Stage::Weights));
        const Node picture = weighedPictureOf(sight, weights, query + 1, 430, full);
        const Anchor from = shareOf(picture, sight.shareOf(query));
        page.add(ringAbout(from, meanDistance(sight, head, query), picture));
        page.add(outline(from, theme.query, false, 0));
        const QString distance = formatNumber(meanDistance(sight, head, query), 1);
        const Node words = columnOf(
            {headingOf(sides.empty() ? i18n("Near") : i18n("Far")),
             textOf(i18n("layer %1, head %2", head.layer, head.head), {wordSize::number, theme.muted}),
             space(20),
             textOf(distance, {44, accent(theme, 2), true})
                 .worked(i18n("Σ weight × distance / Σ weight, over all patches = %1", distance)),
             paragraphOf(i18n("patches away, on average"), {wordSize::number, accent(theme, 2)}, 140)},
            {.gap = 4});
        if (sides.empty())
            page.setNumbers(weights);
        sides.push_back(rowOf({picture, words}, {.gap = 14, .wraps = false}));
    }
    page.show(rowOf(sides, {.gap = 30}));
    page.setCaption(
        i18n("The framed patch is a query too: the discs are its weights, and the ring is their mean "
             "distance. One chosen head keeps it near, and another looks further in a single step."));
    page.setNotes(i18n("A convolution sees only its neighbours, and needs many layers to cross a picture. In "
                       "a large ViT, some early heads learn to stay near, like a convolution, while others "
                       "look everywhere; late heads nearly all look far."));
}

} // namespace attnlab::lessons::pictures
