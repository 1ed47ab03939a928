#include "ui/export/html/cell_texts.h"

#include "core/model/model.h"
#include "ui/explore/controls.h"
#include "ui/inspector/names.h"
#include "ui/inspector/sheet.h"

#include <QSet>

#include <cmath>

namespace attnlab::html {
namespace {

// In one picture.
constexpr qint64 mostWorkedCells = 128 * 128;
constexpr qint64 mostValuedCells = 512 * 512;
/// Each of these is explained from a whole row over the vocabulary.
constexpr qint64 mostWorkedWords = 256;

QString siteKey(int source, Site site) {
    return QString::asprintf("%d.%d.%d.%d.%d", source, static_cast<int>(site.kind),
                             static_cast<int>(site.stage), site.layer, site.head);
}

/// The same for the matrices that Origin::shows links.
QString linkKey(const Origin& origin) {
    const Site weights = siteOf(headOf(origin.site), Stage::Weights);
    return siteKey(origin.source, origin.shows({origin.source, {weights}}) ? weights : origin.site);
}

QList<int> indicesInTrace(Span span, const QList<int>& kept) {
    QList<int> indices;
    for (const int index : span.indices())
        indices << kept.value(index, index);
    return indices;
}

QString columnLabel(const Trace& trace, Site site, int column) {
    if (hasKeyColumns(site.stage))
        return labelOf(trace.keys(site.kind).at(column));
    if (hasWordColumns(site.stage) && trace.model() && column < trace.model()->targetTokenizer().size())
        return labelOf(trace.model()->targetTokenizer().token(column));
    return i18n("column %1", column);
}

QJsonObject axesOf(const Trace& trace, const CellGrid& grid) {
    const Site site = grid.origin.site;
    QJsonArray rows, rowLabels, columns, columnLabels;
    for (const int row : indicesInTrace(grid.rows, grid.origin.rows)) {
        rows << row;
        rowLabels << labelOf(trace.rowTokens(site).at(row));
    }
    for (const int column : indicesInTrace(grid.columns, grid.origin.columns)) {
        columns << column;
        columnLabels << columnLabel(trace, site, column);
    }
    return {{"site", siteKey(grid.origin.source, site)},
            {"link", linkKey(grid.origin)},
            {"rows", rows},
            {"rowLabels", rowLabels},
            {"columns", columns},
            {"columnLabels", columnLabels}};
}

QString workingOf(const Sheet& sheet) {
    QStringList lines{sheet.summary};
    for (const WorkingLine& line : sheet.working) {
        const QString arithmetic = asText(line.arithmetic);
        // A lone number would only be repeated as the result.
        const bool isSum = arithmetic.contains(' ') || arithmetic.indexOf('(') > 0;
        if (!arithmetic.isEmpty() || sheet.working.size() > 1)
            lines << asText(line.name) + (isSum ? " = " + arithmetic : "") + " = " +
                         formatOperand(line.value);
    }
    return lines.join('\n');
}

/// The operands that the picture shows, each as [site, first row, first column, last row, last column].
QJsonArray operandsOf(const Sheet& sheet, int source, const QSet<QString>& shownSites) {
    QJsonArray operands;
    for (const std::vector<Operand>* group : {&sheet.strips, &sheet.numbers, &sheet.steps}) {
        for (const Operand& operand : *group) {
            if (operand.cells.empty())
                continue;
            const Cell first = operand.cells.front();
            const Cell last = operand.cells.back();
            if (const QString site = siteKey(source, first.site); shownSites.contains(site))
                operands.append(QJsonArray{site, first.row, first.column, last.row, last.column});
        }
    }
    return operands;
}

QJsonObject tracedCells(const Trace& trace, const CellGrid& grid, CellDetail detail,
                        const QSet<QString>& shownSites) {
    const Site site = grid.origin.site;
    const QList<int> columns = indicesInTrace(grid.columns, grid.origin.columns);
    QJsonArray values, workings, operands;
    for (const int row : indicesInTrace(grid.rows, grid.origin.rows)) {
        if (detail == CellDetail::Nothing)
            break;
        const Vector numbers = trace.row(site, row);
        for (const int column : columns) {
            values << formatOperand(numbers(column));
            if (detail != CellDetail::Arithmetic)
                continue;
            const Sheet sheet = sheetFor(trace, {site, row, column});
            workings << workingOf(sheet);
            operands.append(operandsOf(sheet, grid.origin.source, shownSites));
        }
    }
    QJsonObject block = axesOf(trace, grid);
    block["name"] = stageTitle(site.stage) + " · " + placeTitle(trace, site);
    block["values"] = values;
    block["workings"] = workings;
    block["operands"] = operands;
    return block;
}

/// A view draws a mean, a rollout or a difference in the place of a head's weights, so that pins carry over.
bool showsOwnNumbers(const Slide& slide, const CellGrid& grid) {
    const auto isOfNumbers = [&](const CellGrid& other) {
        return other.origin.source == slide.numbers->origin->source &&
               other.origin.site == slide.numbers->origin->site && !other.area.isEmpty();
    };
    if (slide.scene.chapter() != explore::controls::chapter || !slide.numbers || !slide.numbers->origin ||
        !isOfNumbers(grid))
        return false;
    // A comparison's difference comes last, and the head itself before it.
    const CellGrid* end = slide.figure.grids.data() + slide.figure.grids.size();
    if (slide.scene.step == "explore/compare" && std::any_of(&grid + 1, end, isOfNumbers))
        return false;
    const Table& table = *slide.numbers;
    for (int row = 0; row < table.rows(); ++row) {
        const Vector traced =
            slide.traces.at(grid.origin.source)->row(grid.origin.site, table.origin->pin(row, 0).cell.row);
        for (int column = 0; column < table.columns(); ++column) {
            const float own = table.values(row, column);
            const float other = traced(table.origin->pin(row, column).cell.column);
            if (std::isnan(own) != std::isnan(other) || std::abs(own - other) > 1e-5 * (1 + std::abs(own)))
                return true;
        }
    }
    return false;
}

QString listKey(const QList<int>& indices) {
    QString key;
    for (const QJsonValue number : runsOf(indices))
        key += asText(number.toInt()) + ',';
    return key;
}

} // namespace

/// Only the view knows the arithmetic of its own numbers, and tells it for a pinned one.
QJsonObject CellTexts::drawnCells(const Slide& slide, const CellGrid& grid, CellDetail detail) {
    const bool works = detail == CellDetail::Arithmetic && grid.rows.count * grid.columns.count <= pinsLeft_;
    QJsonArray values, workings;
    for (const int row : grid.rows.indices()) {
        for (const int column : grid.columns.indices()) {
            if (detail != CellDetail::Nothing)
                values << formatOperand(slide.numbers->values(row, column));
            if (!works)
                continue;
            Scene pinned = slide.scene;
            pinned.pin = grid.origin.pin(row, column);
            explore::controls::inspectsDifference.set(true)(pinned);
            workings << make_(pinned, false).figure.inspected.section('\n', 1);
            --pinsLeft_;
        }
    }
    QJsonObject block = axesOf(*slide.traces.at(grid.origin.source), grid);
    block["name"] = "";
    block["values"] = values;
    block["workings"] = workings;
    block["operands"] = QJsonArray();
    return block;
}

QList<int> CellTexts::addGrids(const Slide& slide, CellDetail detail, Pieces& pieces) {
    QSet<QString> shownSites;
    for (const CellGrid& grid : slide.figure.grids)
        shownSites << siteKey(grid.origin.source, grid.origin.site);
    QStringList sites = shownSites.values();
    sites.sort();

    QList<int> grids;
    qint64 worked = 0;
    qint64 valued = 0;
    for (const CellGrid& grid : slide.figure.grids) {
        const qint64 count = qint64{grid.rows.count} * grid.columns.count;
        if (grid.area.isEmpty() || count == 0)
            continue;
        const bool canWork = worked + count <= mostWorkedCells &&
                             (!hasWordColumns(grid.origin.site.stage) || count <= mostWorkedWords);
        const CellDetail given = std::min(detail, canWork                             ? CellDetail::Arithmetic
                                                  : valued + count <= mostValuedCells ? CellDetail::Value
                                                                                      : CellDetail::Nothing);
        if (given != CellDetail::Nothing)
            (given == CellDetail::Arithmetic ? worked : valued) += count;

        const TracePtr& trace = slide.traces.at(grid.origin.source);
        const bool own = showsOwnNumbers(slide, grid);
        const int traceNumber =
            traceNumbers_.try_emplace(trace, static_cast<int>(traceNumbers_.size())).first->second;
        const QString key = QStringList{asText(traceNumber),
                                        siteKey(grid.origin.source, grid.origin.site),
                                        listKey(indicesInTrace(grid.rows, grid.origin.rows)),
                                        listKey(indicesInTrace(grid.columns, grid.origin.columns)),
                                        asText(static_cast<int>(given)),
                                        own ? "own" : "traced",
                                        sites.join(' ')}
                                .join('/');
        if (!written_.contains(key))
            written_[key] = pieces.add(own ? drawnCells(slide, grid, given)
                                           : tracedCells(*trace, grid, given, shownSites));
        QJsonObject place{{"area", rectJson(grid.area)}, {"block", written_[key]}};
        if (grid.vertical)
            place["vertical"] = true;
        if (grid.labelled != grid.area)
            place["labelled"] = rectJson(grid.labelled);
        grids << pieces.add(place);
    }
    return grids;
}

} // namespace attnlab::html
