#include "ui/exercises/formats/print_blocks.h"

#include "ui/exercises/notation.h"

#include <QPainter>
#include <QTextLayout>

#include <memory>

namespace attnlab::exercises {
namespace {

class Collage {
public:
    void place(const Block& block, QPointF corner) {
        placed_.append({block, corner});
        size_ = size_.expandedTo(block.size + QSizeF(corner.x(), corner.y()));
    }

    Block block() const {
        return {size_, [placed = placed_](QPainter& painter) {
                    for (const auto& [block, corner] : placed)
                        block.paintAt(painter, corner);
                }};
    }

private:
    QList<std::pair<Block, QPointF>> placed_;
    QSizeF size_{0, 0};
};

Block linesOf(const QList<Run>& runs, const QFont& font, const QColor& colour, double width) {
    QString text;
    QList<QTextLayout::FormatRange> scripts;
    for (const Run& run : runs) {
        if (run.level != Run::Level::Base) {
            QTextCharFormat format;
            format.setVerticalAlignment(run.level == Run::Level::Subscript
                                            ? QTextCharFormat::AlignSubScript
                                            : QTextCharFormat::AlignSuperScript);
            scripts.append({static_cast<int>(text.size()), static_cast<int>(run.text.size()), format});
        }
        text += run.text;
    }
    const auto layout = std::make_shared<QTextLayout>(text, font);
    layout->setFormats(scripts);
    // Baselines are evenly spaced, whichever fonts a line falls back on.
    const double pitch = 1.5 * font.pixelSize();
    QSizeF size(0, 0);
    layout->beginLayout();
    for (QTextLine line = layout->createLine(); line.isValid(); line = layout->createLine()) {
        line.setLineWidth(width);
        line.setPosition({0, size.height() + 0.74 * pitch - line.ascent()});
        size = {std::max(size.width(), line.naturalTextWidth()), size.height() + pitch};
    }
    layout->endLayout();
    return {size, [layout, colour](QPainter& painter) {
                painter.setPen(colour);
                layout->draw(&painter, {});
            }};
}

Block bracketsAround(QSizeF size) {
    return {size, [size](QPainter& painter) {
                constexpr double lip = 7;
                painter.setPen(QPen(print::body.colour, 1.4, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
                for (const double side : {0.0, size.width()}) {
                    const double tip = side == 0 ? lip : side - lip;
                    const QPointF corners[]{{tip, 0}, {side, 0}, {side, size.height()}, {tip, size.height()}};
                    painter.drawPolyline(corners, std::size(corners));
                }
            }};
}

QList<Block> labelBlocks(const QStringList& labels) {
    QList<Block> blocks;
    for (const QString& label : labels)
        blocks << textBlock(label, print::small);
    return blocks;
}

QSizeF largestOf(const QList<Block>& blocks) {
    QSizeF size(0, 0);
    for (const Block& block : blocks)
        size = size.expandedTo(block.size);
    return size;
}

} // namespace

void Block::paintAt(QPainter& painter, QPointF corner) const {
    painter.translate(corner);
    paint(painter);
    painter.translate(-corner);
}

Block textBlock(const QString& text, const TextStyle& style, double width) {
    QFont font = fontFor(style);
    // Ligatures and other shaped glyphs can't be searched for in a PDF.
    font.setStyleStrategy(QFont::StyleStrategy(font.styleStrategy() | QFont::PreferNoShaping));
    return linesOf(runsOf(text), font, style.colour, width);
}

Block codeBlock(const QStringList& lines, double width) {
    QFont font = fontFor(print::body);
    font.setFamilies({"Latin Modern Mono", "monospace"});
    font.setStyleStrategy(QFont::PreferNoShaping);
    const Block code = linesOf({{lines.join(QChar::LineSeparator)}}, font, print::body.colour, width);
    const QSizeF size(width, code.size.height() + 20);
    return {size, [size, code](QPainter& painter) {
                painter.fillRect(QRectF({}, size), QColor(244, 244, 244));
                code.paintAt(painter, {18, 10});
            }};
}

Block boxBlock(QSizeF size) {
    return {size, [size](QPainter& painter) {
                painter.setPen(QPen(print::rule, 1));
                painter.drawRoundedRect(QRectF({}, size), 4, 4);
            }};
}

Block gridBlock(const Grid& grid, const QList<Block>& cells) {
    if (cells.size() == 1)
        return cells[0];
    const int rows = static_cast<int>(grid.values.rows()), columns = static_cast<int>(grid.values.cols());
    const QList<Block> rowLabels = labelBlocks(grid.rows), columnLabels = labelBlocks(grid.columns);
    const double cellHeight = largestOf(cells).height();
    const bool hasBoxes = cellHeight > 2 * print::small.size;
    const double pitch = cellHeight + (hasBoxes ? 8 : 0);
    const QPointF corner(rowLabels.isEmpty() ? 0 : largestOf(rowLabels).width() + 10,
                         largestOf(columnLabels).height());

    Collage collage;
    const auto placeInRow = [&](const Block& block, int row, double right) {
        collage.place(block, {right - block.size.width(),
                              corner.y() + 2 + (row + 0.5) * pitch - block.size.height() / 2});
    };
    for (int i = 0; i < rowLabels.size(); ++i)
        placeInRow(rowLabels[i], i, corner.x() - 10);
    double x = corner.x() + 6;
    for (int j = 0; j < columns; ++j) {
        double content = 0;
        for (int i = 0; i < rows; ++i)
            content = std::max(content, cells[i * columns + j].size.width());
        const double label = j < columnLabels.size() ? columnLabels[j].size.width() : 0;
        const double width = std::max(content + (hasBoxes ? 8 : 22), label + 22);
        if (j < columnLabels.size())
            collage.place(columnLabels[j], {x + (width - label) / 2, 0});
        for (int i = 0; i < rows; ++i)
            placeInRow(cells[i * columns + j], i, x + (width + content) / 2);
        x += width;
    }
    collage.place(bracketsAround({x + 6 - corner.x(), rows * pitch + 4}), corner);
    return collage.block();
}

Block stacked(const QList<Block>& blocks, double gap) {
    Collage collage;
    double y = 0;
    for (const Block& block : blocks) {
        collage.place(block, {0, y});
        y += block.size.height() + gap;
    }
    return collage.block();
}

Block flowed(const QList<Block>& blocks, QSizeF gap, double level, double width) {
    QList<Block> lines;
    for (qsizetype start = 0, end = 0; start < blocks.size(); start = end) {
        for (double x = 0; end < blocks.size() && (end == start || x + blocks[end].size.width() <= width);)
            x += blocks[end++].size.width() + gap.width();
        const QList<Block> members = blocks.sliced(start, end - start);
        const double height = largestOf(members).height();
        Collage line;
        double x = 0;
        for (const Block& block : members) {
            line.place(block, {x, level * (height - block.size.height())});
            x += block.size.width() + gap.width();
        }
        lines << line.block();
    }
    return stacked(lines, gap.height());
}

} // namespace attnlab::exercises
