// The lesson on one page, its question, and the end of the course.

#include "core/trace/analysis.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/enlarged.h"
#include "ui/lessons/cost/example.h"
#include "ui/lessons/pictures/lesson.h"
#include "ui/lessons/pictures/parts.h"
#include "ui/library/library.h"
#include "ui/library/models.h"
#include "ui/library/runs.h"

#include <QPainter>

#include <numeric>
#include <random>

namespace attnlab::lessons::pictures {
namespace {

QImage shuffledPatches(const Sight& sight) {
    std::vector<int> order(sight.patches());
    std::iota(order.begin(), order.end(), 0);
    // std::shuffle differs between platforms.
    std::mt19937 engine(sight.patches());
    for (std::size_t i = order.size(); i > 1; --i)
        std::swap(order[i - 1], order[engine() % i]);
    QImage shuffled = sight.picture;
    QPainter painter(&shuffled);
    for (int patch = 0; patch < sight.patches(); ++patch)
        painter.drawImage(sight.pixelsOf(patch), sight.picture, sight.pixelsOf(order[patch]));
    painter.end();
    return shuffled;
}

Head gatheringHeadOf(const Sight& sight) {
    return remembered(keyOf(sight.trace), [&] { return gatheringHead(sight); });
}

Node gatheredPicture(Page& page, const Sight& sight, double side) {
    const Head head = gatheringHeadOf(sight);
    return weighedPictureOf(sight, page.table(sight.trace, siteOf(head, Stage::Weights)), 0, side);
}

struct Reading {
    Head head;
    int query = 0;
};

/// The head and the query, late in a text, that read one other word most clearly.
Reading clearestReading(const Trace& trace, Kind kind) {
    Reading best;
    float highest = -1;
    for (const Head head : headsOf(trace, kind)) {
        Matrix weights = trace.matrix(siteOf(head, Stage::Weights));
        weights
            .topRows(kind == Kind::Cross ? weights.rows() / 2 : std::max<Eigen::Index>(0, weights.rows() - 2))
            .setZero();
        // Nor does a full stop count, or what follows it.
        weights.bottomRows(std::min<Eigen::Index>(kind == Kind::Cross ? 2 : 1, weights.rows() - 1)).setZero();
        const QPoint link = strongestLink(weights, trace, kind);
        if (weights(link.y(), link.x()) > highest && !trace.keys(kind)[link.x()].special &&
            (kind == Kind::Cross || link.x() != link.y())) {
            highest = weights(link.y(), link.x());
            best = {head, link.y()};
        }
    }
    return highest < 0 ? Reading{{kind}} : best;
}

/// The query's chip, with a stream from each key that it sees.
Node readingOf(Page& page, const TracePtr& trace, Kind kind) {
    constexpr int mostKeys = 8;
    const Reading reading = remembered(keyOf(trace, kind), [&] { return clearestReading(*trace, kind); });
    const Table weights = page.table(trace, siteOf(reading.head, Stage::Weights));
    int strongest = 0;
    weights.values.row(reading.query).maxCoeff(&strongest);
    const Theme& theme = page.theme();
    const Token& query =
        kind == Kind::Cross ? trace->written()[reading.query] : trace->queries(kind)[reading.query];
    const Node chip = chipOf(cost::withoutSpaceMark(query), {theme.query, true});
    Nodes words;
    for (const int key :
         Span::around(strongest, kind == Kind::Cross ? weights.columns() : reading.query + 1, mostKeys)
             .indices()) {
        const Node word =
            textOf(shortLabel(labelOf(cost::withoutSpaceMark(trace->keys(kind)[key]))),
                   {wordSize::label, key == strongest ? theme.weight : theme.text, key == strongest});
        words.push_back(rowOf({space(4), explains(word, pinOf(weights, reading.query, key))},
                              {.gap = 10, .wraps = false}));
        page.add(arrow(words.back(), chip,
                       {.colour = withAlpha(theme.weight, 0.4),
                        .width = 1 + 20 * weights.values(reading.query, key),
                        .head = false,
                        .from = Side::Left,
                        .to = Side::Right}));
    }
    return rowOf({chip, columnOf(words, {.gap = 3, .align = Qt::AlignLeft})}, {.gap = 140, .wraps = false});
}

} // namespace

void recap(Page& page) {
    const Theme& theme = page.theme();
    const Sight sight = look(page);
    constexpr double side = 340;
    const Node place =
        cutPictureOf(sight, side, [sight](const Part& part, const QRectF& box, const Metrics& metrics) {
            const CellGrid grid{box, {0, sight.rows()}, {0, sight.columns()}};
            const TextStyle style{metrics.text(wordSize::note), Qt::white, true};
            for (int patch = 0; patch < sight.patches(); ++patch) {
                const QRectF cell = grid.cell(sight.placeOf(patch).y(), sight.placeOf(patch).x());
                const double radius = std::min(metrics(15), 0.32 * cell.width());
                drawCircle(part, cell.center(), radius, {.fill = accent(lightTheme(), 3)});
                if (textWidth(asText(sight.patches()), style) < 2 * radius)
                    drawLabel(part, asText(patch + 1), cell.center(), style);
            }
        });
    const auto stage = [&](const QString& verb, const Node& picture, const QString& note) {
        return columnOf({headingOf(verb, encoderColour(theme)), atLeast({0, side}, picture),
                         paragraphOf(note, {wordSize::label}, side)},
                        {.gap = 14, .centreOn = 1});
    };
    const QString label = bestLabel(sight);
    page.show(rowOf(
        {stage(i18n("1. Cut"), cutPictureOf(sight, side), i18n("each patch becomes a token")), stepArrow(),
         stage(i18n("2. Add positions"), place, i18n("a learned vector for each place")), stepArrow(),
         stage(i18n("3. Attend"), gatheredPicture(page, sight, side),
               label.isEmpty() ? i18n("[CLS] gathers from the patches")
                               : i18n("[CLS] gathers, and says %1", inQuotes(label)))},
        {.gap = 12}));
    page.setNumbers(answerTable(page, sight));
    page.setCaption(i18n("Only the first step is new. Once a picture is a list of vectors, an encoder of the "
                         "same design as for sentences can learn to read it."));
    page.setNotes(
        i18n("The same trick works for sound, cut into short slices, and for video, cut into small blocks. A "
             "chat model that sees pictures puts their patches’ vectors into its text, between the words."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const Sight whole = look(page, {.withoutEncoderPositions = true});
    const Sight shuffled = lookAgain(page, whole, shuffledPatches(whole));
    const TracePtr usual = rememberedRun(whole.model, {.picture = preparedOf(whole.picture)}, page.stop());
    const QString without = bestLabel(whole), with = bestLabel({.trace = usual});
    const bool revealed = page.ask(
        i18n("We take the position vectors out of the model, and then shuffle the picture’s patches. Does "
             "its answer change?"),
        with != without
            ? i18n("Not at all: without positions, attention sees only a bag of patches. That is why it says "
                   "%1 to both, where with positions it said %2 to the first.",
                   inQuotes(without), inQuotes(with))
            : i18n("Not at all. Without positions, attention sees a bag of patches, just as it saw a bag of "
                   "words. All that it knows of the layout comes from the position vectors."));
    const auto lane = [&](const Sight& sight, bool known) {
        const Node answer =
            known ? enlarged(page.isNarrow() ? 1 : 1.25, answerOf(page, sight, 220))
                  : blockOf("?", encoderColour(theme), {.size = {300, 100}, .dashed = true, .textSize = 40});
        const Node network =
            panelOf(columnOf({headingOf(i18n("the model"), encoderColour(theme)),
                              textOf(i18n("without positions"), {wordSize::label, theme.changed})},
                             {.gap = 2}),
                    {encoderColour(theme), 24});
        return rowOf({cutPictureOf(sight, 230), stepArrow(), network, stepArrow(),
                      atLeast({480, 0}, answer.aligned(Qt::AlignLeft))},
                     {.gap = 30});
    };
    page.show(columnOf({lane(whole, true), lane(shuffled, revealed)}, {.gap = 20}));
    page.setNumbers(answerTable(page, shuffled));
    page.setNotes(
        i18n("This is the problem of the lesson on positions again. The two answers agree because shuffling "
             "the tokens only shuffles the outputs, and the class token stays in its place. They may both be "
             "wrong, since the model was trained with its positions."));
}

void course(Page& page) {
    const Theme& theme = page.theme();
    const Sight sight = look(page);
    const TracePtr translation =
        page.run(page.model(Architecture::Transformer), {.text = page.pack().examples.first().toStdString()});
    const TracePtr text =
        page.run(openModel("tiny-gpt", page.stop()), {.text = cost::fixedExample(page).toStdString()});
    page.sourceOf(translation, "translation");
    page.sourceOf(text, "text");
    const Node formula =
        panelOf(formulaOf(R"(\w{\text{softmax}}(\q{Q}\k{K}^T / \sqrt{d})\,\v{V})", {34}), {theme.weight, 10});
    const auto use = [&](const QString& name, const Node& reading) {
        const Node card = panelOf(
            atLeast(
                {page.isNarrow() ? 340.0 : 368.0, 320},
                columnOf({headingOf(name), atLeast({0, 270}, reading)}, {.gap = 8}).aligned(Qt::AlignTop)),
            {.padding = 12});
        if (!page.isNarrow())
            page.add(arrow(formula, card,
                           {.colour = theme.weight, .width = 3, .from = Side::Bottom, .to = Side::Top}));
        return card;
    };
    const Node classToken = chipOf("[CLS]", {theme.query, true}), picture = gatheredPicture(page, sight, 244);
    const Node seeing = rowOf({classToken, picture}, {.gap = 30, .wraps = false});
    addStreams(page, sight, weightsOnPatches(sight, gatheringHeadOf(sight), 0), picture, classToken,
               Side::Right, 10);
    page.show(columnOf({formula, rowOf({use(i18n("It translates"), readingOf(page, translation, Kind::Cross)),
                                        use(i18n("It writes"), readingOf(page, text, Kind::Decoder)),
                                        use(i18n("It sees"), seeing)},
                                       {.gap = 12, .align = Qt::AlignTop})},
                       {.gap = 48}));
    page.addFootnote(i18n("fixed examples, chosen heads"));
    page.setCaption(i18n("A query is compared with keys, softmax makes weights, and the weights blend "
                         "values. The keys may come from a source sentence, the text so far, or a picture."));
    page.setNotes(i18n("In each card the amber token asks, and a stream’s width is its weight. That is the "
                       "whole course. To go on, open a real model in Explore, or train one of your own."));
}

} // namespace attnlab::lessons::pictures
