#include "ui/inspector/inspector.h"

#include "ui/inspector/names.h"
#include "ui/inspector/operands.h"
#include "ui/inspector/trail.h"
#include "ui/page/drawing.h"

#include <QRegularExpression>

namespace attnlab {
namespace {

constexpr double twoColumnWidth = 900;

/// The stages that led here, as many of the latest as fit after the first. Each is a way back.
void drawBreadcrumb(const Part& part, const QRectF& line, const Inspection& inspection, Qt::Alignment align) {
    const std::vector<Cell>& trail = inspection.trail;
    const auto nameAt = [&](std::size_t i) {
        return i == 0 ? inspection.firstName : stageTitle(trail[i].site.stage);
    };
    const TextStyle style{textSize::smallest, part.theme().weight};
    QList<std::pair<QString, std::size_t>> crumbs;
    for (std::size_t i = 0; i < trail.size(); ++i)
        crumbs.append({nameAt(i) + (i + 1 < trail.size() ? "  ›  " : ""), i});
    const auto width = [&] {
        double total = 0;
        for (const auto& crumb : crumbs)
            total += textWidth(crumb.first, style);
        return total;
    };
    if (width() > line.width() && crumbs.size() > 2) {
        crumbs[1].first = "…  ›  ";
        // The dots lead to the latest step that they stand for.
        while (width() > line.width() && crumbs.size() > 3)
            crumbs[1].second = crumbs.takeAt(2).second;
    }
    double x = align & Qt::AlignRight ? line.right() - width() : line.left();
    for (const auto& [text, index] : crumbs) {
        const bool here = index + 1 == trail.size();
        const QRectF place = drawLabel(part, text, {x, line.center().y()},
                                       {style.size, here ? part.theme().muted : style.colour}, Qt::AlignLeft);
        x = place.right();
        if (!here)
            part.add(
                Hotspot{place.adjusted(0, -5, 0, 5), i18n("Back to %1", nameAt(index)),
                        setTrail({trail.begin(), trail.begin() + static_cast<std::ptrdiff_t>(index) + 1})});
    }
}

QString workingText(const WorkingLine& line, bool withArithmetic) {
    static const QRegularExpression doubleBrackets(R"(\(\(([^()]*)\)\))");
    QString arithmetic = asText(line.arithmetic).replace(doubleBrackets, "(\\1)");
    // A series is as clear from its first and last terms, and can then be set larger.
    if (QStringList terms = arithmetic.split(" + "); terms.value(2) == "…") {
        terms.removeAt(1);
        arithmetic = terms.join(" + ");
    }
    // A lone number would only be repeated as the result.
    if (!withArithmetic || !(arithmetic.contains(' ') || arithmetic.indexOf('(') > 0))
        arithmetic.clear();
    return asText(line.name) + (arithmetic.isEmpty() ? "" : " = " + arithmetic) + " = ";
}

/// As large as fits. Where even the smallest doesn't, the earlier lines keep only their results.
QList<DrawnWorking> drawWorking(const Part& part, const QRectF& area,
                                const std::vector<WorkingLine>& working) {
    const QString result = formatOperand(working.back().value);
    TextStyle style{textSize::label};
    QList<DrawnWorking> lines;
    for (std::size_t brief = 0;; style.size > textSize::smallest ? --style.size : ++brief) {
        lines.clear();
        for (std::size_t i = 0; i < working.size(); ++i) {
            // The margin leaves room for the result to be bold.
            const QString text = workingText(working[i], i >= brief).chopped(1) + QChar::Nbsp +
                                 formatOperand(working[i].value);
            for (const QString& piece : wrapped(text, style, area.width() - 10))
                lines.append({.line = i, .text = piece, .style = style});
        }
        const bool unwrapped = lines.size() == std::ssize(working) || style.size == textSize::smallest;
        if ((unwrapped && 1.3 * style.size * static_cast<double>(lines.size()) <= area.height()) ||
            brief == working.size())
            break;
    }
    const Slots places = Slots::fit(area.top(), area.bottom(), static_cast<int>(lines.size()), 1, 32);
    lines.last().text.chop(result.size());
    for (const int line : places.indices())
        lines[line].place =
            drawLabel(part, lines[line].text, {area.left(), places.centre(line)}, style, Qt::AlignLeft);
    drawLabel(part, result, rightOf(lines.last().place), {style.size, part.theme().weight, true},
              Qt::AlignLeft);
    return lines;
}

void drawHeading(const Part& part, QRectF& line, const QString& heading, const QString& where) {
    const TextStyle place{textSize::smallest, part.theme().muted};
    line.setLeft(drawLabel(part, heading, leftOf(line),
                           fitted({heading}, {textSize::label, {}, true}, line.width()), Qt::AlignLeft,
                           line.width())
                     .right() +
                 14);
    if (textWidth(where, place) <= line.width())
        line.setLeft(drawLabel(part, where, leftOf(line) + QPointF(0, 1), place, Qt::AlignLeft).right() + 24);
}

QString inWords(const Sheet& sheet) {
    QStringList lines{i18n("Pinned: %1 = %2", sheet.heading, formatOperand(sheet.working.back().value)),
                      sheet.summary};
    for (const WorkingLine& line : sheet.working)
        if (!line.arithmetic.empty())
            lines << QStringList{asText(line.name), asText(line.arithmetic), formatOperand(line.value)}.join(
                " = ");
    return lines.join('\n');
}

void drawInspection(const Part& part, const QRectF& area, const Inspection& inspection) {
    part.figure().inspected = inWords(inspection.sheet);
    const Sheet& sheet = inspection.sheet;
    const bool wide = area.width() >= twoColumnWidth;
    const TextStyle quiet{textSize::smallest, part.theme().muted};
    drawPanel(part.sub("panel"), area);
    // A click that misses an operand mustn't unpin the cell.
    part.add(Hotspot{.area = area, .click = [](Scene&) {}});
    QRectF rest = area.adjusted(18, 8, -18, -8);

    QRectF header = takeTop(rest, 30);
    drawHeading(part.sub("heading"), header, sheet.heading, inspection.place);
    if (inspection.trail.size() > 1)
        drawBreadcrumb(part.sub("trail"), wide ? header : takeTop(rest, 26), inspection,
                       wide ? Qt::AlignRight : Qt::AlignLeft);
    const auto summaryLines = wide ? 1 : wrapped(sheet.summary, quiet, rest.width()).size();
    drawSentence(part.sub("summary"), sheet.summary, takeTop(rest, 22.0 * static_cast<double>(summaryLines)),
                 quiet);
    takeTop(rest, 4);

    const int rows = operandRows(sheet);
    if (rows > 0) {
        const QRectF operands = wide ? takeLeft(rest, 0.46 * rest.width()) : takeTop(rest, 34.0 * rows);
        drawOperands(part.sub("operands"), operands, inspection);
        wide ? takeLeft(rest, 28) : takeTop(rest, 8);
    }
    linkWorking(part, drawWorking(part.sub("working"), rest, sheet.working), inspection);
}

/// A tall panel is made for the longest arithmetic, and a derivation may need much less.
QRectF panelFor(QRectF area, const Sheet& sheet) {
    constexpr double headingAndSummary = 124;
    constexpr double wrappedLine = 52;
    const double needed = headingAndSummary + 34.0 * operandRows(sheet) +
                          wrappedLine * static_cast<double>(sheet.working.size());
    return takeTop(area, std::min(area.height(), area.width() < twoColumnWidth ? needed : INFINITY));
}

Inspection inspectionAfter(const Trace& trace, const std::vector<Cell>& trail, const QString& firstName) {
    return {trace, trail, firstName, sheetFor(trace, trail.back()), placeTitle(trace, trail.back().site)};
}

} // namespace

double inspectorHeight(double width) {
    return width < twoColumnWidth ? 440 : 186;
}

void drawInspector(const Part& part, const QRectF& area, const Scene& scene, const TracePtr& trace,
                   Cell start) {
    drawInspection(part, area,
                   inspectionAfter(*trace, trailFrom(scene, trace, start), stageTitle(start.site.stage)));
}

void drawInspector(const Part& part, const QRectF& area, const Scene& scene, const TracePtr& trace,
                   const Derivation& start) {
    // A trail can outlive its first operand, as when that head is taken out of a mean.
    if (const std::vector<Cell> trail = trailFrom(scene, trace, start.anchor);
        trail.size() > 1 && start.uses(trail[1]))
        drawInspection(part, area, inspectionAfter(*trace, trail, start.name));
    else
        drawInspection(part, panelFor(area, start.sheet),
                       {*trace, {start.anchor}, start.name, start.sheet, start.place, start.entries});
}

Figure inspectorFor(const Slide& slide) {
    const std::optional<Pin>& pin = slide.scene.pin;
    const bool pinned = pin && isCellOf(slide.traces, *pin);
    if (!pinned && slide.working.isEmpty())
        return Figure(slide.figure.theme());
    constexpr double workingHeight = 96;
    const QRectF panel(40, 2, slideSize.width() - 80,
                       pinned ? inspectorHeight(slideSize.width()) : workingHeight);
    Figure figure(slide.figure.theme(), {slideSize.width(), panel.bottom() + 10});
    if (pinned) {
        drawInspector(figure, panel, slide.scene, slide.traces[pin->source], pin->cell);
    } else {
        drawPanel(figure, panel);
        drawSentence(figure, slide.working, grown(panel, -12), {textSize::caption}, Qt::AlignCenter);
        figure.inspected = slide.working;
    }
    const QRectF close(panel.topRight() + QPointF(4, 4), QSizeF(30, 30));
    drawLabel(figure, "×", close.center(), {textSize::caption, figure.theme().muted});
    figure.hotspots.push_back(
        {close, i18n("Close"), pinned ? pinCell(std::nullopt) : inspectedNumber.clear()});
    return figure;
}

} // namespace attnlab
