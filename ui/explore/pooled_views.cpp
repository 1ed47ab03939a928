#include "ui/explore/controls.h"
#include "ui/explore/derivations.h"
#include "ui/explore/display.h"
#include "ui/explore/large_map.h"
#include "ui/explore/navigator.h"
#include "ui/explore/tokens/merged_cell.h"
#include "ui/explore/views.h"
#include "ui/explore/wording.h"
#include "ui/figures/labels.h"
#include "ui/library/library.h"

// Views of several heads at once: their mean, and rollout.

namespace attnlab::explore {
namespace {

Edit storeHeads(const std::set<Head>& heads) {
    QJsonArray stored;
    for (const Head head : heads)
        stored.append(QJsonArray{head.layer, head.head});
    return controls::meanHeads.set(stored);
}

std::set<Head> headsOfLayer(const Subject& subject) {
    std::set<Head> heads;
    for (int head = 0; head < subject.trace->heads(subject.head.kind); ++head)
        heads.insert({subject.head.kind, subject.head.layer, head});
    return heads;
}

/// Those of the chosen layer, until the user picks others.
std::set<Head> averagedHeads(Page& page, const Subject& subject) {
    std::set<Head> heads;
    for (const QJsonValue pair : page.value(controls::meanHeads))
        if (const Head head{subject.head.kind, pair[0].toInt(-1), pair[1].toInt(-1)};
            subject.trace->has(siteOf(head, Stage::Weights)))
            heads.insert(head);
        else
            page.addNotice(
                {i18n("Some of the chosen heads don’t exist here. The footer names those in the mean.")});
    return heads.empty() ? headsOfLayer(subject) : heads;
}

/// Adds the clicked heads, or takes them out if all are in. The last head stays.
Edit toggleHeads(const std::shared_ptr<const std::set<Head>>& chosen, const std::vector<Head>& clicked) {
    return [=](Scene& scene) {
        std::set<Head> heads = *chosen;
        if (std::ranges::includes(heads, clicked))
            std::erase_if(heads, [&](Head head) { return std::ranges::binary_search(clicked, head); });
        else
            heads.insert(clicked.begin(), clicked.end());
        if (!heads.empty())
            storeHeads(heads)(scene);
    };
}

/// "layer 0; layer 2: heads 1, 3".
QString listHeads(const Subject& subject, const std::set<Head>& heads) {
    QMap<int, QStringList> byLayer;
    for (const Head head : heads)
        byLayer[head.layer] << asText(head.head);
    const int perLayer = subject.trace->heads(subject.head.kind);
    if (std::ssize(heads) == std::ssize(headsOf(*subject.trace, subject.head.kind)))
        return i18n("every head of every layer");
    QStringList parts;
    for (auto layer = byLayer.begin(); layer != byLayer.end(); ++layer)
        parts << (layer->size() == perLayer ? i18n("every head of layer %1", layer.key())
                                            : i18n("layer %1, head %2", layer.key(), layer->join(", ")));
    return parts.join("; ");
}

/// Several heads' weights in one matrix, and those of the heads that lack some.
struct Pooled {
    Matrix values;
    std::vector<Head> incomplete;

    std::size_t bytes() const { return bytesOf(values); }
};

struct DrawnPool {
    Table all;
    Table shown;
    QPoint cell; ///< Within `shown`: the pinned one, or else the most telling.
};

/// Draws weights that stand in for the head's own, so that the same two tokens stay pinned.
DrawnPool drawPooled(Page& page, const Subject& subject, const QString& name, const Matrix& values,
                     const std::function<Derivation(QPoint cell)>& derive) {
    Table all = subject.table(page, Stage::Weights);
    all.values = values;
    all.origin->workedOut = name;
    const Table shown = displayed(page, *subject.trace, all);
    Room room = roomForMap(page, shown);
    room.note = hiddenShareNote(all, shown);
    const std::optional<QPoint> pinned = subject.pinned(page);
    room.derived = deriveMergedCell(page, all, shown, false);
    if (pinned && !room.derived && page.setup().inspector)
        room.derived = derive(*pinned);
    room.inspectorBeside = room.exportsCaption = true;
    drawLargeMap(page, arrange(page, subject, room), shown, weightScale(page, shown.values), queryKeyAxes());
    page.setNumbers(shown);
    return {all, shown, placeIn(shown, subject.selected(page, values))};
}

} // namespace

void meanView(Page& page) {
    const Subject subject = openSubject(page);
    const auto heads = std::make_shared<const std::set<Head>>(averagedHeads(page, subject));
    const std::vector<Head> all = headsOf(*subject.trace, subject.head.kind);
    if (page.setup().onScreen)
        page.setNavigator(
            navigatorFor(page, subject, {.chosen = *heads, .toggle = [&](const std::vector<Head>& clicked) {
                                             return toggleHeads(heads, clicked);
                                         }}));
    page.button(i18n("Choose every head"), storeHeads({all.begin(), all.end()}));
    page.setTitle(i18n("%1 · mean of %2 of %3 heads", subject.title(), heads->size(), all.size()));
    page.addFootnote(listHeads(subject, *heads));

    const Pooled mean = remembered(keyOf(subject.trace, *heads), [&] {
        Pooled pooled{meanWeights(*subject.trace, std::vector(heads->begin(), heads->end()), page.stop())};
        if (pooled.values.hasNaN())
            for (const Head head : *heads)
                if (subject.trace->matrix(siteOf(head, Stage::Weights)).hasNaN())
                    pooled.incomplete.push_back(head);
        return pooled;
    });
    if (!mean.incomplete.empty())
        page.addNotice(
            {i18n("The mean is missing wherever one of its heads is (%1).", nameHeads(mean.incomplete))});
    const DrawnPool drawn = drawPooled(page, subject, i18n("mean"), mean.values, [&](QPoint cell) {
        return deriveMean(*subject.trace, std::vector(heads->begin(), heads->end()), cell);
    });
    page.setHint(i18n("click a cell, or thumbnails to add or remove heads"));
    page.setCaption(describeWeight(drawn.all, drawn.shown, drawn.cell));
}

void rolloutView(Page& page) {
    const Subject subject = openSubject(page, {.unusable = Kind::Cross, .startsAtLastLayer = true});
    const Head head = subject.head;
    page.setTitle(i18n("%1 · rollout to layer %2", subject.title(), head.layer));
    if (head.kind == Kind::Cross ||
        subject.trace->queries(head.kind).size() != subject.trace->keys(head.kind).size())
        throw Unavailable(
            Error("Rollout needs self-attention, where the queries and the keys are the same tokens."));
    page.addControl({.name = controls::layer.name,
                     .label = i18n("Up to layer"),
                     .value = head.layer,
                     .high = subject.trace->layers(head.kind) - 1.0,
                     .readout = asText(head.layer),
                     .store = [head](Scene& scene, double layer) {
                         chooseHead({head.kind, qRound(layer), head.head})(scene);
                     }});
    page.addFootnote(i18n("each layer’s mean weights, mixed equally with the residual, then multiplied"));
    const auto rolledOutTo = [&](int layer) {
        return remembered(keyOf(subject.trace, head.kind, layer), [&] {
            Pooled pooled;
            pooled.values = rollout(*subject.trace, head.kind, layer, page.stop(), &pooled.incomplete);
            return pooled;
        });
    };
    const Pooled reach = rolledOutTo(head.layer);
    if (!reach.incomplete.empty())
        page.addNotice(
            {i18n("The rollout leaves out rows with missing numbers (%1).", nameHeads(reach.incomplete))});
    const auto [all, shown, cell] =
        drawPooled(page, subject, i18n("rollout"), reach.values, [&](QPoint pinned) {
            return deriveRollout(*subject.trace, head.kind, head.layer,
                                 head.layer > 0 ? rolledOutTo(head.layer - 1).values : Matrix(), pinned);
        });
    const float share = shown.values(cell.y(), cell.x());
    page.setCaption(
        showsShares(all, shown, cell.y())
            ? i18n("By this estimate, %1 of what %2 holds after layer %3 comes from the input token %4.",
                   formatPercent(share), quotedAmong(shown.rowLabels, cell.y()), head.layer,
                   quotedAmong(shown.columnLabels, cell.x()))
            : describeWeight(all, shown, cell));
}

} // namespace attnlab::explore
