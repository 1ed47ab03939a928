#include "core/io/files.h"
#include "ui/exercises/formats/html_parts.h"
#include "ui/exercises/formats/json.h"
#include "ui/exercises/formats/writers.h"
#include "ui/exercises/marking.h"
#include "ui/exercises/notation.h"
#include "ui/words/i18n.h"
#include "ui/words/resources.h"

#include <QJsonDocument>

namespace attnlab::exercises {
namespace {

QString pageResource(const QString& name) {
    return asText(readFile(toPath(resourcePath("exercises/" + name)), maxTextFileBytes));
}

QByteArray wholePage(const QString& title, const QString& body) {
    return QString(R"(<!DOCTYPE html>
<html lang="%1">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%2</title>
<style>
%3</style>
</head>
<body>
%4</body>
</html>
)")
        .arg(language() == Language::Chinese ? "zh-CN" : "en", asHtml(title), pageResource("sheet.css"), body)
        .toUtf8();
}

/// What check.js calls a Key.
QString markingKey(const Part& part, qsizetype index) {
    using enum Verdict::Outcome;
    QJsonArray slips;
    for (const Slip& slip : part.slips)
        slips.append(QJsonObject{{"values", cellsAsJson(slip.values)}, {"hint", asPlainText(slip.hint)}});
    const QJsonObject key{{"values", cellsAsJson(part.answer.values)},
                          {"allowedError", part.allowedError()},
                          {"counts", part.counts},
                          {"slips", slips},
                          {"messages", QJsonObject{{"right", messageFor(Right, index)},
                                                   {"unfinished", messageFor(Unfinished, index)},
                                                   {"unreadable", messageFor(Unreadable, index)},
                                                   {"wrong", messageFor(Wrong, index)}}}};
    return QString::fromUtf8(QJsonDocument(key).toJson(QJsonDocument::Compact)).toHtmlEscaped();
}

QString fieldsHtml(const Part& part, qsizetype index) {
    QStringList fields;
    if (part.isChoice()) {
        for (qsizetype i = 0; i < part.choices.size(); ++i)
            fields << QString(R"(<label><input type="radio" name="step%1" value="%2"> %3</label>)")
                          .arg(asText(index), asText(i), asHtml(part.choices[i]));
        return fields.join('\n');
    }
    // No inputmode: a phone's numeric keypad may have no minus sign.
    for (int row = 0; row < part.answer.values.rows(); ++row)
        for (int column = 0; column < part.answer.values.cols(); ++column)
            fields << QString(R"(<input type="text" autocomplete="off" spellcheck="false" aria-label="%1">)")
                          .arg(cellName(part, row, column).toHtmlEscaped());
    return gridHtml(part.answer, fields);
}

QString formHtml(const Sheet& sheet, qsizetype index, Working working) {
    const Exercise& exercise = sheet.exercises[index];
    QString html = "<form>\n<h2>" + asHtml(heading(sheet, index)) + "</h2>\n" + questionHtml(exercise);
    for (qsizetype i = 0; i < exercise.parts.size(); ++i)
        html += QString("<fieldset data-key=\"%1\"><legend>%2</legend>%3</fieldset>\n")
                    .arg(markingKey(exercise.parts[i], i), labelHtml(exercise, i),
                         fieldsHtml(exercise.parts[i], i));
    html += "<p><button>" + asHtml(i18n("Check my answer")) + "</button> <output></output></p>\n";
    if (working == Working::Folded)
        html += "<details><summary>" + asHtml(i18n("Show the worked answer")) + "</summary>\n" +
                workedHtml(exercise) + "</details>\n";
    return html + "</form>\n";
}

QString headerHtml(const Sheet& sheet, const QString& subtitle, const QString& note) {
    return QString("<header>\n<h1>%1</h1>\n<p>%2</p>\n<p>%3</p>\n</header>\n")
        .arg(asHtml(sheet.title), asHtml(subtitle), asHtml(note));
}

} // namespace

QByteArray selfCheckingHtml(const Sheet& sheet, Working working) {
    QString body = "<main>\n" + headerHtml(sheet, i18n("Exercises, sheet %1", sheet.seed), instructions());
    for (qsizetype i = 0; i < sheet.exercises.size(); ++i)
        body += formHtml(sheet, i, working);
    return wholePage(sheet.title, body + "</main>\n<script>\n" + pageResource("check.js") + "</script>\n");
}

QByteArray answersHtml(const QList<Sheet>& sheets) {
    QString body = "<main>\n";
    for (const Sheet& sheet : sheets) {
        body += headerHtml(sheet, i18n("Worked answers, sheet %1", sheet.seed), noteOnWorking());
        for (qsizetype i = 0; i < sheet.exercises.size(); ++i)
            body += "<section>\n<h2>" + asHtml(heading(sheet, i)) + "</h2>\n" +
                    questionHtml(sheet.exercises[i]) + workedHtml(sheet.exercises[i]) + "</section>\n";
    }
    return wholePage(sheets.first().title, body + "</main>\n");
}

} // namespace attnlab::exercises
