#include "ui/lessons/positions/parts.h"

#include "ui/figures/layout/container.h"

#include <QtMath>

namespace attnlab::lessons::positions {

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

std::string chooseSentence(Page& page, const char* chinese, const char* english, bool preferOwn) {
    if (page.control(controls::sentence, {.initial = preferOwn ? "own" : "example"}) == "own")
        return page.scene().text.toStdString();
    page.addFootnote(i18n("a fixed example"));
    return page.scene().pair == "zh-en" ? chinese : english;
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

QString speedText(double speed) {
    return QString::number(speed, 'g', 3);
}

QString degreesText(double radians) {
    const double degrees = qRadiansToDegrees(radians);
    return formatNumber(degrees, degrees < 9.95 ? 1 : 0) + "°";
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

Node shiftedClock(int pair, Shift shift, bool withWedge, double least, double most) {
    const double speed = angularSpeed(pair, smallWidth);
    return clockOf(least, most, [=](Plane& plane) {
        if (withWedge)
            addWedge(plane, speed * shift.from, speed * shift.offset, positionColour(plane.theme()));
        addHand(plane, speed * shift.from, plane.theme().muted);
        addHand(plane, speed * shift.to(), positionColour(plane.theme()));
    });
}

Node rulerOf(const std::vector<Hop>& hops, const RulerStyle& style) {
    const bool arcs = std::ranges::any_of(hops, [](const Hop& hop) { return hop.shift.offset > 0; });
    const auto rise = [=](const Metrics& metrics) { return metrics(arcs ? 24 : 9); };
    const auto measure = [=](const Metrics& metrics, QSizeF room) {
        const double above = 1.35 * metrics.text(wordSize::label) + rise(metrics);
        const double width = std::clamp(room.width(), metrics(style.least), metrics(style.most));
        return Extent({width, above + 36}, {width / 2, above});
    };
    return leafOf(measure, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        const Theme& theme = part.theme();
        const double y = box.bottom() - 36;
        const double left = box.left() + 12;
        const double pitch = (box.width() - (style.endless ? 64 : 24)) / style.last;
        const auto at = [=](int position) { return QPointF(left + pitch * position, y); };
        if (style.endless)
            drawArrow(part.sub("line"), {at(0), {box.right(), y}});
        else
            drawLine(part.sub("line"), {at(0), at(style.last)});
        for (int t = 0; t <= style.last; ++t) {
            drawLine(part.sub("tick", t), {at(t), at(t) + QPointF(0, t % 5 == 0 ? 10 : 5)}, {.width = 1.2});
            if (t % (pitch > 11 ? 5 : 10) == 0)
                drawLabel(part.sub("number", t), asText(t), at(t) + QPointF(0, 24),
                          {wordSize::note, theme.muted});
        }
        for (int index = 0; const Hop& hop : hops) {
            const Part marks = part.sub("hop", index++);
            const QPointF from = at(hop.shift.from), to = at(hop.shift.to()), lift(0, -1.25 * rise(metrics));
            if (hop.shift.offset > 0) {
                QPainterPath arc(from);
                arc.cubicTo(from + lift, to + lift, to);
                marks.add(PathMark{arc, {withAlpha(hop.colour, 0.2), hop.colour, 2.5}});
                drawCircle(marks, from, 6, {.fill = theme.muted});
            }
            drawCircle(marks, to, hop.shift.offset > 0 ? 6 : 9, {.fill = hop.colour});
            const TextStyle text{metrics.text(wordSize::label), hop.colour, true};
            const double half = std::min(textWidth(hop.label, text), box.width()) / 2;
            const double x = std::max(box.left() + half, std::min((from + to).x() / 2, box.right() - half));
            drawLabel(marks, hop.label, {x, box.top() + 0.6 * text.size}, text);
        }
        if (style.dragged)
            part.add(Hotspot{.area = box, .drag = [=](Scene& scene, QPointF, QPointF to) {
                                 style.dragged->set(
                                     std::clamp(qRound((to.x() - left) / pitch), 0, style.last))(scene);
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
            tag.part->paint(part);
        }
    });
}

Link frameOnCells(const Anchor& cells, const QColor& colour) {
    return inFront({[=](const Part& part, const Metrics&) {
        QPainterPath frame;
        frame.addRect(grown(cells.box(), 1.5));
        part.add(PathMark{frame, {.stroke = part.theme().background, .width = 4.5}});
        part.add(PathMark{frame, {.stroke = colour, .width = 2}});
    }});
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
