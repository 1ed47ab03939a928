#include "core/model/effects.h"
#include "ui/explore/arrange.h"
#include "ui/explore/controls.h"
#include "ui/explore/derivations.h"
#include "ui/explore/display.h"
#include "ui/explore/navigator.h"
#include "ui/explore/ranking/head_chart.h"
#include "ui/explore/ranking/measuring.h"
#include "ui/explore/views.h"
#include "ui/explore/wording.h"

namespace attnlab::explore {
namespace {

constexpr double rankedLabels = 44;
constexpr double narrowestRanked = 88;

/// A row for each head, and a column for each order but Position. Muting is measured only if it is asked for.
Table measuresOf(Page& page, const Subject& subject, const std::vector<HeadDigest>& digests,
                 HeadOrder order) {
    Table table{
        Matrix(digests.size(), 4),
        {},
        {i18n("entropy"), i18n("previous-token share"), i18n("self share"), i18n("first-token share")}};
    for (int row = 0; const HeadDigest& digest : digests) {
        const auto [entropy, previous, self, first] = digest.statistics;
        table.values.row(row++) = Eigen::RowVector4d(entropy, previous, self, first).cast<float>();
        table.rowLabels << i18n("layer %1, head %2", digest.head.layer, digest.head.head);
    }
    if (order == HeadOrder::Muting) {
        const std::vector<double> effects = mutingEffectsSoFar(page, subject);
        table.values.conservativeResize(Eigen::NoChange, 5);
        table.values.col(4) = Eigen::Map<const Eigen::VectorXd>(effects.data(), table.rows()).cast<float>();
        table.columnLabels << i18n("effect of muting");
    }
    return table;
}

QString meaningOf(HeadOrder order, bool byProbability) {
    switch (order) {
    case HeadOrder::Position:
        break;
    case HeadOrder::Entropy:
        return i18n("Mean entropy of a row in bits, the most focused head first.");
    case HeadOrder::PreviousToken:
        return i18n("Mean weight on the key one place before the query.");
    case HeadOrder::Self:
        return i18n("Mean weight on the key at the query’s own place.");
    case HeadOrder::FirstToken:
        return i18n("Mean weight on the first key.");
    case HeadOrder::Muting:
        return byProbability ? i18n("The change in the output’s log-probability when the head is muted, the "
                                    "most harmful first.")
                             : i18n("How much the last layer’s vectors change when the head is muted.");
    }
    return {};
}

void drawOpenableHead(Page& page, const QRectF& place, const Subject& subject, const HeadDigest& digest,
                      const ColourScale& scale) {
    const Head head = digest.head;
    drawHeadThumbnail(page.part("head", head.layer).sub(",", head.head), place, *subject.trace, digest,
                      scale);
    page.hotspots.push_back({place, i18n("layer %1, head %2", head.layer, head.head), openHead(head)});
}

/// Layers are rows, unless there are so many that they fit better as columns.
void drawHeadGrid(Page& page, const QRectF& whole, const Subject& subject,
                  const std::vector<HeadDigest>& digests, const ColourScale& scale) {
    const int layers = subject.trace->layers(subject.head.kind);
    const int heads = subject.trace->heads(subject.head.kind);
    const bool turned = !page.isNarrow() && layers > heads && layers > 6;
    const QSize count = turned ? QSize(layers, heads) : QSize(heads, layers);
    const QRectF area = whole.adjusted(page.isNarrow() ? 68 : 84, 28, 0, 0);
    const double down = std::min(area.height() / count.height(), area.width() / count.width());
    // Many small maps are easier to tell apart when a little wider than high.
    const QSizeF pitch(std::min(area.width() / count.width(), down * (down < 70 ? 1.7 : 1)), down);
    const QRectF grid =
        rectAround(area.center(), pitch.width() * count.width(), pitch.height() * count.height());
    const TextStyle style{page.isNarrow() || down < 50 ? textSize::smallest : 18, page.theme().muted};
    const int group = headsPerKey(*subject.trace);
    const auto name = [](bool ofLayer, int index) {
        return ofLayer ? i18n("layer %1", index) : i18n("head %1", index);
    };
    const bool spelled = textWidth(name(turned, count.width() - 1), style) + 6 <= pitch.width();
    if (!spelled)
        drawLabel(page, turned ? i18n("layer") : i18n("head"), grid.topLeft() - QPointF(8, 14), style,
                  Qt::AlignRight);
    for (const HeadDigest& digest : digests) {
        const QPoint at = turned ? QPoint(digest.head.layer, digest.head.head)
                                 : QPoint(digest.head.head, digest.head.layer);
        const QRectF cell(grid.topLeft() + QPointF(at.x() * pitch.width(), at.y() * pitch.height()), pitch);
        drawOpenableHead(page, grown(cell, -std::max(1.5, down * 0.04)), subject, digest, scale);
        if (at.x() == 0 && at.y() % static_cast<int>(std::ceil(18 / down)) == 0)
            drawLabel(page, name(!turned, at.y()), leftOf(cell, 8), style, Qt::AlignRight);
        if (at.y() == 0 && at.x() % static_cast<int>(std::ceil(22 / pitch.width())) == 0)
            drawLabel(page, spelled ? name(turned, at.x()) : asText(at.x()), topOf(cell, 14), style);
        if (group > 1 && digest.head.head % group == 0 && digest.head.head > 0)
            drawLine(page, {cell.topLeft(), turned ? cell.topRight() : cell.bottomLeft()},
                     {.stroke = page.theme().key, .width = 2});
    }
    if (group > 1)
        page.addFootnote(i18n("heads between green lines share their keys and values"));
}

/// The fewest columns at which `count` labelled thumbnails fit; if none do, those of the smallest allowed.
QSize rankedGrid(QSizeF room, int count) {
    const int most = std::max(1, static_cast<int>(room.width() / narrowestRanked));
    for (int columns = 1;; ++columns) {
        const int rows = static_cast<int>(room.height() / (0.72 * room.width() / columns + rankedLabels));
        if (rows * columns >= count || columns == most)
            return {columns, std::clamp((count + columns - 1) / columns, 1, std::max(rows, 1))};
    }
}

/// The index among `digests` of the head whose measure the inspector is open on, or −1.
int inspectedAmong(const Scene& scene, const std::vector<HeadDigest>& digests) {
    const QJsonArray stored = controls::inspectedHead.in(scene);
    const auto found = std::ranges::find_if(digests, [&](const HeadDigest& digest) {
        return stored == QJsonArray{digest.head.layer, digest.head.head};
    });
    return found == digests.end() ? -1 : static_cast<int>(found - digests.begin());
}

void offerMeasure(Page& page, const QRectF& number, Head head, bool inspected) {
    const QRectF place = number.adjusted(-8, 0, 8, 0);
    Edit click = [head](Scene& scene) {
        controls::inspectedHead.set({head.layer, head.head})(scene);
        // The inspector leaves room for fewer heads, so the page becomes the one with this head.
        controls::headsPage.clear()(scene);
    };
    if (inspected) {
        click = controls::inspectedHead.clear();
        drawBox(page.part("inspected"), place, {.stroke = page.theme().text, .width = 2}, 4);
    }
    page.hotspots.push_back(
        {place, i18n("Click to see the measure of layer %1, head %2 worked out.", head.layer, head.head),
         click});
}

void drawRankedHeads(Page& page, const QRectF& area, const Subject& subject,
                     const std::vector<HeadDigest>& digests, const Vector& measure, bool ascending,
                     bool shares, const ColourScale& scale) {
    const std::vector<int> ranking =
        rankOrder(std::vector<double>(measure.begin(), measure.end()), ascending);
    const auto count = static_cast<int>(ranking.size());
    const QSize grid = rankedGrid(area.size(), count);
    const int perPage = grid.width() * grid.height();
    const int inspected = inspectedAmong(page.scene(), digests);
    const auto inspectedRank = inspected < 0 ? 0 : std::ranges::find(ranking, inspected) - ranking.begin();
    const SliderOptions pages{.high = (count + perPage - 1) / perPage,
                              .initial = inspectedRank / perPage + 1};
    const int first = count > perPage ? perPage * (page.control(controls::headsPage, pages) - 1) : 0;
    const int last = std::min(count, first + perPage) - 1;
    const QSizeF pitch(area.width() / grid.width(), area.height() / grid.height());
    const double side = std::min(pitch.width() - 10, pitch.height() - rankedLabels - 6);
    for (int rank = first; rank <= last; ++rank) {
        const HeadDigest& digest = digests[ranking[rank]];
        const int line = (rank - first) / grid.width();
        const QPointF centre = area.topLeft() + QPointF(((rank - first) % grid.width() + 0.5) * pitch.width(),
                                                        (line + 0.5) * pitch.height() - rankedLabels / 2);
        const QRectF place = rectAround(centre, side, side);
        const Part part = page.part("rank", ranking[rank]);
        const double value = measure(ranking[rank]);
        drawOpenableHead(page, place, subject, digest, scale);
        const QRectF number = drawLabel(part.sub("value"),
                                        std::isnan(value) ? i18n("no value")
                                        : shares          ? formatPercent(value)
                                                          : formatNumber(value, 2),
                                        bottomOf(place, 13), {18, {}, true});
        offerMeasure(page, number, digest.head, ranking[rank] == inspected);
        drawLabel(part,
                  pitch.width() > 140 ? i18n("layer %1, head %2", digest.head.layer, digest.head.head)
                                      : i18n("L%1 H%2", digest.head.layer, digest.head.head),
                  bottomOf(place, 34), {textSize::smallest, page.theme().muted});
    }
    if (count > perPage)
        page.addFootnote(i18n("ranks %1 to %2 of %3", first + 1, last + 1, count));
}

QString hiddenOverAllHeads(const Subject& subject, const std::vector<HeadDigest>& digests,
                           const Table& shown) {
    if (shown.columns() == std::ssize(subject.trace->keys(subject.head.kind)))
        return {};
    double total = 0;
    double count = 0;
    for (const HeadDigest& digest : digests) {
        if (!std::isnan(digest.hiddenShare)) {
            total += digest.hiddenShare;
            ++count;
        }
    }
    return hiddenShareNote(count > 0 ? total / count : NAN);
}

} // namespace

void headsView(Page& page) {
    const Subject subject = openSubject(page);
    const HeadDigests digests = digestsOf(page, subject.trace, subject.head.kind);
    const int orders = static_cast<int>(HeadOrder::Muting) + (subject.trace->model() ? 1 : 0);
    const auto order = static_cast<HeadOrder>(page.control(controls::headOrder, {.count = orders}).index);
    const Table measures = measuresOf(page, subject, *digests, order);
    const Table shown = displayed(page, *subject.trace, subject.table(page, Stage::Weights));
    const ColourScale scale = weightScale(page, extremesOf(*digests));
    for (const HeadDigest& digest : *digests)
        noteMissingCells(page, digest.thumbnail.values);
    noteUnmeasuredRows(page, *digests, true);

    const int layers = subject.trace->layers(subject.head.kind);
    const int heads = subject.trace->heads(subject.head.kind);
    const bool ranked = order != HeadOrder::Position;
    const double rankedHeight = 135 * std::ceil(std::min(layers * heads, 36) / 6.0);
    std::optional<Derivation> derived;
    if (const int index = inspectedAmong(page.scene(), *digests);
        ranked && index >= 0 &&
        (order != HeadOrder::Muting || !std::isnan(measures.values(index, Eigen::last))))
        derived = deriveMeasure(page, subject, digests->at(index).head, order,
                                measures.values(index, static_cast<int>(order) - 1));
    page.afterPin = controls::inspectedHead.clear();
    const QRectF area =
        arrange(page, subject,
                {.least = (QSizeF(std::max(layers, heads), std::min(layers, heads)) * 44 + QSizeF(84, 28))
                              .expandedTo({0, derived ? 400.0 : 0.0}),
                 .columnHeight = ranked ? std::max(rankedHeight, 300.0)
                                        : std::min(200.0, (page.stage().width() - 68) / heads) * layers + 28,
                 .derived = derived,
                 .captioned = ranked,
                 .exportsCaption = true,
                 .note = hiddenOverAllHeads(subject, *digests, shown)});
    if (ranked) {
        const bool byProbability =
            order == HeadOrder::Muting && effectMeasure(*subject.trace) == EffectMeasure::LogProbability;
        const bool ascending = byProbability || order == HeadOrder::Entropy;
        drawRankedHeads(page, area, subject, *digests, measures.values.col(static_cast<int>(order) - 1),
                        ascending, !ascending && std::ranges::all_of(*digests, &HeadDigest::shares), scale);
        page.setCaption(meaningOf(order, byProbability));
        page.setHint(i18n("click a number to see where it comes from"));
    } else {
        drawHeadGrid(page, area, subject, *digests, scale);
    }
    page.setTitle(i18n("%1 · all heads", subject.title()));
    page.addFootnote(queryKeyAxes());
    page.setLegend(scale);
    page.setNumbers(measures);
}

} // namespace attnlab::explore
