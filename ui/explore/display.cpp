#include "ui/explore/display.h"

namespace attnlab::explore {
namespace {

void offerSetting(Page& page, const MenuItem& item) {
    if (std::ranges::find(page.displayMenu(), item.label, &MenuItem::label) == page.displayMenu().end())
        page.displayMenu() << item;
}

bool switchSetting(Page& page, const char* name, const QString& label) {
    const bool on = page.scene().controls[name].toBool();
    offerSetting(page, {label, setControl(name, !on), on});
    return on;
}

/// The index of the stored value; the first if it is none of them.
qsizetype listSetting(Page& page, const char* name, const QString& title,
                      const QList<std::pair<QJsonValue, QString>>& options) {
    qsizetype chosen = 0;
    for (qsizetype i = 0; i < options.size(); ++i)
        if (options[i].first == page.scene().controls[name])
            chosen = i;
    for (qsizetype i = 0; i < options.size(); ++i)
        offerSetting(page, {options[i].second, setControl(name, options[i].first), i == chosen, title});
    return chosen;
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
    return scene.controls["hideSpecial"].toBool();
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
    const bool hide = switchSetting(page, "hideSpecial", i18n("Hide special tokens"));
    const bool aligns = byKey && site.kind == Kind::Cross && std::ssize(trace.written()) == table.rows();
    const bool written =
        aligns && switchSetting(page, "writtenRows", i18n("Label each row with the word it writes"));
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

double hiddenShare(const Table& weights, const Table& shown) {
    const auto total = [](const auto& values) { return values.array().isNaN().select(0.0F, values).sum(); };
    double all = 0;
    for (int row = 0; row < shown.rows(); ++row)
        all += total(weights.values.row(shown.origin->pin(row, 0).cell.row));
    return all > 0 ? std::max(0.0, 1 - total(shown.values) / all) : 0;
}

QString hiddenShareNote(const Table& weights, const Table& shown) {
    if (shown.columns() == weights.columns())
        return {};
    return i18n("Hidden special tokens hold %1 of these rows’ weight.",
                formatPercent(hiddenShare(weights, shown)));
}

ColourScale weightScale(Page& page, const Matrix& weights) {
    using Map = ColourScale::Map;
    const qsizetype map =
        listSetting(page, "colours", i18n("Colour map"),
                    {{"indigo", i18n("Indigo")}, {"viridis", "Viridis"}, {"cividis", "Cividis"}});
    QList<std::pair<QJsonValue, QString>> ranges{{1, i18n("0 to %1", 1)},
                                                 {"largest", i18n("0 to the largest weight")}};
    for (const double high : {0.5, 0.2, 0.1, 0.05})
        ranges.append({high, i18n("0 to %1", QString::number(high))});
    const QJsonValue range = ranges[listSetting(page, "range", i18n("Range of weights"), ranges)].first;
    const double largest =
        weights.size() > 0 ? weights.array().isFinite().select(weights, 0.0F).maxCoeff() : 1;
    const double high = range.toDouble(largest > 0 ? largest : 1);
    return {std::array{Map::Weights, Map::Viridis, Map::Cividis}.at(map), 0, high, largest > high * 1.001};
}

ColourScale displayScale(Page& page, const Table& table) {
    const Stage stage = table.origin ? table.origin->site.stage : Stage::Input;
    if (stage == Stage::Weights || stage == Stage::Probabilities)
        return weightScale(page, table.values);
    const ColourScale scale = ColourScale::signedFor(table.values);
    if (!switchSetting(page, "unclipped", i18n("Don’t clip outliers")) || !scale.clipped)
        return scale;
    return ColourScale::signedUpTo(
        table.values.array().isFinite().select(table.values.cwiseAbs(), 0.0F).maxCoeff());
}

} // namespace attnlab::explore
