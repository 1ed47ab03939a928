#include "core/model/beam_search.h"
#include "ui/explore/arrange.h"
#include "ui/explore/controls.h"
#include "ui/explore/derivations.h"
#include "ui/explore/digests.h"
#include "ui/explore/views.h"
#include "ui/explore/wording.h"
#include "ui/library/library.h"

namespace attnlab::explore {
namespace {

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

/// What is saved of a path: its nodes' numbers change with the width and the what-ifs.
QJsonArray idsAlong(const BeamTree& tree, int last) {
    QJsonArray ids;
    for (const int node : pathTo(tree, last))
        ids.append(tree.nodes[node].token.id);
    return ids;
}

/// The number that the inspector is open on: a node's percentage, or the score of the path that ends there.
struct BeamNumber {
    int node = -1;
    bool score = false;

    bool operator==(const BeamNumber&) const = default;
};

BeamNumber inspectedNumber(const Scene& scene, const BeamTree& tree, int now) {
    const QJsonArray ids = controls::inspectedPath.in(scene);
    for (int node = 0; node < std::ssize(tree.nodes) && tree.nodes[node].step <= now; ++node)
        if (tree.nodes[node].step + 1 == ids.size() && idsAlong(tree, node) == ids)
            return {node, controls::inspectsScore.in(scene).value_or(false) &&
                              std::ranges::count(tree.results, node, &BeamResult::node) > 0};
    return {};
}

void closeBeamInspector(Scene& scene) {
    controls::inspectedPath.clear()(scene);
    controls::inspectsScore.clear()(scene);
}

/// Lets a click open the inspector on a number, or close it again, and frames the one that it is open on.
void offerBeamNumber(Page& page, const QRectF& place, const QString& tip, const BeamTree& tree,
                     BeamNumber number, BeamNumber inspected) {
    Edit click = [ids = idsAlong(tree, number.node), number](Scene& scene) {
        controls::inspectedPath.set(ids)(scene);
        controls::inspectsScore.set(number.score)(scene);
    };
    if (number == inspected) {
        click = closeBeamInspector;
        drawBox(page.part("inspected"), place, {.stroke = page.theme().text, .width = 2.5}, 7);
    }
    page.hotspots.push_back({place, tip + '\n' + i18n("Click to see where it comes from."), click});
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
}

/// A column for each step up to `now`, with the likeliest path on top.
void drawBeamTree(Page& page, const QRectF& area, const BeamTree& tree, int width, int now,
                  BeamNumber inspected) {
    const int steps = tree.nodes.back().step + 1;
    const int rows = width + droppedShown;
    const Slots lines = Slots::fit(area.top(), area.bottom(), rows, 1, 76);
    const double narrowest = lines.pitch >= 52 ? 112 : 150;
    const auto room = static_cast<int>(area.width() / narrowest);
    const Slots columns = Slots::fit(area.left(), area.right(), steps, narrowest, 190, now - (room - 1) / 2);
    const std::vector<int> best = pathTo(tree, now == steps - 1 ? tree.results.front().node : -1);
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
        const bool onBest = std::ranges::binary_search(best, box.key());
        const Part part = page.part("node", box.key());
        if (boxes.contains(node.parent))
            part.sub("edge").add(
                PathMark{curveBetween(rightOf(boxes[node.parent]), leftOf(*box), Qt::Horizontal),
                         {.stroke = onBest      ? page.theme().weight
                                    : node.kept ? page.theme().muted
                                                : page.theme().rule,
                          .width = onBest ? 3 : 1.5}});
        drawBeamNode(part, *box, node, onBest);
        offerBeamNumber(page, *box,
                        i18n("%1 has %2 after the words before it.", inQuotes(labelOf(node.token)),
                             formatShare(node.probability)),
                        tree, {box.key()}, inspected);
    }
    const TextStyle quiet{textSize::smallest, page.theme().muted};
    if (columns.span.first > 0)
        drawLabel(page.part("earlier"), "…", {columns.start + 3, lines.centre(0)}, quiet);
    if (columns.span.end() <= now)
        drawLabel(page.part("later"), "…", {columns.end() - 3, lines.centre(0)}, quiet);
    if (columns.partial())
        page.addFootnote(i18n("steps %1 to %2 of %3", columns.span.first + 1, columns.span.end(), steps));
}

/// Those that have ended by step `now`.
void drawBeamResults(Page& page, QRectF area, const BeamTree& tree, int now, BeamNumber inspected) {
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
        const QRectF score = drawLabel(part.sub("score"), formatNumber(result.score, 2),
                                       leftOf(takeLeft(line, 72)), style, Qt::AlignLeft);
        offerBeamNumber(page, rectAround(score.center(), score.width() + 10, resultLine), asText(result.text),
                        tree, {result.node, true}, inspected);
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
    const int width = page.control(controls::beamWidth);
    const SharedTree tree = rememberedSearch(page, subject, width);
    const int steps = tree->nodes.back().step + 1;
    const int now = page.control(controls::beamStep,
                                 {.high = steps, .initial = steps, .walked = true, .resettable = false}) -
                    1;
    const double results = resultLine * (width + 1);
    const double height = 56.0 * (width + droppedShown) + results + 8;
    Room room{.least = {112.0 * std::min(steps, 24), height}, .columnHeight = height, .captioned = false};
    const BeamNumber inspected = inspectedNumber(page.scene(), *tree, now);
    if (inspected.node >= 0)
        room.derived = derivePath(*tree, inspected.node, inspected.score);
    page.afterPin = closeBeamInspector;
    QRectF area = arrange(page, subject, room);
    drawBeamResults(page, takeBottom(area, results), *tree, now, inspected);
    takeBottom(area, 8);
    drawBeamTree(page, area, *tree, width, now, inspected);
    page.setTitle(i18n("Beam search of width %1", width));
    page.addFootnote(i18n("percentages are of the whole path; dashed words were dropped"));

    page.setHint(i18n("click a number to see where it comes from"));

    Table numbers{Matrix(tree->results.size(), 1), {}, {i18n("log-probability per token")}};
    for (const BeamResult& result : tree->results) {
        numbers.values(numbers.rowLabels.size(), 0) = static_cast<float>(result.score);
        numbers.rowLabels << asText(result.text);
    }
    page.setNumbers(numbers);
}

} // namespace attnlab::explore
