#include "ui/explore/arrange.h"
#include "ui/explore/controls.h"
#include "ui/explore/display.h"
#include "ui/explore/tokens/words.h"
#include "ui/explore/views.h"
#include "ui/explore/what_ifs.h"
#include "ui/explore/wording.h"
#include "ui/figures/labels.h"
#include "ui/figures/parts/level_maps.h"
#include "ui/inspector/names.h"
#include "ui/inspector/trail.h"

#include <numeric>

namespace attnlab::explore {
namespace {

constexpr int shownCandidates = 8;

/// The stack that predicts words, and the row of it that is looked at.
struct Moment {
    const Trace& trace;
    Kind kind;
    std::optional<int> generate; ///< What a decoder-only model was asked to write.
    int row = 0;

    /// An encoder predicts each row's own token.
    bool fillsMask() const { return kind == Kind::Encoder; }
    /// The output step, which is below 0 within a prompt.
    int step() const { return row - trace.promptLength() + 1; }
    bool writes() const { return !fillsMask() && step() >= 0 && row < std::ssize(trace.written()); }
    /// The token that stands, or follows, at the row; −1 if there is none yet.
    int actualId() const {
        const std::vector<Token>& read = trace.queries(kind);
        const int next = fillsMask() ? row : row + 1;
        return writes() ? trace.written()[row].id : next < std::ssize(read) ? read[next].id : -1;
    }
    /// What labels the rows: the word that each writes, where every row writes one.
    const std::vector<Token>& timeline() const {
        return kind == Kind::Decoder && translates() ? trace.written() : trace.queries(kind);
    }
    bool translates() const { return trace.model()->info().encoderLayers > 0 && !fillsMask(); }
};

int firstMoment(const Moment& moment) {
    const std::vector<Token>& tokens = moment.trace.queries(moment.kind);
    if (!moment.fillsMask())
        return moment.translates() ? std::min(1, static_cast<int>(tokens.size()) - 1)
                                   : moment.trace.promptLength() - 1;
    const auto mask = std::ranges::find(tokens, moment.trace.model()->info().maskToken, &Token::text);
    return mask == tokens.end() ? 1 : static_cast<int>(mask - tokens.begin());
}

/// Each chip as wide as its word, for a sentence that equal chips have no room for. False if even these don't
/// fit.
bool drawPackedTimeline(Page& page, const QRectF& area, const Moment& moment) {
    constexpr double padding = 10;
    constexpr double gap = 3;
    const std::vector<Token>& tokens = moment.timeline();
    for (int size = textSize::label; size >= textSize::smallest; --size) {
        QList<double> widths;
        for (const Token& token : tokens)
            widths << textWidth(asText(token.text), {size}) + padding;
        const auto count = static_cast<double>(tokens.size());
        const double spare = (area.width() - std::reduce(widths.begin(), widths.end())) / count - gap;
        if (spare < 0)
            continue;
        QRectF line = rectAround(area.center(), area.width(), 38);
        const auto take = readsRightToLeft(labelsOf(tokens)) ? takeRight : takeLeft;
        for (int row = 0; row < widths.size(); ++row) {
            const QRectF chip = take(line, widths[row] + spare + gap).adjusted(0, 0, -gap, 0);
            drawChip(page.part("time").sub("token", row), chip, tokens[row],
                     {row == moment.row ? page.theme().query : QColor(), size});
            page.hotspots.push_back({.area = chip, .click = controls::word.set(row)});
        }
        return true;
    }
    return false;
}

void drawTimeline(Page& page, QRectF area, const Moment& moment) {
    std::vector<Token> tokens = moment.timeline();
    const auto count = static_cast<int>(tokens.size());
    const bool backwards = readsRightToLeft(labelsOf(tokens));
    if (backwards)
        std::ranges::reverse(tokens);
    // From a row to its place from the left, and back.
    const auto turned = [=](int index) { return backwards ? count - 1 - index : index; };
    const Slots places =
        Slots::fit(area.left() + 40, area.right() - 40, count, chipPitch(tokens), 130, turned(moment.row));
    if (places.partial() && drawPackedTimeline(page, area, moment))
        return;
    const auto click = [=](int place) { return controls::word.set(turned(place)); };
    drawSentenceOverview(page.part("time overview"), takeBottom(area, 10).adjusted(40, 0, -40, 0), places, {},
                         click);
    drawTokenRow(page.part("time"), places, area.center().y() - 2, tokens,
                 {.height = 38,
                  .size = textSize::token,
                  .chosen = turned(moment.row),
                  .chosenColour = page.theme().query,
                  .click = click});
}

void drawLikeliest(Page& page, QRectF area, const Moment& moment, const std::vector<Candidate>& candidates) {
    const QString read = quotedAmong(labelsOf(moment.trace.queries(moment.kind)), moment.row, 18);
    drawLabel(page.part("candidates heading"),
              moment.fillsMask() ? i18n("likeliest at %1", read) : i18n("likeliest after %1", read),
              takeTop(area, 32).center(), {textSize::label, {}, true});
    const bool masked =
        moment.trace.queries(moment.kind)[moment.row].text == moment.trace.model()->info().maskToken;
    CandidateOptions options{.chosenId = masked ? candidates.front().token.id : moment.actualId()};
    if (moment.writes())
        options.click = [step = moment.step(), generate = moment.generate,
                         likeliest = candidates.front().token.id](const Token& token) -> Edit {
            return [=](Scene& scene) {
                // Words that were forced later followed from another beginning.
                std::erase_if(scene.whatIf.words, [&](const auto& word) { return word.first >= step; });
                if (token.id != likeliest || controls::target.in(scene))
                    scene.whatIf.words[step] = token.id;
                // The other views write nothing unless asked, and would never reach the word.
                if (generate)
                    controls::generate.set (*generate)(scene);
            };
        };
    const auto count = static_cast<int>(std::min<double>(std::ssize(candidates), area.height() / 24));
    drawCandidates(page.part("candidates"), area, {candidates.begin(), candidates.begin() + count}, options);
    const Slots lines = Slots::fit(area.top(), area.bottom(), count, 24, 52);
    takeLeft(area, std::min(150.0, area.width() * 0.38) + 8);
    for (const int rank : lines.indices()) {
        const Pin pin{0, {{moment.kind, Stage::Probabilities}, moment.row, candidates[rank].token.id}};
        page.hotspots.push_back(
            {rectAround({area.center().x(), lines.centre(rank)}, area.width(), lines.pitch),
             i18n("Click to see where it comes from."),
             pinCell(page.scene().pin == pin ? std::nullopt : std::optional(pin))});
    }
}

void drawAttentionSoFar(Page& page, QRectF area, const Subject& subject, const Moment& moment, Table weights,
                        const ColourScale& scale) {
    weights.rowLabels = labelsOf(moment.timeline());
    drawLabel(page.part("map heading"), placeTitle(*subject.trace, weights.origin->site),
              takeTop(area, 32).center(), {textSize::label, {}, true});
    const HeatmapLayout layout =
        drawHeatmap(page.part("stage", 2), area, weights,
                    {.scale = scale,
                     .stretch = 1.7,
                     .shownRows = moment.fillsMask() ? -1 : moment.row + 1,
                     .focus = {strongestIn(weights.values, moment.row), moment.row}});
    drawBox(page.part("now"), layout.row(moment.row), {.stroke = page.theme().query, .width = 2.5}, 4);
    page.addFootnote(moment.translates() ? i18n("each row is labelled with the word it writes")
                                         : queryKeyAxes());
}

} // namespace

void decodingView(Page& page) {
    // The encoder's rows don't move with time, so cross-attention stands in for them.
    Subject subject = openSubject(page, {.needsAttention = false, .unusable = Kind::Encoder, .generate = 8});
    subject.hidesQueries = false;
    const Trace& trace = *subject.trace;
    page.setTitle(i18n("The candidates at each word"));
    if (!trace.model() || !trace.model()->info().predictsWords)
        throw Unavailable(
            Error("There are no word probabilities here: that takes a model with an output layer."));
    Moment moment{trace, trace.has({Kind::Decoder, Stage::Logits}) ? Kind::Decoder : Kind::Encoder,
                  subject.request.generate};
    const std::vector<Token>& tokens = moment.timeline();
    moment.row =
        page.control(controls::word,
                     {.high = std::ssize(tokens) - 1,
                      .initial = firstMoment(moment),
                      .walked = true,
                      .resettable = false,
                      .readout = [&](double row) { return elided(labelOf(tokens[qRound(row)]), {}, 120); }});
    addTemperatureSlider(page);

    const std::vector<Candidate> candidates = trace.candidates(moment.row, shownCandidates);
    std::optional<Pin> pin = page.scene().pin;
    const bool onProbability =
        pin && pin->cell.site == Site{moment.kind, Stage::Probabilities} && pin->cell.row == moment.row;
    if (!pin || !isCellOf({subject.trace}, *pin) || !(onProbability || subject.pinned(page)))
        pin.reset();
    Table weights;
    ColourScale scale;
    if (subject.hasAttention()) {
        const Table all = subject.table(page, Stage::Weights);
        weights = inReadingOrder(displayed(page, trace, all, {.merges = false, .keepsRows = true}));
        scale = weightScale(page, weights.values);
        if (const QString note = hiddenShareNote(all, weights); !note.isEmpty())
            page.addNotice({note});
    }
    const double mapHeight = 19.0 * std::min<double>(std::ssize(tokens), mostUncroppedTokens) + 190;
    QRectF area =
        arrange(page, subject,
                {.least = {0, subject.hasAttention() ? std::max(400.0, mapHeight + 70) : 400},
                 .columnHeight = subject.hasAttention() ? std::max(760.0, mapHeight / 0.6 + 86) : 360.0,
                 .inspected = pin,
                 .captioned = false});
    drawTimeline(page, takeTop(area, 58), moment);
    takeTop(area, pin ? 0 : 12);
    if (subject.hasAttention()) {
        const QList<QRectF> halves =
            page.isNarrow() ? splitRows(area, {3, 2}) : splitColumns(area, {3, 2}, 40);
        drawAttentionSoFar(page, halves[0], subject, moment, weights, scale);
        area = halves[1];
    }
    drawLikeliest(page, rectAround(area.center(), std::min(area.width(), 640.0), area.height()), moment,
                  candidates);
    if (moment.writes())
        page.setHint(i18n("click a word to force it, or its bar to trace it"));
    if (const std::string& mask = trace.model()->info().maskToken;
        moment.fillsMask() && trace.output().empty() && !mask.empty())
        page.setHint(i18n("type %1 in the sentence to have it filled in", mask));

    Table numbers{Matrix(1, candidates.size()), {labelOf(trace.queries(moment.kind)[moment.row])}};
    for (const Candidate& candidate : candidates) {
        numbers.values(0, numbers.columnLabels.size()) = candidate.probability;
        numbers.columnLabels << labelOf(candidate.token);
    }
    page.setNumbers(numbers);
}

} // namespace attnlab::explore
