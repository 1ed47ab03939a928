#include "ui/own/lines.h"

#include "ui/formulas/boxes.h"
#include "ui/formulas/formula.h"
#include "ui/words/i18n.h"

#include <QTextBoundaryFinder>

namespace attnlab::own {
namespace {

using markdown::Span;

constexpr double aboveBaseline = 1.04, belowBaseline = 0.34;
/// Latin Modern looks smaller than the sans text beside it.
constexpr double formulaScale = 1.16;
constexpr double formulaDesignSize = 100;
constexpr double codePadding = 0.25;
/// A line is measured anew as it grows, and characters without width would never fill it.
constexpr int mostLineCharacters = 400;

QString withoutEndSpaces(QString text) {
    while (text.endsWith(' '))
        text.chop(1);
    return text;
}

void addFormula(Shapes& shapes, const QString& tex, const Typeset& formula, QPointF origin) {
    QPainterPath extent;
    extent.addRect(origin.x(), origin.y() - formula.ascent, formula.width, formula.ascent + formula.descent);
    shapes.push_back(PathMark{extent, {}, tex});
    QMap<QRgb, QPainterPath> byColour;
    for (const Typeset::Stroke& stroke : formula.strokes)
        byColour[stroke.colour.rgba()].addPath(stroke.path.translated(origin));
    for (auto entry = byColour.begin(); entry != byColour.end(); ++entry) {
        entry->setFillRule(Qt::WindingFill);
        // A hairline around the glyphs keeps their thin strokes visible on a projector.
        const QColor colour = QColor::fromRgba(entry.key());
        shapes.push_back(PathMark{*entry, {.fill = colour, .stroke = colour, .width = 0.3}});
    }
}

} // namespace

double Lines::Line::width() const {
    double sum = 0;
    for (const Run& run : runs)
        sum += run.box.width;
    return sum;
}

Lines::Lines(const markdown::Spans& spans, const TextStyle& style, double room, Materials& materials)
    : style_(style), room_(room), materials_(materials) {
    QString all;
    for (const Span& span : spans)
        all += span.kind == Span::Kind::Text ? span.text : QString(QChar::ObjectReplacementCharacter);
    QTextBoundaryFinder breaks(QTextBoundaryFinder::Line, all);
    std::vector<Run> unbroken;
    qsizetype start = 0, nextBreak = breaks.toNextBoundary();
    for (const Span& span : spans) {
        const qsizetype end = start + (span.kind == Span::Kind::Text ? span.text.size() : 1);
        const bool standsAlone = span.kind == Span::Kind::Break || span.kind == Span::Kind::DisplayedFormula;
        if (standsAlone) {
            add(std::exchange(unbroken, {}));
            endLine();
        }
        while (start < end) {
            const qsizetype stop = std::min(end, nextBreak);
            if (span.kind != Span::Kind::Break)
                unbroken.push_back(span.kind == Span::Kind::Text ? wordsOf(span, all.mid(start, stop - start))
                                                                 : objectOf(span));
            if (stop == nextBreak || standsAlone)
                add(std::exchange(unbroken, {}));
            if (stop == nextBreak)
                nextBreak = breaks.toNextBoundary();
            start = stop;
        }
        if (standsAlone)
            endLine();
    }
    endLine();
}

Lines::Run Lines::wordsOf(const Span& span, const QString& text) const {
    const markdown::Emphasis& emphasis = span.emphasis;
    const Theme& theme = materials_.theme;
    Lettering lettering{style_, emphasis.italic, emphasis.code};
    TextStyle& style = lettering.style;
    style.bold = style.bold || emphasis.bold;
    style.size = std::max(textSize::smallest, qRound(style.size * (emphasis.raised != 0 ? 0.7
                                                                   : emphasis.code      ? 0.86
                                                                                        : 1)));
    if (span.kind != Span::Kind::Text)
        style.colour = theme.positive;
    else if (emphasis.link || (emphasis.bold && !style_.bold))
        style.colour = emphasis.link ? theme.negative : theme.weight;
    const double padding = emphasis.code ? 2 * codePadding * style.size : 0;
    return {
        &span,
        lettering,
        text,
        {{}, lettering.widthOf(text) + padding, aboveBaseline * style_.size, belowBaseline * style_.size}};
}

Lines::Run Lines::objectOf(const Span& span) {
    const double em = style_.size;
    try {
        if (span.kind == Span::Kind::Picture) {
            const Picture picture = pictureNamed(span.text, materials_.pictures);
            QSizeF size = Placement(span.options).sizeOf(picture, room_);
            size *= std::min({1.0, room_ / size.width(), materials_.tallestPicture / size.height()});
            return {.span = &span,
                    .box = {{}, size.width(), size.height() - 0.2 * em, 0.2 * em},
                    .image = picture.image};
        }
        const bool displayed = span.kind == Span::Kind::DisplayedFormula;
        const QString key = style_.colour.name() + asText(displayed ? 1 : 0) + span.text;
        if (!materials_.formulas.contains(key))
            materials_.formulas.insert(
                key, typesetLatex(span.text, displayed, formulaDesignSize, style_.colour, span.line));
        const Typeset& formula = materials_.formulas[key];
        const double scale =
            std::min(formulaScale * em / formulaDesignSize, room_ / std::max(1.0, formula.width));
        return {.span = &span, .box = formulas::stretched(formula, scale, scale)};
    } catch (const Error& failure) {
        materials_.faults << (span.kind == Span::Kind::Picture
                                  ? i18n("Line %1: %2", span.line, describe(failure))
                                  : describe(failure));
        return wordsOf(span, span.text.simplified().left(200));
    }
}

/// Words of one span are measured as one, since they are drawn as one.
Lines::Line Lines::extended(Line line, const std::vector<Run>& runs) const {
    for (const Run& run : runs) {
        if (line.runs.empty() && !run.text.isEmpty() && run.text.trimmed().isEmpty())
            continue;
        if (!run.text.isEmpty() && !line.runs.empty() && line.runs.back().span == run.span)
            line.runs.back() = wordsOf(*run.span, line.runs.back().text + run.text);
        else
            line.runs.push_back(run);
    }
    return line;
}

void Lines::add(const std::vector<Run>& unbroken) {
    const auto fits = [&](Line line) {
        if (!line.runs.empty() && line.runs.back().text.endsWith(' '))
            line.runs.back() = wordsOf(*line.runs.back().span, withoutEndSpaces(line.runs.back().text));
        qsizetype characters = 0;
        for (const Run& run : line.runs)
            characters += std::max<qsizetype>(1, run.text.size());
        return characters <= mostLineCharacters && line.width() <= room_ + 0.01;
    };
    if (Line longer = extended(open_, unbroken); fits(longer)) {
        open_ = std::move(longer);
        return;
    }
    endLine();
    std::vector<Run> bits;
    for (const Run& run : fits(extended({}, unbroken)) ? std::vector<Run>() : unbroken) {
        QTextBoundaryFinder letters(QTextBoundaryFinder::Grapheme, run.text);
        if (run.text.isEmpty())
            bits.push_back(run);
        for (qsizetype from = 0; from < run.text.size(); from = letters.position())
            bits.push_back(wordsOf(*run.span, run.text.mid(from, letters.toNextBoundary() - from)));
    }
    if (bits.size() < 2)
        open_ = extended({}, unbroken);
    else
        for (const Run& bit : bits)
            add({bit});
}

void Lines::endLine() {
    if (open_.runs.empty())
        return;
    if (Run& last = open_.runs.back(); last.text.endsWith(' '))
        last = wordsOf(*last.span, withoutEndSpaces(last.text));
    open_.ascent = aboveBaseline * style_.size;
    open_.descent = belowBaseline * style_.size;
    for (const Run& run : open_.runs) {
        const double air = run.lettering.style.colour.isValid()             ? 0
                           : run.span->kind == Span::Kind::DisplayedFormula ? 0.4 * style_.size
                                                                            : 0.14 * style_.size;
        open_.ascent = std::max(open_.ascent, run.box.ascent + air);
        open_.descent = std::max(open_.descent, run.box.descent + air);
    }
    lines_.push_back(std::exchange(open_, {}));
}

QSizeF Lines::size() const {
    QSizeF size(0, 0);
    for (const Line& line : lines_)
        size = {std::max(size.width(), line.width()), size.height() + line.ascent + line.descent};
    return size;
}

QList<double> Lines::pictureHeights() const {
    QList<double> heights;
    for (const Line& line : lines_)
        if (std::ranges::any_of(line.runs, [](const Run& run) { return !run.image.isNull(); }))
            heights << line.ascent + 0.06 * style_.size;
    return heights;
}

void Lines::draw(Shapes& shapes, QPointF topLeft, double width, Qt::Alignment alignment) const {
    double y = topLeft.y();
    for (const Line& line : lines_) {
        const bool exhibit = std::ranges::all_of(line.runs, [](const Run& run) {
            return run.span->kind == Span::Kind::DisplayedFormula || run.span->kind == Span::Kind::Picture ||
                   (run.span->kind == Span::Kind::Text && run.text.trimmed().isEmpty());
        });
        const double share = exhibit || alignment & Qt::AlignHCenter ? 0.5
                             : alignment & Qt::AlignRight            ? 1
                                                                     : 0;
        double x = topLeft.x() + share * (width - line.width());
        for (const Run& run : line.runs) {
            drawRun(shapes, run, {x, y + line.ascent});
            x += run.box.width;
        }
        y += line.ascent + line.descent;
    }
}

void Lines::drawRun(Shapes& shapes, const Run& run, QPointF origin) const {
    const Typeset& box = run.box;
    const double em = style_.size;
    if (!run.image.isNull())
        return shapes.push_back(
            CellsMark{{origin.x(), origin.y() - box.ascent, box.width, box.ascent + box.descent}, run.image});
    if (!box.strokes.isEmpty())
        return addFormula(shapes, run.span->text.simplified(), box, origin);
    const markdown::Emphasis& emphasis = run.span->emphasis;
    const Theme& theme = materials_.theme;
    if (emphasis.code)
        shapes.push_back(BoxMark{{origin.x(), origin.y() - 0.9 * em, box.width, 1.2 * em},
                                 {.fill = theme.tint(theme.muted)},
                                 0.2 * em});
    run.lettering.write(shapes, run.text,
                        origin + QPointF(emphasis.code ? codePadding * run.lettering.style.size : 0,
                                         emphasis.raised > 0 ? -0.36 * em : -0.18 * em * emphasis.raised));
    if (emphasis.struck) {
        QPainterPath stroke(origin - QPointF(0, 0.28 * em));
        stroke.lineTo(stroke.currentPosition() + QPointF(box.width, 0));
        shapes.push_back(PathMark{stroke, {.stroke = run.lettering.style.colour, .width = em / 16}});
    }
}

} // namespace attnlab::own
