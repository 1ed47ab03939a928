#include "ui/explore/display.h"

#include "core/math/kernels/simd/routines.h"
#include "ui/explore/controls.h"

namespace attnlab::explore {
namespace {

void offerSetting(Page& page, const MenuItem& item) {
    if (std::ranges::find(page.displayMenu(), item.label, &MenuItem::label) == page.displayMenu().end())
        page.displayMenu() << item;
}

bool switchSetting(Page& page, const Toggle& toggle) {
    const bool on = toggle.in(page.scene()).value_or(false);
    offerSetting(page, {i18n(toggle.label), toggle.set(!on), on});
    return on;
}

ColourScale::Map chosenColourMap(Page& page) {
    using Map = ColourScale::Map;
    const QStringList names = controls::colours.optionNames();
    const QStringList labels{i18n("Indigo"), "Viridis", "Cividis"};
    const qsizetype chosen =
        std::max<qsizetype>(0, names.indexOf(controls::colours.in(page.scene()).value_or("")));
    for (qsizetype i = 0; i < names.size(); ++i)
        offerSetting(
            page, {labels[i], controls::colours.set(names[i]), i == chosen, i18n(controls::colours.label)});
    return std::array{Map::Weights, Map::Viridis, Map::Cividis}.at(chosen);
}

/// Where the scale of weights ends. Empty for the largest weight.
std::optional<double> chosenLimit(Page& page, double largest) {
    const auto& range = controls::weightRange;
    const QList<std::optional<double>> limits{1.0, std::nullopt, 0.5, 0.2, 0.1, 0.05};
    std::optional<double> chosen = range.in(page.scene());
    if (!limits.contains(chosen))
        chosen.reset();
    if (!chosen && largest <= 1.001 && !range.is(page.scene(), "largest"))
        chosen = 1;
    for (const std::optional<double> limit : limits)
        offerSetting(page,
                     {limit ? i18n("0 to %1", QString::number(*limit)) : i18n("0 to the largest weight"),
                      limit ? range.set(*limit) : range.set("largest"), limit == chosen, i18n(range.label)});
    return chosen;
}

ColourScale signedScale(Page& page, const Matrix& values) {
    const ColourScale scale = ColourScale::signedFor(values);
    if (!switchSetting(page, controls::unclipped) || !scale.clipped)
        return scale;
    return ColourScale::signedUpTo(extremesOf(values).cwiseAbs().maxCoeff());
}

QStringList picked(const QStringList& labels, const QList<int>& indices) {
    QStringList kept;
    for (const int index : indices)
        kept << labels[index];
    return kept;
}

void keepRows(Table& table, const QList<int>& rows) {
    const std::vector<int> indices(rows.begin(), rows.end());
    table.values = table.values(indices, Eigen::all).eval();
    if (table.masked.size() > 0)
        table.masked = table.masked(indices, Eigen::all).eval();
    table.rowLabels = picked(table.rowLabels, rows);
    table.origin->rows = rows;
}

} // namespace

void keepColumns(Table& table, const QList<int>& columns) {
    const std::vector<int> indices(columns.begin(), columns.end());
    table.values = table.values(Eigen::all, indices).eval();
    if (table.masked.size() > 0)
        table.masked = table.masked(Eigen::all, indices).eval();
    table.columnLabels = picked(table.columnLabels, columns);
    table.origin->columns = columns;
}

bool hidesSpecialTokens(const Scene& scene) {
    return controls::hideSpecial.in(scene).value_or(false);
}

bool hidesAnyOf(const Scene& scene, const Trace& trace, Site site) {
    return hidesSpecialTokens(scene) && (std::ranges::any_of(trace.rowTokens(site), &Token::special) ||
                                         std::ranges::any_of(trace.keys(site.kind), &Token::special));
}

QList<int> shownTokens(const std::vector<Token>& tokens, bool hideSpecial) {
    hideSpecial = hideSpecial && !std::ranges::all_of(tokens, &Token::special);
    QList<int> shown;
    for (int index = 0; index < std::ssize(tokens); ++index)
        if (!hideSpecial || !tokens[index].special)
            shown << index;
    return shown;
}

Table displayed(Page& page, const Trace& trace, Table table) {
    const Site site = table.origin->site;
    const bool byKey = isQueryByKey(site.stage) || site.stage == Stage::PositionBias;
    const bool hide = switchSetting(page, controls::hideSpecial) && hidesAnyOf(page.scene(), trace, site);
    const bool aligns = byKey && site.kind == Kind::Cross && std::ssize(trace.written()) == table.rows();
    const bool written = aligns && switchSetting(page, controls::writtenRows);
    if (written) {
        table.rowLabels = labelsOf(trace.written());
        page.addFootnote(i18n("each row is labelled with the word it writes"));
    }
    if (byKey)
        table.columnLabels = labelsOf(trace.keys(site.kind));
    if (hide)
        keepRows(table, shownTokens(trace.rowTokens(site), true));
    if (hide && byKey)
        keepColumns(table, shownTokens(trace.keys(site.kind), true));
    return table;
}

Vector extremesOf(const Matrix& values) {
    const kernels::Summary summary = kernels::routines().summary(values.data(), values.size());
    return Eigen::RowVector2f(summary.least, summary.most);
}

void noteMissingCells(Page& page, const Matrix& values) {
    if (std::isnan(values.sum()) && values.hasNaN())
        page.addFootnote(i18n("crossed or dark grey: missing"));
}

ColourScale weightScale(Page& page, const Matrix& weights) {
    const Vector extremes = extremesOf(weights);
    if (extremes(0) < 0)
        return signedScale(page, weights);
    const double largest = extremes(1);
    const ColourScale::Map map = chosenColourMap(page);
    const double high = chosenLimit(page, largest).value_or(largest > 0 ? largest : 1);
    return {map, 0, high, largest > high * 1.001};
}

ColourScale displayScale(Page& page, const Table& table) {
    const Stage stage = table.origin ? table.origin->site.stage : Stage::Input;
    return stage == Stage::Weights || stage == Stage::Probabilities ? weightScale(page, table.values)
                                                                    : signedScale(page, table.values);
}

} // namespace attnlab::explore
