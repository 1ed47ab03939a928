#include "ui/export/html/cell_texts.h"

#include "core/model/model.h"
#include "ui/explore/controls.h"
#include "ui/explore/derivations.h"
#include "ui/inspector/names.h"
#include "ui/inspector/sheet.h"

#include <QSet>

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
                values << formatOperand(grid.numbers->values(row, column));
            if (!works)
                continue;
            Scene pinned = slide.scene;
            pinned.pin = grid.origin.pin(row, column);
            explore::controls::inspectsDifference.set(grid.origin.workedOut ==
                                                      explore::differenceName)(pinned);
            workings << make_(pinned, false).figure.inspected.section('\n', 1);
            --pinsLeft_;
        }
    }
    QJsonObject block = axesOf(*slide.traces.at(grid.origin.source), grid);
    block["rowLabels"] =
        QJsonArray::fromStringList(grid.numbers->rowLabels.mid(grid.rows.first, grid.rows.count));
    block["columnLabels"] =
        QJsonArray::fromStringList(grid.numbers->columnLabels.mid(grid.columns.first, grid.columns.count));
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
        const bool own = grid.numbers != nullptr;
        const int traceNumber =
            traceNumbers_.try_emplace(trace, static_cast<int>(traceNumbers_.size())).first->second;
        const QString key = QStringList{asText(traceNumber),
                                        siteKey(grid.origin.source, grid.origin.site),
                                        listKey(indicesInTrace(grid.rows, grid.origin.rows)),
                                        listKey(indicesInTrace(grid.columns, grid.origin.columns)),
                                        asText(static_cast<int>(given)),
                                        grid.origin.workedOut,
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
