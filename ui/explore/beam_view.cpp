#include "core/model/beam_search.h"
#include "ui/explore/arrange.h"
#include "ui/explore/digests.h"
#include "ui/explore/views.h"
#include "ui/explore/wording.h"
#include "ui/library/library.h"

namespace attnlab::explore {
namespace {

constexpr int widestBeam = 5;
constexpr int droppedShown = 2;
constexpr double resultLine = 27;

using SharedTree = std::shared_ptr<const BeamTree>;

SharedTree rememberedSearch(const Page& page, const Subject& subject, int width) {
    return remembered(
        keyOf(subject.trace, width),
        [&] {
            return std::make_shared<const BeamTree>(
                beamSearch(*subject.trace->model(), subject.request, width, page.stop()));
        },
        [](const BeamTree& tree) { return Cost{tree.nodes.size() * sizeof(BeamNode)}; });
}

std::set<int> pathTo(const BeamTree& tree, int last) {
    std::set<int> path;
    for (int node = last; node >= 0; node = tree.nodes[node].parent)
        path.insert(node);
    return path;
}

void drawBeamNode(const Part& part, const QRectF& box, const BeamNode& node, bool best) {
    const Theme& theme = part.theme();
    drawBox(part, box,
            best        ? Ink{theme.tint(theme.weight), theme.weight, 2}
            : node.kept ? Ink{theme.panel, theme.muted, 1.2}
                        : Ink{theme.background, theme.rule, 1.2, true},
            7);
    const QString word = labelOf(node.token);
    const QString share = formatShare(std::exp(node.logProbability));
    const TextStyle quiet{textSize::smallest, theme.muted};
    const bool twoLines = box.height() >= 44;
    const double room = box.width() - 10 - (twoLines ? 0 : textWidth(share, quiet) + 8);
    drawLabel(part, word, twoLines ? box.center() - QPointF(0, 10) : leftOf(box, -6),
              fitted({word}, {twoLines ? textSize::label : 18, node.kept ? theme.text : theme.muted}, room),
              twoLines ? Qt::AlignHCenter : Qt::AlignLeft, room);
    drawLabel(part.sub("share"), share, twoLines ? box.center() + QPointF(0, 12) : rightOf(box, -5), quiet,
              twoLines ? Qt::AlignHCenter : Qt::AlignRight);
    part.add(Hotspot{
        box, i18n("%1 has %2 after the words before it.", inQuotes(word), formatShare(node.probability))});
}

/// A column for each step up to `now`, with the likeliest path on top.
void drawBeamTree(Page& page, const QRectF& area, const BeamTree& tree, int width, int now) {
    const int steps = tree.nodes.back().step + 1;
    const int rows = width + droppedShown;
    const Slots lines = Slots::fit(area.top(), area.bottom(), rows, 1, 76);
    const double narrowest = lines.pitch >= 52 ? 112 : 150;
    const auto room = static_cast<int>(area.width() / narrowest);
    const Slots columns = Slots::fit(area.left(), area.right(), steps, narrowest, 190, now - (room - 1) / 2);
    const std::set<int> best = now == steps - 1 ? pathTo(tree, tree.results.front().node) : std::set<int>();
    QMap<int, QRectF> boxes;
    QMap<int, int> ranks;
    for (int index = 0; const BeamNode& node : tree.nodes) {
        if (const int rank = ranks[node.step]++;
            rank < rows && node.step <= now && columns.span.contains(node.step))
            boxes[index] = rectAround({columns.centre(node.step), lines.centre(rank)},
                                      lines.pitch >= 52 ? 0.55 * columns.pitch + 20 : columns.pitch - 30,
                                      std::min(lines.pitch - 6, 50.0));
        ++index;
    }
    for (auto box = boxes.begin(); box != boxes.end(); ++box) {
        const BeamNode& node = tree.nodes[box.key()];
        const bool onBest = best.contains(box.key());
        const Part part = page.part("node", box.key());
        if (boxes.contains(node.parent))
            part.sub("edge").add(
                PathMark{curveBetween(rightOf(boxes[node.parent]), leftOf(*box), Qt::Horizontal),
                         {.stroke = onBest      ? page.theme().weight
                                    : node.kept ? page.theme().muted
                                                : page.theme().rule,
                          .width = onBest ? 3 : 1.5}});
        drawBeamNode(part, *box, node, onBest);
    }
    if (columns.partial())
        page.addFootnote(i18n("steps %1 to %2 of %3", columns.span.first + 1, columns.span.end(), steps));
}

/// Those that have ended by step `now`.
void drawBeamResults(Page& page, QRectF area, const BeamTree& tree, int now) {
    const TextStyle quiet{textSize::smallest, page.theme().muted};
    drawLabel(page.part("results"), i18n("finished paths, by log-probability per token"),
              leftOf(takeTop(area, resultLine)), quiet, Qt::AlignLeft);
    for (bool first = true; const BeamResult& result : tree.results) {
        if (tree.nodes[result.node].step > now)
            continue;
        QRectF line = takeTop(area, resultLine);
        const Part part = page.part("result", result.node);
        const TextStyle style{page.isNarrow() ? textSize::smallest : textSize::label,
                              first ? page.theme().weight : page.theme().text, first};
        drawLabel(part.sub("score"), formatNumber(result.score, 2), leftOf(takeLeft(line, 72)), style,
                  Qt::AlignLeft);
        drawLabel(part, asText(result.text), leftOf(line), style, Qt::AlignLeft, line.width());
        first = false;
    }
}

} // namespace

void beamView(Page& page) {
    const Subject subject = openSubject(page, {.needsAttention = false, .generate = 8});
    const ModelPtr model = subject.trace->model();
    page.setTitle(i18n("Beam search"));
    if (!model || !model->info().predictsWords || model->info().decoderLayers == 0)
        throw Unavailable(Error("Beam search takes a model that writes text."));
    const int width = page.slider("beams", i18n("Beam width"), 1, widestBeam, 3);
    const SharedTree tree = rememberedSearch(page, subject, width);
    const int steps = tree->nodes.back().step + 1;
    const int now =
        page.slider("sentence.step", i18n("Step"), 1, steps, steps, {.walked = true, .resettable = false}) -
        1;
    const double results = resultLine * (width + 1);
    const double height = 56.0 * (width + droppedShown) + results + 8;
    QRectF area =
        arrange(page, subject,
                {.least = {112.0 * std::min(steps, 24), height}, .columnHeight = height, .captioned = false});
    drawBeamResults(page, takeBottom(area, results), *tree, now);
    takeBottom(area, 8);
    drawBeamTree(page, area, *tree, width, now);
    page.setTitle(i18n("Beam search of width %1", width));
    page.addFootnote(i18n("percentages are of the whole path; dashed words were dropped"));

    Table numbers{Matrix(tree->results.size(), 1), {}, {i18n("log-probability per token")}};
    for (const BeamResult& result : tree->results) {
        numbers.values(numbers.rowLabels.size(), 0) = static_cast<float>(result.score);
        numbers.rowLabels << asText(result.text);
    }
    page.setNumbers(numbers);
}

} // namespace attnlab::explore
