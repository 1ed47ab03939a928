#include "core/model/classes.h"
#include "ui/explore/controls.h"
#include "ui/explore/display.h"
#include "ui/explore/large_map.h"
#include "ui/explore/tokens/merged_cell.h"
#include "ui/explore/views.h"
#include "ui/explore/wording.h"
#include "ui/inspector/names.h"

#include <numeric>

namespace attnlab::explore {
namespace {

constexpr int mostWordColumns = 24;

/// The stage's matrix that is nearest the head: its own, its layer's, or its stack's.
std::optional<Site> siteNear(const Trace& trace, Head head, Stage stage) {
    for (const Kind kind :
         {head.kind, head.kind == Kind::Cross || trace.layers(head.kind) == 0 ? Kind::Decoder : head.kind}) {
        const Site site{kind, stage, hasLayer(stage) ? head.layer : 0, hasHead(stage) ? head.head : 0};
        if (trace.has(site) && (kind == head.kind || !hasHead(stage)))
            return site;
    }
    return std::nullopt;
}

/// Every matrix around the head, in the order of the stages. A GRU has no heads to choose its encoder by.
QList<Site> sitesAround(const Subject& subject) {
    const Trace& trace = *subject.trace;
    QList<Site> sites;
    const auto addAround = [&](Head head) {
        for (const StageInfo& info : allStages())
            if (const auto site = siteNear(trace, head, info.stage);
                site && info.rows != StageInfo::Axis::One && !sites.contains(*site))
                sites << *site;
    };
    if (trace.has({Kind::Encoder, Stage::State})) {
        for (const StageInfo& info : allStages())
            if (const Site site{Kind::Encoder, info.stage}; trace.has(site))
                sites << site;
        addAround({Kind::Cross});
    } else {
        addAround(subject.head);
    }
    return sites;
}

Site chosenSite(Page& page, const Subject& subject) {
    const QList<Site> sites = sitesAround(subject);
    const QString name = page.value(controls::stage).value_or("weights");
    const std::optional<Stage> stage = stageNamed(name.toStdString());
    if (!stage)
        throw Error("There is no stage named “%1”.", name);
    const QString stackName =
        page.value(controls::stack).value_or(controls::kind.in(page.scene()).value_or(""));
    const Kind stack = kindNamed(stackName.toStdString()).value_or(Kind::Encoder);
    qsizetype chosen = -1;
    QStringList titles;
    for (qsizetype i = 0; i < sites.size(); ++i) {
        const bool twice = std::ranges::count(sites, sites[i].stage, &Site::stage) > 1;
        titles << stageTitle(sites[i].stage) + (twice ? " · " + placeTitle(*subject.trace, sites[i]) : "");
        if (sites[i].stage == *stage && (chosen < 0 || sites[i].kind == stack))
            chosen = i;
    }
    page.addControl({.type = Control::Type::Choice,
                     .name = controls::stage.name,
                     .label = i18n(controls::stage.label),
                     .value = chosen,
                     .choices = titles,
                     .store = [sites](Scene& scene, double index) {
                         const Site site = sites.value(static_cast<qsizetype>(index));
                         controls::stage.set(asText(std::string(nameOf(site.stage))))(scene);
                         controls::stack.set(asText(std::string(nameOf(site.kind))))(scene);
                     }});
    if (chosen < 0 && !subject.hasAttention() && hasHead(*stage))
        throw Unavailable(
            Error("%1 has no attention. Choose another stage, such as its states.", page.scene().model));
    if (chosen < 0)
        throw Unavailable(Error("There is no stage “%1” here. Choose another.", stageTitle(*stage)));
    return sites[chosen];
}

void labelWordColumns(Table& table, const Tokenizer& vocabulary) {
    for (int id = 0; id < table.columns(); ++id)
        table.columnLabels << (id < vocabulary.size() ? labelOf(vocabulary.token(id)) : asText(id));
}

/// Keeps each row's likeliest word, then the likeliest of the rest, in the order of the rows that favour
/// them.
void keepLikeliestWords(Table& table) {
    const Matrix belowTop = table.values.colwise() - table.values.rowwise().maxCoeff();
    const Vector nearest = belowTop.colwise().maxCoeff();
    std::vector<int> ids(table.columns());
    std::iota(ids.begin(), ids.end(), 0);
    std::ranges::stable_sort(ids, std::greater(), [&](int id) { return nearest(id); });
    ids.resize(std::min<std::size_t>(ids.size(),
                                     std::max<std::size_t>(mostWordColumns, (nearest.array() == 0).count())));
    std::ranges::stable_sort(ids, {}, [&](int id) { return strongestIn(belowTop.col(id).transpose(), 0); });
    keepColumns(table, {ids.begin(), ids.end()});
}

QString describeMatrix(const Table& table, const Table& shown) {
    const auto finite = table.values.array().isFinite();
    if (!finite.any())
        return i18n("All %1 numbers are masked or missing.", formatShape(table.values));
    const QString low = formatNumber(finite.select(table.values, INFINITY).minCoeff());
    const QString high = formatNumber(finite.select(table.values, -INFINITY).maxCoeff());
    if (hasWordColumns(table.origin->site.stage))
        return i18n("The likeliest %1 of the vocabulary’s %2 tokens.", shown.columns(), table.columns());
    return i18n("%1 numbers, from %2 to %3.", formatShape(table.values), low, high);
}

} // namespace

void heatmapView(Page& page) {
    const Subject subject = openSubject(page, {.needsAttention = false, .followsStage = true});
    const Site site = chosenSite(page, subject);
    Table shown = page.table(subject.trace, site);
    if (hasWordColumns(site.stage))
        labelWordColumns(shown, subject.trace->model()->targetTokenizer());
    if (hasLabelColumns(site.stage))
        for (const std::string& label : classesOf(*subject.trace)->labels)
            shown.columnLabels << asText(label);
    // An import can take gigabytes, so there is a second table only if the one shown leaves something out.
    std::optional<Table> whole;
    const Selection selection = chosenSelection(page, *subject.trace, site);
    if (hasWordColumns(site.stage) || changesAnyOf(selection, *subject.trace, site))
        whole = shown;
    shown = displayed(page, *subject.trace, std::move(shown), selection);
    const Table& table = whole ? *whole : shown;
    std::optional<Table> everyWord;
    if (hasWordColumns(site.stage)) {
        everyWord = shown;
        keepLikeliestWords(shown);
    }
    const bool byKey = isQueryByKey(site.stage) || site.stage == Stage::PositionBias;

    Room room = roomForMap(page, shown);
    room.inspected = pinIn(page, {&shown});
    room.inspectorBeside = byKey || shown.rows() > 12;
    if (site.stage == Stage::Weights) {
        room.note = hiddenShareNote(table, shown);
        room.derived = deriveMergedCell(page, table, shown);
        page.setCaption(describeWeight(table, shown, placeIn(shown, subject.selected(page, table.values))));
    } else {
        page.setTitle(stageTitle(site.stage) + " · " + placeTitle(*subject.trace, site));
        page.setCaption(describeMatrix(table, shown));
    }
    if (hasHead(site.stage))
        noteSharedKeys(page, subject);
    drawLargeMap(page, arrange(page, subject, room), shown, displayScale(page, shown),
                 byKey ? queryKeyAxes()
                 : hasWordColumns(site.stage) || hasLabelColumns(site.stage)
                     ? QString()
                     : i18n("rows: tokens · columns: dimensions"));
    page.setNumbers(std::move(everyWord ? *everyWord : shown));
}

} // namespace attnlab::explore
