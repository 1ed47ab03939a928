#include "ui/explore/derivations.h"

#include "core/trace/analysis.h"
#include "ui/explore/wording.h"
#include "ui/figures/labels.h"
#include "ui/inspector/names.h"

namespace attnlab::explore {
namespace {

constexpr int mostQuoted = 13;
constexpr int mostFactors = 10;

QString headingFor(const char* pattern, const Trace& trace, Kind kind, QPoint cell) {
    return i18n(pattern, quotedAmong(labelsOf(trace.queries(kind)), cell.y(), mostQuoted),
                quotedAmong(labelsOf(trace.keys(kind)), cell.x(), mostQuoted));
}

/// One query's weights in several heads.
using HeadRows = std::vector<std::pair<Head, Vector>>;

/// Adds the heads' weights on a key, each of which can be followed, and their mean.
double addMeanOfHeads(Derivation& derivation, const HeadRows& rows, QPoint cell, const QString& line) {
    std::vector<float> values;
    std::vector<Cell> cells;
    QStringList names;
    for (const auto& [head, row] : rows) {
        values.push_back(row(cell.x()));
        cells.push_back({siteOf(head, Stage::Weights), cell.y(), cell.x()});
        names << i18n("layer %1, head %2", head.layer, head.head);
    }
    derivation.addStrip(i18n("each head"), values, names, cells);
    return derivation.addMean(line, values);
}

/// Of the heads where the row is complete. As in rollout(), no weight is left for its missing numbers.
HeadRows completeRows(const Trace& trace, Kind kind, int layer, int query) {
    HeadRows rows;
    for (int index = 0; index < trace.heads(kind); ++index) {
        const Head head{kind, layer, index};
        if (const Vector row = trace.row(siteOf(head, Stage::Weights), query); isComplete(row))
            rows.emplace_back(head, row.array().isFinite().select(row, 0.0F));
    }
    return rows;
}

void addMixed(Derivation& derivation, const HeadRows& rows, QPoint cell, const QString& line) {
    const double mean = addMeanOfHeads(derivation, rows, cell, i18n("mean"));
    const int residual = cell.x() == cell.y() ? 1 : 0;
    derivation.addLine(line, QString("0.5 × %1 + 0.5 × %2").arg(formatTerm(mean), asText(residual)),
                       0.5 * mean + 0.5 * residual);
}

/// Adds the tokens' probabilities and their product, which it returns.
double addProductOfTokens(Derivation& derivation, const std::vector<float>& factors,
                          const QStringList& tokens, const std::vector<Cell>& cells = {}) {
    double product = 1;
    for (const float factor : factors)
        product *= factor;
    const auto term = [&](int index) { return formatTerm(factors[index]); };
    derivation.addStrip(i18n("each token"), factors, tokens, cells);
    derivation.addLine("p", formatSeries(static_cast<int>(factors.size()), term, "×", mostFactors), product);
    return product;
}

} // namespace

Derivation deriveMean(const Trace& trace, const std::vector<Head>& heads, QPoint cell) {
    const Kind kind = heads.front().kind;
    Derivation mean{.anchor = {{kind, Stage::Weights, -1, -1}, cell.y(), cell.x()},
                    .name = i18n("mean"),
                    .sheet = {headingFor(I18N_NOOP("The mean weight of %1 on %2"), trace, kind, cell),
                              i18n("The chosen heads’ weights are added up, and divided by their number.")}};
    HeadRows rows;
    for (const Head head : heads)
        rows.emplace_back(head, trace.row(siteOf(head, Stage::Weights), cell.y()));
    addMeanOfHeads(mean, rows, cell, mean.name);
    return mean;
}

Derivation deriveRollout(const Trace& trace, Kind kind, int layer, const Matrix& before, QPoint cell) {
    Derivation reach{.anchor = {{kind, Stage::Weights, layer, -1}, cell.y(), cell.x()},
                     .name = i18n("rollout"),
                     .place = i18n("layer %1", layer),
                     .sheet = {headingFor(I18N_NOOP("How much of %1 comes from %2"), trace, kind, cell)}};
    const HeadRows rows = completeRows(trace, kind, layer, cell.y());
    if (rows.empty()) {
        reach.sheet.summary = i18n("No head of this layer has all the weights of this row.");
        reach.addLine(reach.name, {}, NAN);
        return reach;
    }
    if (layer == 0) {
        reach.sheet.summary = i18n("The heads’ mean weight, mixed equally with the residual: 1 for the token "
                                   "itself, 0 for any other.");
        addMixed(reach, rows, cell, reach.name);
        return reach;
    }
    reach.sheet.summary = i18n("A row of M times a column of R. M mixes this layer’s mean weights with the "
                               "residual; R is the rollout before it.");
    Vector sum = Vector::Zero(before.rows());
    for (const auto& [head, row] : rows)
        sum += row;
    Vector mixed = sum / (2.0F * static_cast<float>(rows.size()));
    mixed(cell.y()) += 0.5F;
    const Vector earlier = before.col(cell.x()).transpose();
    // A missing row spoils only the rows that draw on it.
    const Vector terms = (mixed.array() == 0).select(0.0F, mixed.cwiseProduct(earlier));
    const QStringList tokens = labelsOf(trace.keys(kind));
    reach.addStrip("M", {mixed.begin(), mixed.end()}, tokens);
    reach.addStrip("R", {earlier.begin(), earlier.end()}, tokens);
    reach.addStrip("M × R", {terms.begin(), terms.end()}, tokens);
    // The entry of M in the largest term is worked out too, from weights that can be followed.
    const int through = strongestIn(terms.cwiseAbs(), 0);
    reach.sheet.strips.front().focus = through;
    addMixed(reach, rows, {through, cell.y()}, "M[" + shortLabel(trace.keys(kind), through, 95) + ']');
    const auto product = [&](int index) {
        return formatTerm(mixed(index)) + " × " + formatTerm(earlier(index));
    };
    const auto otherProduct = [&](int index) { return product(index < through ? index : index + 1); };
    const double total = terms.cast<double>().sum();
    const double others = total - terms(through);
    reach.addLine(i18n("other terms"), formatSeries(static_cast<int>(terms.size()) - 1, otherProduct, "+", 2),
                  others);
    reach.addLine(reach.name, product(through) + " + " + formatTerm(others), total);
    return reach;
}

Derivation deriveDifference(const Table& a, const Table& b, QPoint place) {
    Derivation difference{
        .anchor = a.origin->pin(place.y(), place.x()).cell,
        .name = differenceName,
        .sheet = {i18n("The difference for %1 and %2", quotedAmong(a.rowLabels, place.y(), mostQuoted),
                       quotedAmong(a.columnLabels, place.x(), mostQuoted)),
                  i18n("The weight in A, less the weight at the same place in B.")}};
    difference.anchor.site.layer = -1;
    for (const auto& [symbol, table] : {std::pair("A", &a), std::pair("B", &b)}) {
        Operand weight{symbol, Operand::Origin::Trace, {table->values(place.y(), place.x())}};
        // A trail stays within one run, and a word's weight is no cell of it.
        if (table->origin->source == a.origin->source && table->origin->tokensOfRow(place.y()).size() == 1 &&
            table->origin->tokensOfColumn(place.x()).size() == 1)
            weight.cells = {table->origin->pin(place.y(), place.x()).cell};
        difference.sheet.numbers.push_back(weight);
        difference.entries[symbol] = QStringList{table->columnLabels[place.x()]};
    }
    const float first = a.values(place.y(), place.x());
    const float second = b.values(place.y(), place.x());
    difference.addLine(difference.name, formatTerm(first) + " − " + formatTerm(second), first - second);
    return difference;
}

Derivation deriveOutput(const Trace& trace) {
    Derivation output{
        .anchor = outputAnchor,
        .name = i18n("output"),
        .sheet = {i18n("The probability of the output"),
                  i18n("Each token’s probability after the tokens before it, multiplied along the path.")}};
    std::vector<float> factors;
    std::vector<Cell> cells;
    QStringList tokens;
    const auto addToken = [&](int row, const Token& token) {
        cells.push_back({outputAnchor.site, row, token.id});
        factors.push_back(trace.row(outputAnchor.site, row)(token.id));
        tokens << labelOf(token);
    };
    for (int row = trace.promptLength() - 1; row < std::ssize(trace.written()); ++row)
        addToken(row, trace.written()[row]);
    if (const int last = static_cast<int>(trace.queries(Kind::Decoder).size()) - 1; trace.written().empty())
        addToken(last, trace.candidates(last, 1).at(0).token);
    if (factors.empty())
        output.addLine("p", {}, 1);
    else
        addProductOfTokens(output, factors, tokens, cells);
    return output;
}

std::vector<int> pathTo(const BeamTree& tree, int last) {
    std::vector<int> path;
    for (int node = last; node >= 0; node = tree.nodes[node].parent)
        path.insert(path.begin(), node);
    return path;
}

Derivation derivePath(const BeamTree& tree, int last, bool scored) {
    const QString word = inQuotes(labelOf(tree.nodes[last].token), mostQuoted);
    Derivation path{.anchor = {{Kind::Decoder, Stage::Probabilities}, -1, last}};
    path.sheet.heading =
        scored ? i18n("The score of the path to %1", word) : i18n("The probability of the path to %1", word);
    path.sheet.summary =
        scored ? i18n("The log of the path’s probability is divided by its number of tokens, so that long "
                      "and short paths compare.")
               : i18n("Each token’s probability after the tokens before it, multiplied along the path.");
    std::vector<float> factors;
    QStringList tokens;
    for (const int node : pathTo(tree, last)) {
        factors.push_back(tree.nodes[node].probability);
        tokens << labelOf(tree.nodes[node].token);
    }
    const auto count = static_cast<int>(factors.size());
    const double product = addProductOfTokens(path, factors, tokens);
    if (scored)
        path.addLine(i18n("score"), QString("ln(%1) / %2").arg(formatOperand(product), asText(count)),
                     std::log(product) / count);
    else
        path.place = "p = " + formatShare(product);
    path.place.replace("= <", "< ");
    return path;
}

} // namespace attnlab::explore
