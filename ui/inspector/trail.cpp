#include "ui/inspector/trail.h"

#include "ui/inspector/derivation.h"
#include "ui/scene/controls.h"
#include "ui/words/i18n.h"

#include <QJsonArray>

namespace attnlab {
namespace {

const Stored<QJsonArray> followedCells{everyChapter, "sentence.trail", Scope::Sentence,
                                       I18N_NOOP("The cells followed in the inspector")};

QJsonArray cellAsJson(Cell cell) {
    const auto [kind, stage, layer, head] = cell.site;
    return {asText(std::string(nameOf(kind))),
            asText(std::string(nameOf(stage))),
            layer,
            head,
            cell.row,
            cell.column};
}

std::optional<Cell> cellFromJson(const QJsonValue& json) {
    const std::optional<Kind> kind = kindNamed(json[0].toString().toStdString());
    const std::optional<Stage> stage = stageNamed(json[1].toString().toStdString());
    if (!kind || !stage)
        return std::nullopt;
    return Cell{{*kind, *stage, json[2].toInt(-1), json[3].toInt(-1)}, json[4].toInt(-1), json[5].toInt(-1)};
}

} // namespace

bool isCellOf(const std::vector<TracePtr>& traces, const Pin& pin) {
    if (pin.source < 0 || pin.source >= std::ssize(traces))
        return false;
    const Trace& trace = *traces[pin.source];
    const auto [site, row, column] = pin.cell;
    return trace.has(site) && row >= 0 && row < std::ssize(trace.rowTokens(site)) && column >= 0 &&
           column < trace.row(site, row).size();
}

Edit pinCell(const std::optional<Pin>& pin) {
    return [pin](Scene& scene) {
        scene.pin = pin;
        followedCells.clear()(scene);
    };
}

std::vector<Cell> trailFrom(const Scene& scene, const TracePtr& trace, Cell start) {
    const QJsonArray stored = followedCells.in(scene);
    std::vector<Cell> trail{start};
    if (stored.isEmpty() || cellFromJson(stored.first()) != start)
        return trail;
    for (qsizetype i = 1; i < stored.size(); ++i) {
        const std::optional<Cell> cell = cellFromJson(stored[i]);
        if (!cell || !isCellOf({trace}, {0, *cell}))
            break;
        trail.push_back(*cell);
    }
    return trail;
}

Edit openDerivation(Cell anchor) {
    return [anchor](Scene& scene) {
        scene.pin.reset();
        setTrail({anchor})(scene);
    };
}

bool isDerivationOpen(const Scene& scene, Cell anchor) {
    const QJsonArray stored = followedCells.in(scene);
    return !scene.pin && !stored.isEmpty() && cellFromJson(stored.first()) == anchor;
}

Edit setTrail(const std::vector<Cell>& trail) {
    QJsonArray cells;
    for (const Cell cell : trail)
        cells.append(cellAsJson(cell));
    // A start that is no cell has no pin to keep it open.
    return trail.size() > 1 || (!trail.empty() && trail.front().row < 0) ? followedCells.set(cells)
                                                                         : followedCells.clear();
}

} // namespace attnlab
