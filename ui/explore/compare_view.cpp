#include "ui/explore/arrange.h"
#include "ui/explore/comparing/counterpart.h"
#include "ui/explore/controls.h"
#include "ui/explore/derivations.h"
#include "ui/explore/display.h"
#include "ui/explore/tokens/menus.h"
#include "ui/explore/tokens/merged_cell.h"
#include "ui/explore/views.h"
#include "ui/explore/wording.h"
#include "ui/figures/labels.h"
#include "ui/figures/parts/heatmap_layout.h"
#include "ui/figures/parts/label_room.h"
#include "ui/figures/parts/level_maps.h"
#include "ui/inspector/trail.h"

namespace attnlab::explore {
namespace {

constexpr double sideHeading = 34;

struct Side {
    QString heading;
    Table table;
    ColourScale scale;
    std::optional<QPoint> ringed; ///< A key and a query of its run.
};

Subject counterpartOf(Page& page, const Subject& subject, Counterpart counterpart) {
    Subject other = counterpartRun(page, subject, counterpart);
    if (counterpart == Counterpart::Sentence || counterpart == Counterpart::Original)
        return other;
    if (!other.hasAttention())
        other.head.kind = usualKind(*other.trace);
    if (!other.hasAttention())
        throw Unavailable(Error("%1 has no attention, so there are no heads to show. Choose another model.",
                                other.trace->model()->info().name));
    const auto choose = [&](const Integer& slider, int count, int initial) {
        return count > 1 ? page.control(slider, {.high = count - 1, .initial = initial % count}) : 0;
    };
    other.head.layer = choose(controls::otherLayer, other.trace->layers(other.head.kind), subject.head.layer);
    other.head.head = choose(controls::otherHead, other.trace->heads(other.head.kind),
                             subject.head.head + (counterpart == Counterpart::Head));
    return other;
}

QString headingOf(const Subject& side, Counterpart counterpart) {
    if (counterpart == Counterpart::Head)
        return i18n("layer %1, head %2", side.head.layer, side.head.head);
    const QString name = runName(side, counterpart);
    return counterpart == Counterpart::Model ? name + " · " + i18n("L%1 H%2", side.head.layer, side.head.head)
                                             : name;
}

QStringList pairedLabels(QStringList a, const QStringList& b) {
    for (qsizetype i = 0; i < a.size(); ++i)
        if (a[i] != b[i])
            a[i] += '/' + b[i];
    return a;
}

Table partOf(Table table, const QList<int>& rows, const QList<int>& columns) {
    keepRows(table, rows);
    keepColumns(table, columns);
    return table;
}

QPoint tokensAt(const Table& table, QPoint place) {
    const Cell cell = table.origin->pin(place.y(), place.x()).cell;
    return {cell.column, cell.row};
}

Side differenceOf(const Table& a, const Table& b) {
    Table table{a.values - b.values,
                pairedLabels(a.rowLabels, b.rowLabels),
                pairedLabels(a.columnLabels, b.columnLabels),
                {},
                a.origin};
    table.origin->workedOut = differenceName;
    if (a.masked.size() > 0 && b.masked.size() > 0)
        table.masked = a.masked && b.masked;
    const double largest = extremesOf(table.values).cwiseAbs().maxCoeff();
    return {differenceName, table, ColourScale::signedUpTo(largest > 0.01 ? largest : 0.01)};
}

QString describeDifference(const Table& difference) {
    Eigen::Index row = 0;
    Eigen::Index column = 0;
    const Matrix sizes = difference.values.array().isNaN().select(0.0F, difference.values.cwiseAbs());
    if (difference.values.array().isNaN().all())
        return i18n("No cell has a number in both, so there is no difference to show.");
    if (sizes.maxCoeff(&row, &column) == 0)
        return difference.values.hasNaN() ? i18n("The two are the same wherever both have a number.")
                                          : i18n("The two have the same weights.");
    return i18n("They differ most, by %1, at the query %2 and the key %3.",
                QString::number(sizes(row, column), 'g', 2),
                quotedAmong(difference.rowLabels, static_cast<int>(row)),
                quotedAmong(difference.columnLabels, static_cast<int>(column)));
}

/// A and the difference pin the same cells, so a click that goes from a weight to the difference, or back,
/// says so.
void switchInspectorOnClick(Page& page, const HeatmapLayout& layout, const Table& table, bool difference) {
    constexpr int mostCells = 40 * 40;
    if (layout.rows.count * layout.columns.count > mostCells ||
        controls::inspectsDifference.in(page.scene()).value_or(false) == difference)
        return;
    for (const int row : layout.rows.indices())
        for (const int column : layout.columns.indices())
            page.hotspots.push_back({layout.cell(row, column),
                                     {},
                                     [pin = table.origin->pin(row, column), difference](Scene& scene) {
                                         pinCell(pin)(scene);
                                         controls::inspectsDifference.set(difference)(scene);
                                     }});
}

void drawSides(Page& page, const QRectF& area, QList<Side> sides) {
    for (Side& side : sides)
        side.table = inReadingOrder(std::move(side.table));
    const QList<double> shares(sides.size(), 1);
    // Maps of the same tokens share the first one's row labels.
    const bool shared = !page.isNarrow() && sides[0].table.rowLabels == sides[1].table.rowLabels &&
                        sides[0].table.columnLabels == sides[1].table.columnLabels;
    const double spare =
        area.width() - static_cast<double>(sides.size()) * (44.0 * sides[0].table.columns() + 22);
    const double labels = shared ? std::min(widest(sides[0].table.rowLabels, {textSize::token, {}, true}),
                                            std::clamp(spare, assuredColumnLabel, mostLabelRoom)) +
                                       8
                                 : 0;
    const QList<QRectF> places = page.isNarrow() ? splitRows(area, shares, 8)
                                                 : splitColumns(area.adjusted(labels, 0, 0, 0), shares, 22);

    // Where three maps lack the width for a sentence's labels, the difference goes without.
    const int columns = sides[0].table.columns();
    const bool uneven =
        shared && columns <= mostUncroppedTokens && places[0].width() < smallestLabelledCell * columns;
    // Above the inspector, a sentence shows the rows around the pin, each with its label.
    const bool windowed = sides.last().ringed && page.setup().onScreen &&
                          std::max(columns, sides[0].table.rows()) <= mostUncroppedTokens;

    const std::optional<Pin> pin = page.pin;
    for (int index = 0; const Side& side : sides) {
        QRectF place = places[index].adjusted(0, sideHeading, 0, 0);
        HeatmapOptions options{.scale = side.scale,
                               .stretch = page.isNarrow() ? 2.4 : 1.7,
                               .rowLabels = !shared,
                               .overflow = windowed ? HeatmapOptions::Overflow::Window
                                                    : HeatmapOptions::Overflow::Thin,
                               .focus = side.ringed ? placeIn(side.table, *side.ringed) : QPoint(),
                               .pooled = page.setup().onScreen};
        HeatmapLayout layout = layOutHeatmap(place, side.table, options);
        if (uneven) {
            layout = layOutUnevenMaps(area.adjusted(0, sideHeading - 8, 0, 6), sides[0].table, options,
                                      {true, true, false}, 130, 22)
                         .at(index);
            place = layout.cells;
            options.rowLabels = index == 0;
            options.columnLabels = index < 2;
        } else if (shared && index == 0) {
            options.rowLabels = true;
            layout.rowLabelRoom = labels - 8;
            layout.bounds.setLeft(layout.cells.left() - labels);
        }
        page.pin = pin;
        if (const Origin& origin = *side.table.origin; side.ringed)
            page.pin = Pin{origin.source, {origin.site, side.ringed->y(), side.ringed->x()}};
        drawHeatmap(page.part("side", index), layout, side.table, options);
        if (sides.size() == 3 && page.setup().onScreen)
            switchInspectorOnClick(page, layout, side.table, index == 2);
        if (labelStep(layout.cells.height() / layout.rows.count) > 1 ||
            (options.columnLabels && labelStep(layout.cells.width() / layout.columns.count) > 1))
            page.addFootnote(i18n("not every token is labelled"));
        const TextStyle style = fitted({side.heading}, {textSize::label, {}, true}, place.width());
        const double half = std::min(textWidth(side.heading, style), place.width()) / 2;
        drawLabel(page.part("side heading", index++), side.heading,
                  {std::min(layout.cells.center().x(), place.right() - half),
                   layout.bounds.top() - sideHeading / 2},
                  style, Qt::AlignHCenter, place.width());
    }
    page.pin = pin;
}

} // namespace

void compareView(Page& page) {
    const Subject a = openSubject(page);
    const Counterpart counterpart = chosenCounterpart(page, a, false);
    const Subject b = counterpartOf(page, a, counterpart);
    const Table allA = a.table(page, Stage::Weights);
    const Table allB = b.table(page, Stage::Weights);
    const Selection selection = chosenSelection(page, *a.trace, allA.origin->site);
    const Table shownA = displayed(page, *a.trace, allA, selection);
    const Table shownB = displayed(page, *b.trace, allB, selectionLike(selection, a, b));
    Matrix extremes(2, 2);
    extremes << extremesOf(shownA.values), extremesOf(shownB.values);
    const ColourScale scale = weightScale(page, extremes);
    QList<Side> sides{{"A: " + headingOf(a, counterpart), shownA, scale},
                      {"B: " + headingOf(b, counterpart), shownB, scale}};
    const Pairing queries = paired(shownA.rowLabels, shownB.rowLabels);
    const Pairing keys = paired(shownA.columnLabels, shownB.columnLabels);
    const bool agree = !queries.a.isEmpty() && !keys.a.isEmpty();
    const Table pairedA = partOf(shownA, queries.a, keys.a);
    const Table pairedB = partOf(shownB, queries.b, keys.b);
    if (agree)
        sides << differenceOf(pairedA, pairedB);
    if (agree && pairedA.values.size() < std::max(shownA.values.size(), shownB.values.size()))
        page.addNotice(
            {i18n("The lengths differ, so the difference is over the %1 queries and %2 keys that pair up.",
                  queries.a.size(), keys.a.size())});

    const std::optional<Pin> pin = pinIn(page, {&shownA, &shownB});
    const int rows = std::max(shownA.rows(), shownB.rows());
    const auto count = static_cast<double>(sides.size());
    const double side = 19.0 * std::min(std::max({rows, shownA.columns(), shownB.columns()}), 32) + 170;
    const bool hides = hidesKeys(allA, shownA) || hidesKeys(allB, shownB);
    const double hiddenA = hiddenShare(allA, shownA);
    const double hiddenB = hiddenShare(allB, shownB);
    const QString note = !hides || std::isnan(hiddenA + hiddenB)
                             ? QString()
                             : i18n("Hidden tokens hold %1 of A’s weight and %2 of B’s.",
                                    formatShare(hiddenA), formatShare(hiddenB));
    const QSizeF labelled = areaForLongLabels(shownA, QSize(shownA.columns(), rows).boundedTo({32, 32}),
                                              static_cast<int>(sides.size()));
    const bool onA = pinIn(page, {&shownA}).has_value();
    const std::optional<QPoint> pinned =
        agree && pin ? (onA ? pairedA : pairedB).origin->find(pin) : std::nullopt;
    for (int index = 0; pinned && index < sides.size(); ++index)
        sides[index].ringed = tokensAt(index == 1 ? pairedB : pairedA, *pinned);
    std::optional<Derivation> derived = deriveMergedCell(page, onA ? allA : allB, onA ? shownA : shownB);
    if (pinned && page.control(controls::inspectsDifference))
        derived = deriveDifference(pairedA, pairedB, *pinned);
    if (counterpart != Counterpart::Head)
        page.button(i18n("Which heads changed?"), [](Scene& scene) { scene.setStep("explore/changes"); });
    const QRectF area = arrange(page, a,
                                {.least = labelled.expandedTo({count * side, side}),
                                 .columnHeight = count * (std::min(23.0 * rows, 420.0) + 170),
                                 .inspected = pin,
                                 .derived = derived,
                                 .note = note});
    drawSides(page, area, sides);
    offerMapMenus(page, shownA);
    if (counterpart == Counterpart::Head || counterpart == Counterpart::Model)
        page.setTitle(a.head.kind == b.head.kind ? a.title() : "A: " + a.title() + " · B: " + b.title());
    page.setCaption(agree ? describeDifference(sides.last().table)
                          : i18n("The two have no tokens in common, so there is no difference to show."));
    page.addFootnote(queryKeyAxes());
    for (const Side& each : sides)
        noteMissingCells(page, each.table.values);
    page.setNumbers(agree ? sides.last().table : shownA);
}

} // namespace attnlab::explore
