#include "ui/own/flow.h"

#include "ui/own/listing.h"
#include "ui/words/i18n.h"

#include <cmath>
#include <numeric>

namespace attnlab::own {
namespace {

using markdown::Block;

/// Where blocks stand, and what they inherit there.
struct Column {
    double left;
    double width;
    TextStyle style;
    Qt::Alignment alignment;
    int listDepth = 0;

    Column indented(double by) const {
        Column inner = *this;
        by = std::min(by, width / 5);
        inner.left += by;
        inner.width -= by;
        inner.alignment = Qt::AlignLeft;
        return inner;
    }
    TextStyle scaled(double share) const {
        return {std::max(textSize::smallest, qRound(share * style.size)), style.colour, style.bold};
    }
};

double sumOf(const QList<double>& heights) {
    return std::accumulate(heights.begin(), heights.end(), 0.0);
}

class Setter {
public:
    Setter(double top, Materials& materials)
        : materials_(materials), theme_(materials.theme), top_(top), y_(top) {}

    void add(const markdown::Blocks& blocks, const Column& column) {
        for (bool first = true; const Block& block : blocks) {
            if (markdown::isBlank(block))
                continue;
            if (!std::exchange(first, false))
                y_ += (column.listDepth > 0                 ? 0.2
                       : block.kind == Block::Kind::Heading ? 0.9
                                                            : 0.7) *
                      column.style.size;
            add(block, column);
        }
    }

    Flow finish() && {
        flow_.height = y_ - top_;
        return std::move(flow_);
    }

private:
    void add(const Block& block, Column column) {
        const double em = column.style.size;
        switch (block.kind) {
        case Block::Kind::Heading: {
            constexpr double shares[] = {1.45, 1.2, 1.08, 1, 0.9, 0.8};
            const bool large = column.alignment == Qt::AlignHCenter && block.number == 1;
            column.style = column.scaled(large ? 2 : shares[block.number - 1]);
            column.style.bold = true;
            column.style.colour = block.number > 1 ? theme_.weight : column.style.colour;
            return addWords(block.spans, column);
        }
        case Block::Kind::Code:
            y_ +=
                drawListing(flow_.shapes, block.spans.empty() ? QString() : block.spans.front().text,
                            block.label, {column.left, y_, column.width, 0}, column.scaled(0.8).size, theme_);
            return;
        case Block::Kind::Quote: {
            const double top = y_;
            column.style.colour = theme_.muted;
            add(block.children, column.indented(0.9 * em));
            return flow_.shapes.push_back(BoxMark{
                {column.left, top, 0.16 * em, y_ - top}, {.fill = theme_.tint(theme_.weight, 0.4)}, 2});
        }
        case Block::Kind::Bullets:
        case Block::Kind::Numbers:
            return addList(block, column);
        case Block::Kind::Table:
            return addTable(block, column);
        case Block::Kind::Columns:
            return addColumns(block, column);
        case Block::Kind::Rule:
            flow_.shapes.push_back(BoxMark{{column.left, y_, column.width, 2}, {.fill = theme_.rule}});
            y_ += 2;
            return;
        default:
            return addWords(block.spans, column);
        }
    }

    void addWords(const markdown::Spans& spans, const Column& column) {
        const Lines lines(spans, column.style, column.width, materials_);
        lines.draw(flow_.shapes, {column.left, y_}, column.width, column.alignment);
        if (!firstBaseline_)
            firstBaseline_ = y_ + lines.firstBaseline();
        flow_.pictureHeights += lines.pictureHeights();
        y_ += lines.size().height();
    }

    void addColumns(const Block& columns, Column column) {
        const auto count = static_cast<double>(columns.children.size());
        const double gap = column.width / 24;
        column.width = (column.width - gap * (count - 1)) / count;
        Flow tallest;
        for (const Block& one : columns.children) {
            Setter setter(y_, materials_);
            setter.add(one.children, column);
            const Flow flow = std::move(setter).finish();
            flow_.shapes.insert(flow_.shapes.end(), flow.shapes.begin(), flow.shapes.end());
            tallest = flow.height > tallest.height ? flow : tallest;
            column.left += column.width + gap;
        }
        y_ += tallest.height;
        flow_.pictureHeights += tallest.pictureHeights;
    }

    void addList(const Block& list, Column column) {
        if (column.listDepth++ == 1)
            column.style = column.scaled(0.88);
        const double em = column.style.size;
        const Lettering marker{{column.style.size, theme_.weight}};
        const bool numbered = list.kind == Block::Kind::Numbers;
        const double widest =
            numbered ? marker.widthOf(asText(list.number + std::ssize(list.children) - 1) + '.') : 0;
        const Column inner = column.indented(std::max(1.3 * em, widest + 0.45 * em));
        for (int number = list.number; const Block& item : list.children) {
            y_ += number > list.number ? (column.listDepth > 1 ? 0.12 : 0.4) * em : 0;
            const double top = y_;
            const std::optional<double> outer = std::exchange(firstBaseline_, std::nullopt);
            const auto markerPlace = std::ssize(flow_.shapes); // It is read before its item.
            add(item.children, inner);
            y_ = std::max(y_, top + 1.38 * em);
            const bool opensWithWords =
                !item.children.empty() && item.children.front().kind != Block::Kind::Code;
            const double baseline =
                opensWithWords ? firstBaseline_.value_or(top + 1.04 * em) : top + 1.04 * em;
            const QString sign = numbered                ? asText(number) + '.'
                                 : !item.label.isEmpty() ? item.label
                                 : column.listDepth > 1  ? "–"
                                                         : "•";
            Shapes written;
            marker.write(written, sign, {inner.left - 0.45 * em - marker.widthOf(sign), baseline});
            flow_.shapes.insert(flow_.shapes.begin() + markerPlace, written.begin(), written.end());
            firstBaseline_ = outer.value_or(baseline);
            ++number;
        }
    }

    /// Narrow columns keep the width that they need, and the others share the rest.
    std::vector<double> columnWidths(const Block& table, const TextStyle& style, double room) {
        std::vector<double> widths(table.children.front().children.size(), style.size);
        for (const Block& row : table.children) {
            const TextStyle ofRow{style.size, style.colour, &row == &table.children.front()};
            for (std::size_t i = 0; i < widths.size() && i < row.children.size(); ++i)
                widths[i] = std::max(
                    widths[i], Lines(row.children[i].spans, ofRow, room, materials_).size().width() + 1);
        }
        std::vector<double> rising = widths;
        std::ranges::sort(rising);
        double most = room;
        for (auto left = static_cast<double>(rising.size()); const double width : rising) {
            if (width * left > room) {
                most = room / left;
                break;
            }
            room -= width;
            --left;
        }
        for (double& width : widths)
            width = std::min(width, most);
        return widths;
    }

    void addTable(const Block& table, const Column& column) {
        TextStyle style = column.scaled(0.88);
        const auto count = static_cast<double>(table.children.front().children.size());
        const double across = std::min(0.7 * style.size, column.width / count / 8), down = 0.28 * style.size;
        const std::vector<double> widths = columnWidths(table, style, column.width - 2 * across * count);
        const double width = std::accumulate(widths.begin(), widths.end(), 2 * across * count);
        const double left =
            column.left + (column.alignment == Qt::AlignHCenter ? (column.width - width) / 2 : 0);
        for (const Block& row : table.children) {
            style.bold = &row == &table.children.front();
            std::vector<Lines> cells;
            double above = 0, below = 0;
            QList<double> pictures; // Of the cell where they take the most room.
            for (std::size_t i = 0; i < widths.size() && i < row.children.size(); ++i) {
                const Lines& cell = cells.emplace_back(row.children[i].spans, style, widths[i], materials_);
                above = std::max(above, cell.firstBaseline());
                below = std::max(below, cell.size().height() - cell.firstBaseline());
                pictures = std::ranges::max(pictures, cell.pictureHeights(), {}, sumOf);
            }
            const double height = above + below + 2 * down;
            if (style.bold)
                flow_.shapes.push_back(
                    BoxMark{{left, y_, width, height}, {.fill = theme_.tint(theme_.weight, 0.08)}});
            double x = left + across;
            for (std::size_t i = 0; i < cells.size(); x += widths[i++] + 2 * across)
                cells[i].draw(flow_.shapes, {x, y_ + down + above - cells[i].firstBaseline()}, widths[i],
                              row.children[i].alignment);
            flow_.pictureHeights << pictures;
            y_ += height;
            flow_.shapes.push_back(BoxMark{{left, y_ - 1, width, style.bold ? 2.0 : 1.2},
                                           {.fill = style.bold ? theme_.weight : theme_.rule}});
        }
    }

    Materials& materials_;
    const Theme& theme_;
    double top_;
    double y_;
    std::optional<double> firstBaseline_; ///< In the list's item that is being set.
    Flow flow_;
};

} // namespace

Flow flowOf(const markdown::Blocks& blocks, const QRectF& place, FlowStyle style, Materials& materials) {
    Setter setter(place.top(), materials);
    setter.add(blocks, {place.left(),
                        place.width(),
                        {style.size, materials.theme.text},
                        style.centred ? Qt::AlignHCenter : Qt::AlignLeft});
    return std::move(setter).finish();
}

Flow fittedFlowOf(const markdown::Blocks& blocks, const QRectF& place, FlowStyle style, int smallest,
                  Materials& materials) {
    const int wanted = style.size;
    for (;;) {
        materials.tallestPicture = place.height();
        Flow flow = flowOf(blocks, place, style, materials);
        if (flow.height > place.height() && !flow.pictureHeights.isEmpty()) {
            // The smaller the words have become, the more the pictures give.
            const auto rows = static_cast<double>(flow.pictureHeights.size());
            const double spare = place.height() - flow.height - 1 + sumOf(flow.pictureHeights);
            const double least = 0.55 * place.height() * std::pow(1.0 * style.size / wanted, 2) / rows;
            materials.tallestPicture = std::max(spare / rows, least);
            flow = flowOf(blocks, place, style, materials);
        }
        const double spare = place.height() - flow.height;
        if (spare >= 0 && style.middle)
            return flowOf(blocks, place.translated(0, 0.45 * spare), style, materials);
        if (spare >= 0 || style.size <= smallest)
            return flow;
        style.size = std::clamp(static_cast<int>(std::ceil(style.size * place.height() / flow.height)),
                                smallest, style.size - 1);
    }
}

} // namespace attnlab::own
