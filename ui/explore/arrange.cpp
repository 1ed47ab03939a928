#include "ui/explore/arrange.h"

#include "core/model/effects.h"
#include "ui/explore/derivations.h"
#include "ui/explore/digests.h"
#include "ui/explore/verdict.h"
#include "ui/explore/what_ifs.h"
#include "ui/explore/wording.h"
#include "ui/inspector/inspector.h"
#include "ui/inspector/trail.h"
#include "ui/library/library.h"
#include "ui/library/runs.h"

namespace attnlab::explore {
namespace {

constexpr double outputLine = 28;
constexpr double besideWidth = 500;

/// What a run came to: its output, or for a model that only read a prompt, the token it would write.
struct Outcome {
    const char* name = I18N_NOOP("output");
    QString text;
    QString probability;
    const char* symbol = "p"; ///< Of that number, which is a score where a classifier has no probability.

    std::size_t bytes() const { return bytesOf(text); }
};

Outcome measureOutcome(const Trace& trace) {
    if (classesOf(trace) != nullptr) {
        const Verdict verdict = verdictOf(trace);
        return {I18N_NOOP("label"), verdict.text, verdict.number, verdict.symbol};
    }
    if (!trace.model() || !trace.has({Kind::Decoder, Stage::Logits}))
        return {.text = asText(trace.output())};
    if (!trace.written().empty())
        return {.text = asText(trace.output()).simplified(),
                .probability = formatShare(std::exp(outputLogProbability(trace)))};
    const Candidate next =
        trace.candidates(static_cast<int>(trace.queries(Kind::Decoder).size()) - 1, 1).at(0);
    return {I18N_NOOP("next token"), labelOf(next.token), formatShare(next.probability)};
}

/// Remembered by request, so that the original of a what-if needs no trace kept.
Outcome outcomeOf(const Page& page, const Subject& subject, const Intervention& whatIf) {
    const ModelPtr model = subject.trace->model();
    if (!model)
        return measureOutcome(*subject.trace);
    Request request = subject.request;
    request.intervention = whatIf;
    return remembered(keyOf(model, request),
                      [&] { return measureOutcome(*rememberedRun(model, request, page.stop())); });
}

/// Returns where the probability is written.
QRectF drawOutcomeLine(const Part& part, const QRectF& line, double indent, const Outcome& outcome,
                       const QColor& colour) {
    const TextStyle quiet{textSize::smallest, part.theme().muted};
    const QString probability = outcome.probability.isEmpty()
                                    ? QString()
                                    : QString(outcome.symbol + QString(" = ") + outcome.probability)
                                          .replace("= <", "< ")
                                          .replace("= >", "> ");
    const double room = line.width() - indent - textWidth(probability, quiet) - 12;
    drawLabel(part.sub("name"), i18n(outcome.name), leftOf(line), quiet, Qt::AlignLeft);
    const QRectF text =
        drawLabel(part, outcome.text, leftOf(line, -indent),
                  fitted({outcome.text}, {textSize::label, colour}, room), Qt::AlignLeft, room);
    if (textWidth(outcome.text, {textSize::smallest}) > room)
        part.add(Hotspot{text, wrapped(outcome.text, {textSize::smallest}, 700).join('\n')});
    return drawLabel(part.sub("probability"), probability, rightOf(text, 12), quiet, Qt::AlignLeft);
}

bool hasOutputProbability(const Trace& trace) {
    return trace.model() && trace.has({Kind::Decoder, Stage::Logits});
}

void offerOutputProbability(Page& page, const Trace& trace, const QRectF& place) {
    if (const std::optional<Pin> pin = classesOf(trace) != nullptr ? verdictOf(trace).pin : std::nullopt)
        page.hotspots.push_back(labelHotspot(page, place, *pin));
    if (!hasOutputProbability(trace) || !page.setup().onScreen)
        return;
    const Edit toggle =
        isDerivationOpen(page.scene(), outputAnchor) ? pinCell(std::nullopt) : openDerivation(outputAnchor);
    page.hotspots.push_back(
        {place, i18n("The probability of the output"), [toggle, closeOther = page.afterPin](Scene& scene) {
             if (closeOther)
                 closeOther(scene);
             toggle(scene);
         }});
}

/// The new output under the old. Long ones start shortly before their first difference.
void drawOutcomes(Page& page, QRectF area, const Subject& subject) {
    Outcome before = outcomeOf(page, subject, {});
    Outcome after = outcomeOf(page, subject, subject.request.intervention);
    const bool same = before.text == after.text;
    const bool moved = same && before.probability != after.probability;
    if (moved) {
        after.name = classesOf(*subject.trace) != nullptr ? I18N_NOOP("same label")
                     : subject.trace->written().empty()   ? I18N_NOOP("same word")
                                                          : I18N_NOOP("same output");
        after.probability.prepend(before.probability + " → ");
    } else {
        after.name = same ? I18N_NOOP("unchanged") : I18N_NOOP("now");
    }
    before.name = classesOf(*subject.trace) != nullptr ? I18N_NOOP("original label") : I18N_NOOP("original");
    const double indent = widest({i18n(before.name), i18n(after.name)}, {textSize::smallest}) + 12;
    if (!same && widest({before.text, after.text}, {textSize::smallest}) > area.width() - indent - 90) {
        const qsizetype differs = std::ranges::mismatch(before.text, after.text).in1 - before.text.begin();
        if (const qsizetype cut = differs > 12 ? before.text.lastIndexOf(' ', differs - 12) : 0; cut > 0)
            for (QString* text : {&before.text, &after.text})
                text->replace(0, cut, "…");
    }
    drawOutcomeLine(page.part("original"), takeTop(area, outputLine), indent, before, page.theme().muted);
    offerOutputProbability(page, *subject.trace,
                           drawOutcomeLine(page.part("output"), area, indent, after,
                                           same ? page.theme().text : page.theme().changed));
}

/// As many as fit on the lines, and a count of the rest.
void drawChanges(Page& page, const QRectF& area, const QList<Change>& changes, Qt::Alignment align) {
    const QColor& colour = page.theme().changed;
    QRectF rest = area;
    for (qsizetype next = 0; rest.height() >= outputLine - 1 && next < changes.size();) {
        QRectF line = takeTop(rest, outputLine);
        const bool lastLine = rest.height() < outputLine - 1;
        const auto place = [&](const QString& text) {
            const QRectF badge =
                drawBadge(page, text, align & Qt::AlignRight ? rightOf(line) : leftOf(line), colour, align);
            align& Qt::AlignRight ? takeRight(line, badge.width() + 6) : takeLeft(line, badge.width() + 6);
            return badge;
        };
        for (const qsizetype first = next; next < changes.size(); ++next) {
            const double room = line.width() - 24 - (lastLine && next + 1 < changes.size() ? 64 : 0);
            const TextStyle style{textSize::smallest, {}, true};
            const QString text = changes[next].label + (page.setup().onScreen ? "  ×" : "");
            if (next > first && textWidth(text, style) > room)
                break;
            page.hotspots.push_back(
                {place(elided(text, style, room)), i18n("Take this back"), changes[next].undo});
        }
        if (lastLine && next < changes.size())
            place('+' + asText(changes.size() - next));
    }
}

/// The band above a view.
class OutputBand {
public:
    OutputBand(const Page& page, const Subject& subject)
        : subject_(subject), outcome_(outcomeOf(page, subject, subject.request.intervention)),
          changes_(changesIn(*subject.trace)) {
        const bool any = !outcome_.text.isEmpty() || !subject.trace->written().empty();
        if (!changes_.isEmpty()) {
            outputLines_ = any && subject.trace->model() ? 2 : 0;
            changeLines_ = page.isNarrow() || outputLines_ == 0
                               ? std::min<int>(changes_.size(), page.isNarrow() ? 3 : 1)
                               : 0;
        } else if (any && page.setup().title) {
            outputLines_ = 1;
        }
    }

    double height() const { return (outputLines_ + changeLines_) * outputLine; }

    void draw(Page& page, QRectF area) const {
        if (changeLines_ > 0)
            drawChanges(page, takeBottom(area, changeLines_ * outputLine), changes_, Qt::AlignLeft);
        else if (!changes_.isEmpty())
            drawChanges(page, takeRight(area, 440).adjusted(16, 0, 0, 0), changes_, Qt::AlignRight);
        if (outputLines_ == 2)
            drawOutcomes(page, area, subject_);
        else if (outputLines_ == 1)
            offerOutputProbability(page, *subject_.trace,
                                   drawOutcomeLine(page.part("output"), area,
                                                   textWidth(i18n(outcome_.name), {textSize::smallest}) + 12,
                                                   outcome_, page.theme().text));
    }

private:
    const Subject& subject_;
    Outcome outcome_;
    QList<Change> changes_;
    int outputLines_ = 0;
    int changeLines_ = 0;
};

} // namespace

QRectF arrange(Page& page, const Subject& subject, const Room& room) {
    if (!room.note.isEmpty())
        page.addNotice({room.note});
    std::optional<Derivation> derived = room.derived;
    if (!derived && hasOutputProbability(*subject.trace) && isDerivationOpen(page.scene(), outputAnchor))
        derived = deriveOutput(*subject.trace);
    const std::optional<Pin> label = pinnedLabel(page);
    const std::optional<Pin> inspected = label ? label : room.inspected;
    const bool inspects = (inspected || derived) && page.setup().inspector;
    const bool beside = inspects && room.inspectorBeside && !page.isNarrow();
    const bool under = inspects && !beside;
    if (!room.captioned || (under && (page.setup().onScreen || !room.exportsCaption)))
        page.omitCaption();
    const OutputBand band(page, subject);
    const double panel = under ? inspectorHeight(page.stage().width()) : 0;
    const QSizeF around(beside ? besideWidth + 24 : 0, band.height() + (under ? panel + 8 : 0));
    if (page.isNarrow())
        page.resizeStage({page.stage().width(), room.columnHeight + around.height()});
    else if (!page.setup().onScreen)
        page.resizeStage(page.stage().size().expandedTo(room.least + around));

    QRectF area = page.stage();
    band.draw(page, takeTop(area, band.height()).translated(0, -10));
    if (inspects) {
        const QRectF place = beside ? rectAround(takeRight(area, besideWidth).center(), besideWidth,
                                                 inspectorHeight(besideWidth))
                                    : takeBottom(area, panel);
        beside ? takeRight(area, 24) : takeBottom(area, 8);
        if (derived && !label)
            drawInspector(page.part("inspector"), place, page.scene(), subject.trace, *derived);
        else if (inspected)
            drawInspector(page.part("inspector"), place, page.scene(), page.traceAt(inspected->source),
                          inspected->cell);
    }
    return area;
}

std::optional<Pin> pinIn(const Page& page, std::initializer_list<const Table*> tables) {
    for (const Table* table : tables)
        if (const std::optional<QPoint> place = table->origin->find(page.scene().pin))
            if (place->y() < table->rows() && place->x() < table->columns() &&
                page.traceAt(table->origin->source)->has(page.scene().pin->cell.site))
                return page.scene().pin;
    return std::nullopt;
}

std::optional<Pin> pinnedWeight(const Page& page, const Subject& subject) {
    const std::optional<QPoint> cell = subject.pinned(page);
    return cell ? std::optional(subject.pinAt(*cell)) : std::nullopt;
}

Edit pinStrongestKey(const Table& weights, int row) {
    return pinCell(weights.origin->pin(row, strongestIn(weights.values, row)));
}

void steerByArrowKeys(Page& page, const Table& table, QPoint cell) {
    page.pin = table.origin->pin(cell.y(), cell.x());
    page.grids.push_back({.origin = *table.origin});
}

} // namespace attnlab::explore
