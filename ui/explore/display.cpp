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

/// The index of the stored value; `chosen` if it is none of them.
qsizetype listSetting(Page& page, const char* name, const QString& title,
                      const QList<std::pair<QJsonValue, QString>>& options, qsizetype chosen = 0) {
    for (qsizetype i = 0; i < options.size(); ++i)
        if (options[i].first == page.scene().controls[name])
            chosen = i;
    for (qsizetype i = 0; i < options.size(); ++i)
        offerSetting(page, {options[i].second, setControl(name, options[i].first), i == chosen, title});
    return chosen;
}

ColourScale signedScale(Page& page, const Matrix& values) {
    const ColourScale scale = ColourScale::signedFor(values);
    if (!switchSetting(page, "unclipped", i18n("Don’t clip outliers")) || !scale.clipped)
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

Vector extremesOf(const Matrix& values) {
    Vector extremes = Vector::Zero(2);
    if (values.size() > 0)
        extremes << values.minCoeff(), values.maxCoeff();
    // The plain search is far faster, and holds unless some numbers are not finite.
    if (!std::isfinite(values.sum())) {
        const Matrix finite = values.array().isFinite().select(values, 0.0F);
        extremes << finite.minCoeff(), finite.maxCoeff();
    }
    extremes << std::min(extremes(0), 0.0F), std::max(extremes(1), 0.0F);
    return extremes;
}

void noteMissingCells(Page& page, const Matrix& values) {
    if (values.hasNaN())
        page.addFootnote(i18n("crossed or dark grey: missing"));
}

ColourScale weightScale(Page& page, const Matrix& weights) {
    using Map = ColourScale::Map;
    const Vector extremes = extremesOf(weights);
    if (extremes(0) < 0)
        return signedScale(page, weights);
    const double largest = extremes(1);
    const qsizetype map =
        listSetting(page, "colours", i18n("Colour map"),
                    {{"indigo", i18n("Indigo")}, {"viridis", "Viridis"}, {"cividis", "Cividis"}});
    QList<std::pair<QJsonValue, QString>> ranges{{1, i18n("0 to %1", 1)},
                                                 {"largest", i18n("0 to the largest weight")}};
    for (const double high : {0.5, 0.2, 0.1, 0.05})
        ranges.append({high, i18n("0 to %1", QString::number(high))});
    const QJsonValue range =
        ranges[listSetting(page, "range", i18n("Range of weights"), ranges, largest > 1.001 ? 1 : 0)].first;
    const double high = range.toDouble(largest > 0 ? largest : 1);
    return {std::array{Map::Weights, Map::Viridis, Map::Cividis}.at(map), 0, high, largest > high * 1.001};
}

ColourScale displayScale(Page& page, const Table& table) {
    const Stage stage = table.origin ? table.origin->site.stage : Stage::Input;
    return stage == Stage::Weights || stage == Stage::Probabilities ? weightScale(page, table.values)
                                                                    : signedScale(page, table.values);
}

} // namespace attnlab::explore
