#include "ui/lessons/positions/parts.h"

#include "ui/figures/layout/container.h"

#include <QtMath>

namespace attnlab::lessons::positions {

Table sinusoidTable(int length, int width, int base, bool interleaved) {
    Table table = numbered(sinusoidalPositions(
        length, width, base, interleaved ? SinusoidLayout::Interleaved : SinusoidLayout::SinesThenCosines));
    table.working = [=, values = table.values](int t, int column) {
        const int pair = interleaved ? column / 2 : column % (width / 2);
        const bool sine = interleaved ? column % 2 == 0 : column < width / 2;
        return QString("%1 = %2(%3 / %4^(%5/%6))")
            .arg(formatNumber(values(t, column), 4), sine ? "sin" : "cos", asText(t), asText(base),
                 asText(2 * pair), asText(width));
    };
    return table;
}

Table numbered(const PreciseMatrix& values) {
    return numbered(Table{values.cast<float>()});
}

Table numbered(Table table) {
    table.rowLabels = table.columnLabels = {};
    for (int row = 0; row < table.rows(); ++row)
        table.rowLabels << asText(row);
    for (int column = 0; column < table.columns(); ++column)
        table.columnLabels << asText(column);
    return table;
}

Table positionRows(Page& page, const ModelPtr& model, int count) {
    const ModelInfo& info = model->info();
    // The rows are the same whatever the tokens are.
    Request filler{.sourceIds = std::vector<int>(std::min(count, info.maxTokens), 0)};
    if (info.decoderLayers > 0)
        filler.generate = 1;
    return numbered(page.table(page.run(model, filler),
                               {info.encoderLayers > 0 ? Kind::Encoder : Kind::Decoder, Stage::Position}));
}

void creditFormula(Page& page, int width, int base) {
    page.addFootnote(i18n("Computed from the formula, nothing learned: d = %1, base %2", width, base));
}

void noteClocksShown(Page& page) {
    creditFormula(page);
    page.addFootnote(i18n("clocks: first %1 of %2", shownClocks, smallWidth / 2));
}

bool isNoWord(const Token& token) {
    // A checkpoint's label may begin with the dot that stands for a space.
    return token.continues || asText(token.text).back().isPunct();
}

std::string chooseSentence(Page& page, const QString& example, bool preferOwn) {
    if (page.control(controls::sentence, {.initial = preferOwn ? "own" : "example"}) == "own")
        return page.scene().text.toStdString();
    page.addFootnote(i18n("a fixed example"));
    return page.pack().example(example).toStdString();
}

Shift chooseShift(Page& page) {
    const int offset = page.control(controls::offset);
    return {std::min(page.control(controls::position), smallLength - 1 - offset), offset};
}

double distanceOf(Shift shift) {
    const PreciseMatrix table = sinusoidalPositions(shift.to() + 1, smallWidth);
    return (table.row(shift.from) - table.row(shift.to())).norm();
}

QString distanceWorking(Shift shift) {
    const PreciseMatrix table = sinusoidalPositions(shift.to() + 1, smallWidth);
    QStringList squares;
    for (int column = 0; column < smallWidth; ++column)
        squares << formatNumber(std::abs(table(shift.to(), column) - table(shift.from, column)), 2) + "²";
    return QString("‖PE(%1) − PE(%2)‖ = √(%3) = %4")
        .arg(asText(shift.to()), asText(shift.from), squares.join(" + "), formatNumber(distanceOf(shift), 4));
}

Node oneCell(const Table& table, int row, int column, const CellsStyle& style) {
    Table value{table.values.block(row, column, 1, 1)};
    if (table.origin)
        value.origin = Origin{table.origin->source, table.origin->site, {row}, {column}};
    else
        value.working = [=, working = table.working](int, int) { return working(row, column); };
    return vectorOf(value, 0, style);
}

Node verdictMark(const Theme& theme, bool granted) {
    const QColor colour = granted ? grantedColour(theme) : failedColour(theme);
    return planeOf({-1, -1, 2, 2}, {{36, 36}, {36, 36}}, [=](Plane& plane) {
        const Ink ink{.stroke = inkOn(colour), .width = 3.5};
        plane.circle({}, 1, {.fill = colour});
        if (granted)
            return plane.line({{-0.48, 0}, {-0.12, -0.36}, {0.48, 0.38}}, ink);
        plane.line({{-0.38, -0.38}, {0.38, 0.38}}, ink);
        plane.line({{-0.38, 0.38}, {0.38, -0.38}}, ink);
    });
}

QString speedText(double speed) {
    return QString::number(speed, 'g', 4);
}

QString degreesText(double radians) {
    return formatNumber(qRadiansToDegrees(radians), 1).remove(".0") + "°";
}

QColor positionColour(const Theme& theme) {
    return accent(theme, 1);
}

QColor grantedColour(const Theme& theme) {
    return accent(theme, 4);
}

QColor failedColour(const Theme& theme) {
    return accent(theme, 2);
}

QPointF tipAt(double angle, double length) {
    return length * QPointF(std::sin(angle), std::cos(angle));
}

void addFace(Plane& plane) {
    const Theme& theme = plane.theme();
    const QColor rim = mix(theme.rule, theme.muted, 0.45);
    plane.circle({}, 1, {mix(theme.background, theme.panel, 0.7), rim});
    for (int hour = 0; hour < 12; ++hour)
        plane.line({tipAt(hour * M_PI / 6, hour % 3 == 0 ? 0.88 : 0.94), tipAt(hour * M_PI / 6)},
                   {.stroke = rim, .width = 1.2});
}

void addHand(Plane& plane, double angle, const QColor& colour) {
    const double radius = plane.map(QRectF(0, 0, 1, 1)).width();
    plane.line({{}, tipAt(angle)}, {.stroke = colour, .width = radius > 50 ? 4 : 3.0});
    plane.circle(tipAt(angle), std::min(0.1, 7 / radius), {.fill = colour});
    plane.circle({}, 3.5 / radius, {.fill = colour});
}

void addWedge(Plane& plane, double from, double sweep, const QColor& colour) {
    const double start = M_PI / 2 - from;
    plane.wedge({}, 1, start, start - std::fmod(sweep, 2 * M_PI), {.fill = withAlpha(colour, 0.24)});
}

Node clockOf(double least, double most, std::function<void(Plane&)> hands) {
    return planeOf({-1.1, -1.1, 2.2, 2.2}, {{least, least}, {most, most}}, [=](Plane& plane) {
        addFace(plane);
        hands(plane);
    });
}

Node rulerOf(int position, const QString& label, const QColor& colour) {
    constexpr int last = smallLength - 1;
    const auto measure = [=](const Metrics& metrics, QSizeF room) {
        return Extent(std::clamp(room.width(), metrics(300), metrics(900)),
                      1.35 * metrics.text(wordSize::label) + metrics(9) + 36);
    };
    return leafOf(measure, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        const double left = box.left() + 12, pitch = (box.width() - 24) / last;
        const auto at = [&](int t) { return QPointF(left + pitch * t, box.bottom() - 36); };
        drawLine(part.sub("line"), {at(0), at(last)});
        for (int t = 0; t <= last; ++t) {
            drawLine(part.sub("tick", t), {at(t), at(t) + QPointF(0, t % 5 == 0 ? 10 : 5)}, {.width = 1.2});
            if (t % (pitch > 11 ? 5 : 10) == 0)
                drawLabel(part.sub("number", t), asText(t), at(t) + QPointF(0, 24),
                          {wordSize::note, part.theme().muted});
        }
        drawCircle(part.sub("mark"), at(position), 9, {.fill = colour});
        const TextStyle text{metrics.text(wordSize::label), colour, true};
        const double half = std::min(textWidth(label, text), box.width()) / 2;
        const double x = std::max(box.left() + half, std::min(at(position).x(), box.right() - half));
        drawLabel(part.sub("mark"), label, {x, box.top() + 0.6 * text.size}, text);
        part.add(Hotspot{.area = box, .drag = [=](Scene& scene, QPointF, QPointF to) {
                             controls::position.set(std::clamp(qRound((to.x() - left) / pitch), 0, last))(
                                 scene);
                         }});
    });
}

Node underColumns(const std::vector<Tag>& tags) {
    const auto measure = [=](const Metrics& metrics, QSizeF) {
        double height = 0;
        for (const Tag& tag : tags)
            height = std::max(height, tag.part->measure(metrics, {0, 0}).size.height());
        return Extent(1, height);
    };
    return leafOf(measure, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        for (const Tag& tag : tags) {
            const double left = tag.at.box().center().x() - tag.part->measure(metrics, {0, 0}).centre.x();
            tag.part->place(metrics, {0, 0}, {left, box.top()});
            tag.part->paintBackdrop(part);
            tag.part->paint(part);
        }
    });
}

Node besideRow(const Tag& tag) {
    return leafOf(
        [=](const Metrics& metrics, QSizeF) {
            return Extent(tag.part->measure(metrics, {0, 0}).size.width(), 1);
        },
        [=](const Part& part, const QRectF& box, const Metrics& metrics) {
            const double top = tag.at.box().center().y() - tag.part->measure(metrics, {0, 0}).centre.y();
            tag.part->place(metrics, {0, 0}, {box.left(), top});
            tag.part->paint(part);
        });
}

void drawOnCells(const Part& part, const QPainterPath& path, const QColor& colour) {
    part.add(PathMark{path, {.stroke = part.theme().background, .width = 4.5}});
    part.add(PathMark{path, {.stroke = colour, .width = 2}});
}

Link frameOnCells(const Anchor& cells, const QColor& colour) {
    return inFront({[=](const Part& part, const Metrics&) {
        QPainterPath frame;
        frame.addRect(grown(cells.box(), 2.5));
        drawOnCells(part, frame, colour);
    }});
}

Node framed(Page& page, const Node& cells, const QColor& colour) {
    page.add(outline(cells, colour, false, 1));
    return cells;
}

Node byPosition(const Theme& theme, const Node& map) {
    const Node name = columnOf({textOf(i18n("position"), {16, theme.muted}), stepArrow()}, {.gap = 4});
    return rowOf({name, map}, {.gap = 12, .centreOn = 1, .wraps = false});
}

Link inFront(Link link) {
    link.behind = false;
    return link;
}

} // namespace attnlab::lessons::positions
