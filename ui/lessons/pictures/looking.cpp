// Where the class token and a patch look.

#include "core/trace/analysis.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/pictures/lesson.h"
#include "ui/lessons/pictures/parts.h"
#include "ui/library/library.h"

#include <array>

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

Link inFront(Link link) {
    link.behind = false;
    return link;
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
    std::vector<int> tops = ranked(onPatches);
    tops.resize(std::min<std::size_t>(3, tops.size()));
    const int best = tops.front();
    std::ranges::sort(tops);

    const Node picture = weighedPictureOf(sight, weights, 0, page.isNarrow() ? 400 : 450);
    const Node query = blockOf("[CLS]", theme.query, {.size = {100, 70}, .solid = true});
    const int decimals = onPatches(best) < 0.1 ? 3 : 2;
    Nodes read;
    double shown = 0;
    for (const int patch : tops) {
        const Node pixels = pixelsOf(sight, sight.pixelsOf(patch), 96);
        const Node weight =
            numberOf(weights, 0, patch + 1, decimals, {wordSize::token, theme.weight, patch == best});
        read.push_back(rowOf({pixels, weight, space(0)}, {.gap = 8, .wraps = false}));
        shown += onPatches(patch);
        const Anchor place = shareOf(picture, sight.shareOf(patch));
        page.add(outline(place, accent(theme, 4), false, -1));
        page.add(outline(pixels, accent(theme, 4), false, 1));
        page.add(inFront(
            arrow(place, pixels, {.colour = accent(theme, 4), .from = Side::Right, .to = Side::Left})));
        if (!page.isNarrow())
            page.add(arrow(read.back(), query,
                           {.colour = theme.tint(theme.weight, 0.6),
                            .width = 1 + 9 * onPatches(patch) / std::max(onPatches(best), 1e-9F),
                            .head = false,
                            .from = Side::Right,
                            .to = Side::Left}));
    }
    const QString rest = formatNumber(1 - shown, decimals);
    read.push_back(textOf(i18n("the rest: %1", rest), {wordSize::label, theme.muted})
                       .worked("1 − " + formatNumber(shown, decimals) + " = " + rest));
    const Node reading = rowOf(
        {columnOf({picture, textOf(i18n("a disc’s area is its weight"), {wordSize::label, theme.weight})},
                  {.gap = 6}),
         columnOf(read, {.gap = 22})},
        {.gap = 50, .wraps = false});
    const Node answer = rowOf({query, stepArrow(), answerOf(page, sight, 110)}, {.gap = 8});
    page.show(rowOf({reading, answer}, {.gap = 50}));
    page.setNumbers(weights);
    page.addFootnote(i18n("layer %1, head %2", head.layer, head.head));
    page.setCaption(
        i18n("The class token has no pixels, so its query collects from the patches. In this head it takes "
             "the most, %1, from the patch with the largest disc.",
             formatNumber(onPatches(best), decimals)));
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
        const Vector onPatches = weightsOnPatches(sight, head, query + 1);
        const Node picture = weighedPictureOf(sight, weights, query + 1, 400, full);
        const Anchor from = shareOf(picture, sight.shareOf(query));
        std::vector<int> tops = ranked(onPatches);
        std::erase_if(tops,
                      [&](int key) { return key == query || 4 * onPatches(key) < onPatches.maxCoeff(); });
        tops.resize(std::min<std::size_t>(4, tops.size()));
        for (const int key : tops)
            page.add(
                inFront(arrow(from.at(0.5, 0.5), shareOf(picture, sight.shareOf(key)).at(0.5, 0.5),
                              {.colour = theme.query, .width = 3, .route = LinkStyle::Route::Straight})));
        page.add(outline(from, theme.query, false, 0));
        const QString distance = formatNumber(meanDistance(sight, head, query), 1);
        const Node words = columnOf(
            {headingOf(sides.empty() ? i18n("Near") : i18n("Far")),
             textOf(i18n("layer %1, head %2", head.layer, head.head), {wordSize::number, theme.muted}),
             space(20),
             textOf(distance, {44, theme.weight, true})
                 .worked(i18n("Σ weight × distance / Σ weight, over all patches = %1", distance)),
             paragraphOf(i18n("patches away, on average"), {wordSize::number, theme.weight}, 140)},
            {.gap = 4});
        if (sides.empty())
            page.setNumbers(weights);
        sides.push_back(rowOf({picture, words}, {.gap = 14, .wraps = false}));
    }
    page.show(columnOf(
        {rowOf(sides, {.gap = 40}),
         paragraphOf(
             i18n(
                 "The framed patch is the query. A disc’s area is its weight, and arrows go to the largest."),
             {wordSize::number, theme.muted}, 1100)}));
    page.setCaption(i18n("Every patch is a query too, and can reach any other in one step. Of these two "
                         "chosen heads, one keeps it nearer home, and the other sends it further."));
    page.setNotes(i18n("A convolution sees only its neighbours, and needs many layers to cross a picture. In "
                       "a large ViT, some early heads learn to stay near, like a convolution, while others "
                       "look everywhere; late heads nearly all look far."));
}

} // namespace attnlab::lessons::pictures
