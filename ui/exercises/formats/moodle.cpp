#include "ui/exercises/formats/html_parts.h"
#include "ui/exercises/formats/writers.h"
#include "ui/exercises/notation.h"
#include "ui/words/i18n.h"

#include <QXmlStreamWriter>

#include <cmath>

namespace attnlab::exercises {
namespace {

/// As HTML in which nothing ends a cloze's alternative. Moodle takes no backslash before a tilde.
QString clozeText(const QString& text) {
    return asHtml(text).replace('#', "\\#").replace('}', "\\}").replace('~', "∼");
}

QString clozeNumber(double value, double allowedError) {
    return QString::number(std::round(value * 1e5) / 1e5 + 0.0, 'g', 12) + ':' +
           QString::number(allowedError);
}

QString numberCloze(const Part& part, Eigen::Index cell) {
    const double right = part.answer.values(cell);
    QStringList alternatives{'=' + clozeNumber(right, part.allowedError())};
    for (const Slip& slip : part.slips)
        if (std::abs(slip.values(cell) - right) > 2 * tolerance)
            alternatives << "%0%" + clozeNumber(slip.values(cell), part.allowedError()) + '#' +
                                clozeText(slip.hint);
    return "{1:NUMERICAL:" + alternatives.join('~') + '}';
}

QString choiceCloze(const Part& part) {
    QStringList alternatives;
    for (int i = 0; i < part.choices.size(); ++i)
        alternatives << (i == part.rightChoice() ? "=" : "%0%") + clozeText(part.choices[i]);
    for (const Slip& slip : part.slips)
        alternatives[static_cast<qsizetype>(slip.values(0))] += '#' + clozeText(slip.hint);
    return "{1:MULTICHOICE:" + alternatives.join('~') + '}';
}

QString clozeQuestion(const Exercise& exercise) {
    QString html = questionHtml(exercise) + "<p><small>" + asHtml(instructions()) + "</small></p>\n";
    for (qsizetype i = 0; i < exercise.parts.size(); ++i) {
        const Part& part = exercise.parts[i];
        QStringList cells;
        for (Eigen::Index cell = 0; cell < part.answer.values.size(); ++cell)
            cells << (part.isChoice() ? choiceCloze(part) : numberCloze(part, cell));
        html += R"(<p style="margin:1em 0 0.3em">)" + labelHtml(exercise, i) + "</p>" +
                gridHtml(part.answer, cells) + '\n';
    }
    return html;
}

void writeWrapped(QXmlStreamWriter& xml, const QString& element, const QString& text) {
    xml.writeStartElement(element);
    xml.writeTextElement("text", text);
    xml.writeEndElement();
}

void writeHtml(QXmlStreamWriter& xml, const QString& element, const QString& html) {
    xml.writeStartElement(element);
    xml.writeAttribute("format", "html");
    xml.writeStartElement("text");
    xml.writeCDATA(html);
    xml.writeEndElement();
    xml.writeEndElement();
}

void writeCategory(QXmlStreamWriter& xml, QStringList path) {
    xml.writeStartElement("question");
    xml.writeAttribute("type", "category");
    writeWrapped(xml, "category", "$course$/Attention Lab/" + path.replaceInStrings("/", "//").join('/'));
    xml.writeEndElement();
}

/// With zeros in front, since Moodle sorts by name.
QString sortableHeading(const Sheet& sheet, qsizetype index) {
    const qsizetype zeros = asText(sheet.exercises.size()).size() - asText(index + 1).size();
    return QString(zeros, '0') + heading(sheet, index);
}

void writeQuestion(QXmlStreamWriter& xml, const Sheet& sheet, qsizetype index) {
    const Exercise& exercise = sheet.exercises[index];
    xml.writeStartElement("question");
    xml.writeAttribute("type", "cloze");
    writeWrapped(xml, "name", i18n("%1 (sheet %2)", sortableHeading(sheet, index), sheet.seed));
    writeHtml(xml, "questiontext", clozeQuestion(exercise));
    writeHtml(xml, "generalfeedback", workedHtml(exercise));
    xml.writeStartElement("tags");
    writeWrapped(xml, "tag", exercise.kind);
    xml.writeEndElement();
    xml.writeEndElement();
}

} // namespace

QByteArray moodleXml(const QList<Sheet>& sheets) {
    const Sheet& first = sheets.first();
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("quiz");
    if (sheets.size() == 1)
        writeCategory(xml, {first.title});
    for (qsizetype i = 0; i < first.exercises.size(); ++i) {
        if (sheets.size() > 1)
            writeCategory(xml, {first.title, sortableHeading(first, i)});
        for (const Sheet& sheet : sheets)
            writeQuestion(xml, sheet, i);
    }
    xml.writeEndDocument();
    return bytes;
}

} // namespace attnlab::exercises
