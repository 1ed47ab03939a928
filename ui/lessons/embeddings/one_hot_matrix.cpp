#include "ui/lessons/embeddings/one_hot_matrix.h"

#include "ui/figures/layout/container.h"

#include <map>

namespace attnlab::lessons::embeddings {
namespace {

class OneHotMatrix final : public Element {
public:
    OneHotMatrix(const std::vector<OneHotRow>& rows, int width, const OneHotStyle& style)
        : width_(width), style_(style) {
        int next = 0;
        for (const Span span : keptSpans(static_cast<int>(rows.size()), fewestCropped, style.focus)) {
            if (span.first > next)
                lines_.push_back({.word = gapText(span.first - next), .id = -1});
            for (const int index : span.indices()) {
                if (index == style.focus)
                    focus_ = static_cast<int>(lines_.size());
                OneHotRow& line = lines_.emplace_back(rows[index]);
                line.word = shortLabel(line.word);
                columns_.emplace(line.id, line.word);
            }
            next = span.end();
        }
        for (const OneHotRow& line : lines_)
            ems_ = std::max(ems_, LineWidth(line.word, true).at(1));
    }

private:
    struct Plan {
        double line = 0;  ///< A row's height.
        double pitch = 0; ///< A column with the zeros before it.
        double cell = 0;
        int size = 0;
        int wordSize = 0; ///< Of the headings; 0 where they don't fit.
        bool turnedIds = false;
        QMarginsF margins;
        std::vector<double> ends; ///< Of the columns, from a row's left edge.
    };

    double lineCount() const { return static_cast<double>(lines_.size()); }
    double columnCount() const { return static_cast<double>(columns_.size()); }

    Plan planIn(const Metrics& metrics, QSizeF room) const {
        Plan plan;
        const double top = !style_.headings ? 0 : lines_.size() > 9 ? 46 : std::max(46.0, metrics(56));
        const double tallest = std::max(21.0, metrics(style_.largest.height()));
        const double shortest = std::clamp(metrics(style_.leastHeight), 21.0, tallest);
        plan.line = std::clamp((room.height() - top) / lineCount(), shortest, tallest);
        plan.size = std::clamp(qRound(0.5 * plan.line + 3), textSize::smallest, 32);
        plan.margins = {ems_ * plan.size + 12, top, 0, 0};
        const double leastPitch = columns_.size() > 9 ? 20 : std::max(40.0, plan.line + 14);
        plan.pitch = std::clamp((room.width() - plan.margins.left()) / (columnCount() + 0.5), leastPitch,
                                std::max(leastPitch, metrics(style_.largest.width())));
        plan.cell = std::min(std::max(plan.line, 32.0), std::max(0.62 * plan.pitch, 17.0));
        const int fitting =
            std::min({plan.size, qRound(top / 2.5), static_cast<int>((plan.pitch - 2) / ems_)});
        plan.wordSize = fitting >= textSize::smallest ? fitting : 0;
        plan.turnedIds = plan.pitch < 42;
        const double adjacent =
            std::clamp(style_.headings ? std::max(ems_, 2.4) * plan.wordSize : 0, plan.cell, plan.pitch);
        double end = 0;
        for (const auto& [id, word] : columns_)
            plan.ends.push_back(end += columns_.contains(id - 1) && (plan.wordSize > 0 || !style_.headings)
                                           ? adjacent
                                           : plan.pitch);
        return plan;
    }

    Extent extentIn(const Metrics& metrics, QSizeF room) override {
        const Plan plan = planIn(metrics, room);
        const double tail = std::min(plan.pitch - plan.cell, plan.pitch / 2);
        return QSizeF(plan.ends.back() + tail, lineCount() * plan.line).grownBy(plan.margins);
    }

    void arrange(QSizeF room) override { plan_ = planIn(metrics(), room); }

    /// Stands for a run of zeros.
    static void drawZeros(const Part& part, const QRectF& area) {
        const QColor ink = mix(part.theme().muted, part.theme().background, 0.25);
        const double step = std::min(5.0, area.width() / 4);
        for (const int dot : {-1, 0, 1})
            drawCircle(part, area.center() + QPointF(dot * step, 0), std::min(1.4, step / 2.5),
                       {.fill = ink});
    }

    QRectF cellAt(const QRectF& band, int column) const {
        return {band.left() + plan_.ends[column] - plan_.cell, band.top(), plan_.cell, band.height()};
    }

    void drawRow(const Part& part, const OneHotRow& line, const QRectF& band, bool lit) const {
        const Theme& theme = part.theme();
        drawBox(part.sub("band"), band,
                {lit ? theme.tint(line.colour) : mix(theme.panel, theme.rule, 0.25),
                 lit ? line.colour : QColor(), 2},
                4);
        int column = 0;
        int next = 0;
        double left = band.left();
        for (const auto& [id, word] : columns_) {
            const QRectF cell = cellAt(band, column++);
            const bool hot = id == line.id;
            if (id > next)
                drawZeros(part.sub("zeros", id), {QPointF(left, band.top()), cell.bottomLeft()});
            if (hot)
                drawBox(part.sub("one"), cell, {.fill = line.colour}, 4);
            drawLabel(part.sub("cell", id), hot ? "1" : "0", cell.center(),
                      {plan_.size, hot ? inkOn(line.colour) : theme.muted, hot});
            next = id + 1;
            left = cell.right();
        }
        if (next < width_)
            drawZeros(part.sub("last"), {QPointF(left, band.top()), band.bottomRight()});
    }

    void drawHeadings(const Part& part, const QRectF& cells) const {
        int column = 0;
        for (const auto& [id, word] : columns_) {
            const bool lit = focus_ >= 0 && lines_[focus_].id == id;
            const QColor colour = lit ? lines_[focus_].colour : part.theme().muted;
            const QPointF foot = topOf(cellAt(cells, column++));
            const TextStyle style{std::max(textSize::smallest, plan_.wordSize - 3), colour, lit};
            if (plan_.turnedIds)
                drawRotatedLabel(part.sub("id", id), asText(id), foot - QPointF(0, 4), -90, style);
            else
                drawLabel(part.sub("id", id), asText(id), foot - QPointF(0, 0.24 * plan_.margins.top()),
                          style);
            if (plan_.wordSize > 0 && !plan_.turnedIds)
                drawLabel(part.sub("word", id), word, foot - QPointF(0, 0.74 * plan_.margins.top()),
                          {plan_.wordSize, colour, lit});
        }
    }

    void draw(const Part& part) override {
        const QRectF cells = box().marginsRemoved(plan_.margins);
        if (style_.headings)
            drawHeadings(part, cells);
        const double inset = plan_.line > 34 ? 3 : 0.75;
        for (int i = 0; i < std::ssize(lines_); ++i) {
            const OneHotRow& line = lines_[i];
            const QRectF band(cells.left(), cells.top() + i * plan_.line + inset, cells.width(),
                              plan_.line - 2 * inset);
            drawLabel(part.sub("name", i), line.word, leftOf(band, 10),
                      {plan_.size, i == focus_ ? line.colour : QColor(), i == focus_}, Qt::AlignRight);
            if (line.id >= 0)
                drawRow(part.sub("row", i), line, band, i == focus_);
            if (line.click)
                part.add(Hotspot{.area = band.adjusted(-plan_.margins.left(), 0, 0, 0), .click = line.click});
        }
    }

    std::vector<OneHotRow> lines_; ///< One with a negative id stands for rows that are left out.
    std::map<int, QString> columns_;
    int width_;
    OneHotStyle style_;
    int focus_ = -1;
    double ems_ = 1;
    Plan plan_;
};

} // namespace

Node oneHotMatrix(const std::vector<OneHotRow>& rows, int width, const OneHotStyle& style) {
    return std::make_shared<OneHotMatrix>(rows, width, style);
}

} // namespace attnlab::lessons::embeddings
