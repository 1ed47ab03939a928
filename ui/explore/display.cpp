#include "ui/explore/display.h"

#include "core/math/kernels/simd/routines.h"
#include "ui/explore/tokens/controls.h"
#include "ui/explore/tokens/menus.h"

namespace attnlab::explore {
namespace {

/// How far a logarithmic scale reaches under the power of ten at or above its top.
constexpr int logDecades = 4;

void offerSetting(Page& page, const MenuItem& item) {
    if (std::ranges::none_of(page.displayMenu(), [&](const MenuItem& other) {
            return other.label == item.label && other.submenu == item.submenu;
        }))
        page.displayMenu() << item;
}

bool switchSetting(Page& page, const Toggle& toggle, bool initial = false) {
    const bool on = page.setting(toggle).value_or(initial);
    offerSetting(page, {i18n(toggle.label), toggle.set(!on), on});
    return on;
}

/// The index of the option, which is the first until the user says.
qsizetype chosenOption(Page& page, const Keyword& keyword) {
    const qsizetype chosen =
        std::max<qsizetype>(0, keyword.optionNames().indexOf(page.setting(keyword).value_or("")));
    for (qsizetype i = 0; const Option& option : keyword.options)
        offerSetting(page,
                     {i18n(option.label), keyword.set(option.name), i++ == chosen, i18n(keyword.label)});
    return chosen;
}

/// Where the scale of weights ends. Empty for the largest weight.
std::optional<double> chosenLimit(Page& page, double largest) {
    const auto& range = controls::weightRange;
    QList<std::optional<double>> limits{1.0, std::nullopt, 0.5, 0.2, 0.1, 0.05};
    std::optional<double> chosen = page.setting(range);
    if (chosen && (*chosen < range.range.low || *chosen > range.range.high))
        chosen.reset();
    if (!limits.contains(chosen))
        limits << chosen;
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

Hiding chosenHiding(Page& page, Kind stack, const std::vector<Token>& tokens, const QString& menu) {
    for (const auto* control : {&controls::hiddenTokens, &controls::tokenSpan})
        page.setting(control->at(static_cast<int>(stack)));
    if (page.setup().onScreen)
        for (const MenuItem& item : hidingMenu(page.scene(), stack, tokens, menu))
            offerSetting(page, item);
    return Hiding::in(page.scene(), stack);
}

/// Names the tokens that a selection leaves out.
void noteLeftOut(Page& page, const Trace& trace, Site site, const Groups& rows, const Groups& columns) {
    constexpr int mostNamed = 5;
    QStringList names;
    const auto add = [&](const std::vector<Token>& tokens, const Groups& groups) {
        const QList<int> shown = tokensIn(groups);
        for (int index = 0; index < std::ssize(tokens); ++index)
            if (!std::ranges::binary_search(shown, index))
                names << labelOf(tokens[index]);
    };
    if (!columns.isEmpty())
        add(trace.keys(site.kind), columns);
    if (columns.isEmpty() || site.kind == Kind::Cross)
        add(trace.rowTokens(site), rows);
    if (names.isEmpty())
        return;
    QStringList quoted;
    for (const QString& name : names.mid(0, mostNamed))
        quoted << inQuotes(name, 14);
    const QString list = quoted.join(language() == Language::Chinese ? "、" : ", ");
    page.addNotice({names.size() > mostNamed ? i18n("Hidden: %1 and %2 more.", list, names.size() - mostNamed)
                                             : i18n("Hidden: %1.", list)});
}

} // namespace

Selection chosenSelection(Page& page, const Trace& trace, Site site, const DisplayOptions& options) {
    const Scene& scene = page.scene();
    page.setting(controls::hideSpecial); // It stands for a chat's own switch until that is used.
    switchSetting(page, specialTokensToggle(scene), hidesSpecialTokens(scene));
    Selection selection;
    if (options.merges && site.stage == Stage::Weights)
        selection.merged = switchSetting(page, controls::mergeWords);
    else if (controls::mergeWords.in(scene).value_or(false))
        page.addNotice({.text = i18n("These numbers can’t be merged into words, so the pieces are shown."),
                        .drawn = false});
    const bool twoTexts = site.kind == Kind::Cross && hasKeyColumns(site.stage);
    if (hasKeyColumns(site.stage))
        selection.columns = chosenHiding(page, stackOfKeys(site.kind), trace.keys(site.kind),
                                         twoTexts ? i18n("Hide keys") : i18n("Hide tokens"));
    if (!options.keepsRows)
        selection.rows = chosenHiding(page, stackOfRows(site), trace.rowTokens(site),
                                      twoTexts ? i18n("Hide queries") : i18n("Hide tokens"));
    selection.mergesRows = !options.keepsRows;
    return selection;
}

bool changesAnyOf(const Selection& selection, const Trace& trace, Site site) {
    return selection.rowsOf(trace, site).size() < std::ssize(trace.rowTokens(site)) ||
           selection.columnsOf(trace, site.kind).size() < std::ssize(trace.keys(site.kind));
}

Table displayed(Page& page, const Trace& trace, Table table, const DisplayOptions& options) {
    const Selection selection = chosenSelection(page, trace, table.origin->site, options);
    return displayed(page, trace, std::move(table), selection);
}

Table displayed(Page& page, const Trace& trace, Table table, const Selection& selection) {
    const Site site = table.origin->site;
    const bool byKey = hasKeyColumns(site.stage);
    // A word's rows write its later pieces and the start of the next word, so merged rows keep their labels.
    const bool aligns = byKey && site.kind == Kind::Cross && std::ssize(trace.written()) == table.rows() &&
                        selection.mergesRows && !selection.merged;
    if (aligns && switchSetting(page, controls::writtenRows)) {
        table.rowLabels = labelsOf(trace.written());
        page.addFootnote(i18n("each row is labelled with the word it writes"));
    }
    if (byKey)
        table.columnLabels = labelsOf(trace.keys(site.kind));
    const Groups rows = selection.rowsOf(trace, site);
    const Groups columns = byKey ? selection.columnsOf(trace, site.kind) : Groups();
    noteLeftOut(page, trace, site, rows, columns);
    reduce(table, trace, rows, columns);
    if (!table.origin->rowPieces.isEmpty() || !table.origin->columnPieces.isEmpty())
        page.addNotice({i18n("Pieces are merged into words: summed over keys, averaged over queries.")});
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
    using Map = ColourScale::Map;
    const Vector extremes = extremesOf(weights);
    if (extremes(0) < 0)
        return signedScale(page, weights);
    const double largest = extremes(1);
    const Map map = std::array{Map::Weights, Map::Viridis, Map::Cividis, Map::Greys}.at(
        chosenOption(page, controls::colours));
    const bool logarithmic =
        chosenOption(page, controls::colourScale) == controls::colourScale.indexOf("log");
    const double high = chosenLimit(page, largest).value_or(largest > 0 ? largest : 1);
    if (logarithmic)
        page.addNotice({i18n("The colours are on a log scale, with a tick at each power of ten.")});
    const double low = logarithmic ? std::pow(10, std::ceil(std::log10(high) - 1e-3) - logDecades) : 0;
    return {map, low, high, largest > high * 1.001, logarithmic};
}

ColourScale displayScale(Page& page, const Table& table) {
    const Stage stage = table.origin ? table.origin->site.stage : Stage::Input;
    return stage == Stage::Weights || stage == Stage::Probabilities || stage == Stage::ClassProbabilities
               ? weightScale(page, table.values)
               : signedScale(page, table.values);
}

} // namespace attnlab::explore
