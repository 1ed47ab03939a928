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

/// The other patch that a patch reads most in one head.
struct Peak {
    Head head;
    int patch = 0;
    double weight = 0;
    double distance = 0;
};

struct NearAndFar {
    int query = 0;
    std::array<Peak, 2> peaks{};
    double merit = -2;
};

/// Two heads of one layer, with the clearest peak beside one of `queries` and the clearest far from it.
NearAndFar nearAndFar(const Sight& sight, Span queries) {
    NearAndFar best;
    for (int layer = 0; layer < sight.trace->layers(Kind::Encoder); ++layer) {
        std::vector<std::vector<Peak>> peaks(queries.count);
        for (int index = 0; index < sight.trace->heads(Kind::Encoder); ++index) {
            const Head head{Kind::Encoder, layer, index};
            const Matrix weights = sight.trace->matrix(siteOf(head, Stage::Weights));
            for (const int query : queries.indices()) {
                Vector row = weights.row(query + 1).tail(sight.patches());
                row(query) = 0;
                const int top = largestAt(row);
                peaks[query - queries.first].push_back({head, top, row(top), sight.distance(query, top)});
            }
        }
        for (const int query : queries.indices()) {
            for (const Peak& close : peaks[query - queries.first]) {
                for (const Peak& distant : peaks[query - queries.first]) {
                    const double reach = std::min(1.0, 2 * distant.distance / sight.columns());
                    const double merit =
                        close.distance < distant.distance
                            ? std::min(close.weight / std::max(1.0, close.distance * close.distance),
                                       distant.weight * reach * reach * reach)
                        : close.head == distant.head ? -1
                                                     : 0;
                    if (merit > best.merit)
                        best = {query, {close, distant}, merit};
                }
            }
        }
    }
    return best;
}

QString weightText(double weight) {
    return formatNumber(weight, weight < 0.1 ? 3 : 2);
}

/// Frames a query, and points from it to a patch.
Link lookOf(const Anchor& query, const Anchor& patch) {
    return {[=](const Part& part, const Metrics& metrics) {
                const QColor colour = lightTheme().query;
                QLineF line(query.box().center(), patch.box().center());
                line.setLength(
                    std::max(1.0, line.length() - std::min(metrics(22), 0.4 * patch.box().width())));
                drawBox(part, query.box(), {.stroke = colour, .width = 5}, 2);
                drawArrow(part, {line.p1(), line.p2()}, {.stroke = colour, .width = 5});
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
    const QString most = weightText(onPatches(best));

    const Node picture = weighedPictureOf(sight, weights, 0, 420);
    const Node query = blockOf("[CLS]", theme.query, {.size = {100, 90}, .solid = true, .textSize = 28});
    const auto flow = [&](const Node& from, double weight) {
        page.add(arrow(from, query,
                       {.colour = withAlpha(theme.weight, 0.45),
                        .width = 1 + 50 * weight,
                        .head = false,
                        .from = Side::Right,
                        .to = Side::Left}));
    };
    const QColor colour = accent(theme, 4);
    const Node square = pixelsOf(sight, sight.pixelsOf(best), 96);
    Nodes sources{rowOf(
        {square,
         numberOf(weights, 0, best + 1, onPatches(best) < 0.1 ? 3 : 2, {wordSize::token, theme.weight, true}),
         space(4)},
        {.gap = 10, .wraps = false})};
    page.add(frameOf(shareOf(picture, sight.shareOf(best)), colour));
    page.add(frameOf(square, colour));
    flow(sources.back(), onPatches(best));
    const double rest = 1 - onPatches(best);
    const QString others = formatNumber(std::max(0.0, rest), 2);
    sources.push_back(rowOf(
        {textOf(i18n("all others"), {wordSize::number, theme.muted}),
         textOf(others, {wordSize::token, theme.muted}).worked(i18n("1 − the weight above = %1", others)),
         space(4)},
        {.gap = 10, .wraps = false}));
    flow(sources.back(), std::max(0.0, rest));
    const Node reading =
        rowOf({columnOf(sources, {.gap = 90, .align = Qt::AlignRight}), query}, {.gap = 100, .wraps = false});
    const Node answer = columnOf(
        {paragraphOf(i18n("with the other heads, it leads to:"), {wordSize::label, theme.muted}, 260),
         answerOf(page, sight, 80)},
        {.gap = 10, .centreOn = 1});
    page.show(rowOf({picture, stepArrow(), reading, stepArrow(), answer}, {.gap = 8}));
    page.setNumbers(weights);
    page.addFootnote(i18n("layer %1, head %2", head.layer, head.head));
    page.setCaption(
        i18n("The class token has no pixels: it gathers from the patches, by the weights that the discs "
             "show. The framed one gets the most, %1. Its vector need not hold only its own pixels.",
             most));
    page.setNotes(
        i18n("The page opens on the last layer’s head that reads the most detailed patches; other heads look "
             "elsewhere. By then each patch’s vector has mixed with all the others, and large models even "
             "park information in empty patches. So the weights show where a head reads, not why the model "
             "answered."));
}

void patch(Page& page) {
    const Theme& theme = page.theme();
    const Sight sight = look(page);
    const int usual = remembered(keyOf(sight.trace), [&] {
        return nearAndFar(sight, {0, sight.patches()}).query;
    });
    const int query = chosenPatch(page, sight, usual);
    const std::array<Peak, 2> peaks = remembered(keyOf(sight.trace, query), [&] {
        return nearAndFar(sight, {query, 1}).peaks;
    });
    const bool differ = peaks[0].distance < peaks[1].distance;
    const float full = std::max(weightsOnPatches(sight, peaks[0].head, query + 1).maxCoeff(),
                                weightsOnPatches(sight, peaks[1].head, query + 1).maxCoeff());
    Nodes sides;
    for (const Peak& peak : peaks) {
        const Table weights = page.table(sight.trace, siteOf(peak.head, Stage::Weights));
        const Node picture = weighedPictureOf(sight, weights, query + 1, 425, full);
        const Anchor from = shareOf(picture, sight.shareOf(query)),
                     to = shareOf(picture, sight.shareOf(peak.patch));
        page.add(lookOf(from, to));
        const QString distance = formatNumber(peak.distance, 1);
        const QPoint apart = sight.placeOf(peak.patch) - sight.placeOf(query);
        const Node words =
            columnOf({differ ? headingOf(sides.empty() ? i18n("Near") : i18n("Far")) : Node(),
                      textOf(i18n("layer %1, head %2", peak.head.layer, peak.head.head),
                             {wordSize::number, theme.muted}),
                      space(20),
                      textOf(distance, {44, theme.query, true})
                          .worked(QString("√(%1 × %1 + %2 × %2) = %3")
                                      .arg(qAbs(apart.x()))
                                      .arg(qAbs(apart.y()))
                                      .arg(distance)),
                      paragraphOf(i18n("patches away"), {wordSize::number, theme.query}, 140), space(12),
                      numberOf(weights, query + 1, peak.patch + 1, peak.weight < 0.1 ? 3 : 2,
                               {32, theme.weight, true}),
                      textOf(i18n("weight"), {wordSize::number, theme.weight})},
                     {.gap = 4});
        if (sides.empty())
            page.setNumbers(weights);
        sides.push_back(rowOf({picture, words}, {.gap = 14, .wraps = false}));
    }
    page.show(rowOf(sides, {.gap = 30}));
    page.addFootnote(i18n("a disc’s area is its weight"));
    page.setCaption(
        differ
            ? i18n("The framed patch is a query too, and its arrow points at the other patch that it reads "
                   "most. Of two heads chosen from one layer, the second reaches further, in a single step.")
            : i18n("The framed patch is a query too, and its arrow points at the other patch that it reads "
                   "most. Here the heads of a layer all reach equally far."));
    page.setNotes(i18n("A convolution sees only its neighbours, and needs many layers to cross a picture. In "
                       "a large ViT, some early heads learn to stay near, like a convolution, while others "
                       "look everywhere; late heads nearly all look far."));
}

} // namespace attnlab::lessons::pictures
