#include "ui/exercises/formats/html_parts.h"

#include "ui/exercises/notation.h"

namespace attnlab::exercises {
namespace {

QString bracketCell(const char* side, Eigen::Index rows) {
    return QString(R"(<td rowspan="%1" style="border:solid;border-width:%2;padding:0 2px"></td>)")
        .arg(rows)
        .arg(side);
}

QString headerCell(const char* scope, const QString& label) {
    return QString(R"(<th scope="%1" style="font-weight:normal;padding:2px 6px;text-align:%2">%3</th>)")
        .arg(scope, scope == QByteArray("row") ? "right" : "center", asHtml(label));
}

} // namespace

QString gridHtml(const Grid& grid, const QStringList& cells) {
    if (cells.size() == 1)
        return "<div>" + cells[0] + "</div>";
    const Eigen::Index rows = grid.values.rows(), columns = grid.values.cols();
    QString html = R"(<table style="border-collapse:collapse;width:auto">)";
    if (!grid.columns.isEmpty()) {
        html += grid.rows.isEmpty() ? "<tr><td></td>" : "<tr><td></td><td></td>";
        for (const QString& label : grid.columns)
            html += headerCell("col", label);
        html += "<td></td></tr>";
    }
    for (Eigen::Index i = 0; i < rows; ++i) {
        html += "<tr>" + (grid.rows.isEmpty() ? QString() : headerCell("row", grid.rows[i]));
        if (i == 0)
            html += bracketCell("1px 0 1px 1px", rows);
        for (Eigen::Index j = 0; j < columns; ++j)
            html += QString(R"(<td style="%1">%2</td>)")
                        .arg(grid.columns.isEmpty() ? "padding:3px 8px;text-align:right"
                                                    : "padding:3px 5px;text-align:center",
                             cells[i * columns + j]);
        if (i == 0)
            html += bracketCell("1px 1px 1px 0", rows);
        html += "</tr>";
    }
    return html + "</table>";
}

QString questionHtml(const Exercise& exercise) {
    QString html = "<p>" + asHtml(exercise.question) + "</p>\n";
    if (!exercise.givens.isEmpty()) {
        html += R"(<div style="display:flex;flex-wrap:wrap;align-items:center;gap:1em 2em;margin:1em 0">)";
        for (const Given& given : exercise.givens)
            html += R"(<div style="display:flex;align-items:center;gap:0.5em;overflow-x:auto">)" +
                    (given.name.isEmpty() ? QString() : "<span>" + asHtml(given.name) + "&nbsp;=</span>") +
                    gridHtml(given.grid, writtenCells(given.grid.values)) + "</div>";
        html += "</div>\n";
    }
    if (!exercise.code.isEmpty())
        html += "<pre>" + exercise.code.join('\n').toHtmlEscaped() + "</pre>\n";
    return html;
}

QString labelHtml(const Exercise& exercise, qsizetype part) {
    return letterOf(part) + ' ' + asHtml(exercise.parts[part].label);
}

QString workedHtml(const Exercise& exercise) {
    QString html;
    for (qsizetype i = 0; i < exercise.parts.size(); ++i) {
        const Part& part = exercise.parts[i];
        QStringList lines;
        for (const QString& line : part.working)
            lines << asHtml(line);
        html += R"(<p style="margin:1em 0 0.3em"><b>)" + labelHtml(exercise, i) + "</b></p>" +
                gridHtml(part.answer, part.isChoice() ? QStringList(asHtml(part.choices[part.rightChoice()]))
                                                      : writtenCells(part.answer.values)) +
                R"(<p style="margin:0.4em 0;font-size:90%">)" + lines.join("<br>") + "</p>\n";
    }
    return html;
}

} // namespace attnlab::exercises
