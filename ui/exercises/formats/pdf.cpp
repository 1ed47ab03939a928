#include "ui/exercises/formats/print_blocks.h"
#include "ui/exercises/formats/writers.h"
#include "ui/exercises/notation.h"
#include "ui/export/pdf_text.h"
#include "ui/words/i18n.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace attnlab::exercises {
namespace {

constexpr QRectF textArea(110, 100, 970, 1470); // Of A4's 1190 × 1684.
constexpr double gapBetweenExercises = 34;
constexpr double leastRoomToWork = 130;

enum class Showing { Questions, Answers };

Block numbersBlock(const Grid& grid, const TextStyle& style) {
    QList<Block> cells;
    for (const QString& cell : writtenCells(grid.values))
        cells << textBlock(cell, style);
    return gridBlock(grid, cells);
}

QList<Block> questionBlocks(const Sheet& sheet, qsizetype index) {
    const Exercise& exercise = sheet.exercises[index];
    QList<Block> blocks{
        stacked({textBlock(heading(sheet, index), {24, print::body.colour, true}, textArea.width()),
                 textBlock(exercise.question, print::body, textArea.width())},
                4)};
    QList<Block> givens;
    for (const Given& given : exercise.givens) {
        const Block matrix = numbersBlock(given.grid, print::body);
        givens << (given.name.isEmpty()
                       ? matrix
                       : flowed({textBlock(given.name + " =", print::body), matrix}, {10, 0}, 0.5));
    }
    if (!givens.isEmpty())
        blocks << flowed(givens, {36, 16}, 0.5, textArea.width());
    if (!exercise.code.isEmpty())
        blocks << codeBlock(exercise.code, textArea.width());
    return blocks;
}

/// All boxes are alike, so that none hints at what goes in it.
Block blanksFor(const Part& part) {
    if (!part.isChoice()) {
        const Eigen::Index count = part.answer.values.size();
        return gridBlock(part.answer, QList<Block>(count, boxBlock({count == 1 ? 150.0 : 84.0, 42})));
    }
    QList<Block> options;
    for (const QString& choice : part.choices)
        options << flowed({boxBlock({20, 20}), textBlock(choice, print::body)}, {8, 0}, 0.5);
    return flowed(options, {28, 6}, 0.5, textArea.width());
}

Block workedPart(const Part& part) {
    const Block answer = part.isChoice() ? textBlock(part.choices[part.rightChoice()], print::bold)
                                         : numbersBlock(part.answer, print::bold);
    constexpr double gap = 40;
    const double column = std::max(answer.size.width(), 330.0);
    QList<Block> lines;
    for (const QString& line : part.working)
        lines << textBlock(line, print::small, textArea.width() - column - gap);
    return flowed({answer, stacked(lines, 0)}, {column - answer.size.width() + gap, 0}, 0);
}

Block exerciseBlock(const Sheet& sheet, qsizetype index, Showing showing) {
    const QList<Part>& parts = sheet.exercises[index].parts;
    QList<Block> steps;
    for (qsizetype i = 0; i < parts.size(); ++i)
        steps << stacked({textBlock(letterOf(i) + ' ' + parts[i].label, print::body, textArea.width()),
                          showing == Showing::Answers ? workedPart(parts[i]) : blanksFor(parts[i])},
                         6);
    return stacked(questionBlocks(sheet, index)
                       << (showing == Showing::Answers ? stacked(steps, 12)
                                                       : flowed(steps, {48, 16}, 0, textArea.width())),
                   18);
}

Block ruleOf(double width, double height) {
    return {{width, height}, [width, height](QPainter& painter) {
                painter.setPen(QPen(print::rule, 1));
                painter.drawLine(QLineF(0, height, width, height));
            }};
}

QString subtitleOf(const Sheet& sheet, Showing showing) {
    return showing == Showing::Answers ? i18n("Worked answers, sheet %1", sheet.seed)
                                       : i18n("Exercises, sheet %1", sheet.seed);
}

Block headerBlock(const Sheet& sheet, Showing showing) {
    QList<Block> blocks{stacked({textBlock(sheet.title, {36, print::body.colour, true}, textArea.width()),
                                 textBlock(subtitleOf(sheet, showing), print::body)},
                                0)};
    if (showing == Showing::Questions)
        blocks << flowed({textBlock(i18n("Name:"), print::body), ruleOf(380, 44),
                          textBlock(i18n("Student number:"), print::body), ruleOf(290, 44)},
                         {14, 0}, 1);
    blocks << textBlock(showing == Showing::Answers ? noteOnWorking() : instructions(), print::small,
                        textArea.width());
    return stacked(blocks, 16);
}

/// No exercise is split between pages. The first begins with the header.
QList<QList<Block>> paginated(const Sheet& sheet, Showing showing) {
    QList<QList<Block>> pages{{headerBlock(sheet, showing)}};
    double used = pages[0][0].size.height();
    for (qsizetype i = 0; i < sheet.exercises.size(); ++i) {
        const Block block = exerciseBlock(sheet, i, showing);
        const double height =
            gapBetweenExercises + block.size.height() + (showing == Showing::Questions ? leastRoomToWork : 0);
        if (used + height > textArea.height()) {
            pages.emplaceBack();
            used = -gapBetweenExercises;
        }
        pages.last() << block;
        used += height;
    }
    return pages;
}

/// What the blocks leave of a question page is shared out as room to work.
void paintPage(QPainter& painter, const QList<Block>& blocks, bool hasHeader, Showing showing) {
    const double spare = textArea.height() - stacked(blocks, gapBetweenExercises).size.height();
    const double exercises = static_cast<double>(blocks.size()) - (hasHeader ? 1 : 0);
    QPointF at = textArea.topLeft();
    for (qsizetype i = 0; i < blocks.size(); ++i) {
        if (i > 0)
            ruleOf(textArea.width(), 0).paintAt(painter, at - QPointF(0, gapBetweenExercises / 2));
        blocks[i].paintAt(painter, at);
        at.ry() += blocks[i].size.height();
        if (showing == Showing::Questions && !(hasHeader && i == 0)) {
            textBlock(i18n("Your working"), {16, QColor(120, 120, 120)})
                .paintAt(painter, at + QPointF(0, 14));
            at.ry() += spare / exercises;
        }
        at.ry() += gapBetweenExercises;
    }
}

void paintFooter(QPainter& painter, const QString& left, const QString& right) {
    const TextStyle style{16, print::small.colour};
    const Block number = textBlock(right, style);
    textBlock(left, style).paintAt(painter, textArea.bottomLeft() + QPointF(0, 26));
    number.paintAt(painter, textArea.bottomRight() + QPointF(-number.size.width(), 26));
}

QByteArray sheetsPdf(const QList<Sheet>& sheets, Showing showing) {
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    QPdfWriter writer(&file);
    writer.setTitle(sheets.first().title);
    writer.setCreator("Attention Lab");
    writer.setPageSize(QPageSize(QPageSize::A4));
    writer.setPageMargins({});
    writer.setResolution(unitsPerInch);
    QPainter painter(&writer);
    for (qsizetype s = 0; s < sheets.size(); ++s) {
        QList<QList<Block>> pages = paginated(sheets[s], showing);
        if (showing == Showing::Questions && sheets.size() > 1 && pages.size() % 2 == 1)
            pages.append(QList<Block>{stacked({}, 0)}); // The back of the last, to work on.
        for (qsizetype p = 0; p < pages.size(); ++p) {
            if (s > 0 || p > 0)
                writer.newPage();
            paintPage(painter, pages[p], p == 0, showing);
            paintFooter(painter, sheets[s].title + " · " + subtitleOf(sheets[s], showing),
                        QString("%1 / %2").arg(p + 1).arg(pages.size()));
        }
    }
    painter.end();
    return searchable(file.data());
}

} // namespace

QByteArray questionsPdf(const QList<Sheet>& sheets) {
    return sheetsPdf(sheets, Showing::Questions);
}

QByteArray answersPdf(const QList<Sheet>& sheets) {
    return sheetsPdf(sheets, Showing::Answers);
}

} // namespace attnlab::exercises
