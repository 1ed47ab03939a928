// The lesson on one page, its question, and the end of the course.

#include "core/trace/analysis.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/enlarged.h"
#include "ui/lessons/cost/example.h"
#include "ui/lessons/pictures/lesson.h"
#include "ui/lessons/pictures/parts.h"
#include "ui/library/library.h"
#include "ui/library/models.h"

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

Token writtenAfter(const Trace& trace, int row) {
    return cost::withoutSpaceMark(trace.candidates(row, 1).front().token);
}

/// The head and the query, late in a text and before a word, that read one other word most clearly.
Reading clearestReading(const Trace& trace, Kind kind) {
    Reading best;
    float highest = -1;
    std::vector<bool> eligible(trace.queries(kind).size());
    for (int row = static_cast<int>(eligible.size()) / 2; row < std::ssize(eligible); ++row) {
        const Token next = writtenAfter(trace, row);
        eligible[row] = !next.special && std::ranges::any_of(asText(next.text),
                                                             [](QChar letter) { return letter.isLetter(); });
    }
    for (const Head head : headsOf(trace, kind)) {
        Matrix weights = trace.matrix(siteOf(head, Stage::Weights));
        for (int row = 0; row < weights.rows(); ++row)
            if (!eligible[row])
                weights.row(row).setZero();
        const QPoint link = strongestLink(weights, trace, kind);
        if (weights(link.y(), link.x()) > highest && !trace.keys(kind)[link.x()].special &&
            (kind == Kind::Cross || link.x() != link.y())) {
            highest = weights(link.y(), link.x());
            best = {head, link.y()};
        }
    }
    return highest < 0 ? Reading{{kind}} : best;
}

/// A query beside its keys, over what comes of them.
Node useOf(const Theme& theme, const Node& query, const Node& keys, double gap, const QString& output) {
    return columnOf({gridOf({{textOf(i18n("query"), {wordSize::number, theme.query}),
                              textOf(i18n("keys"), {wordSize::number, theme.key})},
                             {query, atLeast({0, 226}, keys)}},
                            {.columnGap = gap, .rowGap = 2}),
                     paragraphOf(output, {wordSize::token, theme.value, true}, 340)},
                    {.gap = 6});
}

/// The query's chip, with a stream from each key that it sees.
Node readingOf(Page& page, const TracePtr& trace, Kind kind) {
    constexpr int mostKeys = 8;
    const Reading reading = remembered(keyOf(trace, kind), [&] { return clearestReading(*trace, kind); });
    const Table weights = page.table(trace, siteOf(reading.head, Stage::Weights));
    int strongest = 0;
    weights.values.row(reading.query).maxCoeff(&strongest);
    const Theme& theme = page.theme();
    const Token query = trace->queries(kind)[reading.query];
    const Node chip = chipOf(cost::withoutSpaceMark(query), {theme.query, true});
    Nodes words;
    for (const int key :
         Span::around(strongest, kind == Kind::Cross ? weights.columns() : reading.query + 1, mostKeys)
             .indices()) {
        const Node word = textOf(shortLabel(labelOf(cost::withoutSpaceMark(trace->keys(kind)[key]))),
                                 {wordSize::label, theme.key, key == strongest});
        words.push_back(rowOf({space(4), explains(word, pinOf(weights, reading.query, key))},
                              {.gap = 10, .wraps = false}));
        page.add(arrow(words.back(), chip,
                       {.colour = withAlpha(theme.weight, 0.4),
                        .width = 1 + 20 * weights.values(reading.query, key),
                        .head = false,
                        .from = Side::Left,
                        .to = Side::Right}));
    }
    return useOf(theme, chip, columnOf(words, {.gap = 0, .align = Qt::AlignLeft}), 110,
                 i18n("next word: %1", inQuotes(labelOf(writtenAfter(*trace, reading.query)), 12)));
}

} // namespace

void recap(Page& page) {
    const Theme& theme = page.theme();
    const Sight sight = look(page);
    constexpr double side = 320;
    const Node place = cutPictureOf(sight, side, patchNumbers(sight, accent(lightTheme(), 3)));
    const Node gathered = gatheredPicture(page, sight, side),
               classToken = chipOf("[CLS]", {theme.query, true});
    addStreams(page, sight, weightsOnPatches(sight, gatheringHeadOf(sight), 0), gathered, classToken,
               Side::Left, 16);
    const auto stage = [&](const QString& verb, const Node& picture, const QString& note) {
        return columnOf({headingOf(verb, encoderColour(theme)), atLeast({0, side}, picture),
                         paragraphOf(note, {wordSize::label}, side)},
                        {.gap = 14, .centreOn = 1});
    };
    const QString label = bestLabel(sight);
    page.show(rowOf(
        {stage(i18n("1. Cut into patches"), cutPictureOf(sight, side),
               i18n("a linear map makes each patch a vector")),
         stepArrow(),
         stage(i18n("2. Add positions"), place, i18n("each numbered place adds its own learned vector")),
         stepArrow(),
         stage(i18n("3. Attend"), gathered,
               label.isEmpty() ? i18n("[CLS] gathers from the patches")
                               : i18n("[CLS] gathers, and says %1", inQuotes(label))),
         space(20), classToken},
        {.gap = 8}));
    page.setNumbers(answerTable(page, sight));
    page.setCaption(i18n("Only the first step is new. Once a picture is a list of vectors, an encoder of the "
                         "same design as for sentences can learn to read it."));
    page.setNotes(
        i18n("The same trick works for sound, cut into short slices, and for video, cut into small blocks. A "
             "chat model that sees pictures puts their patches’ vectors into its text, between the words."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const Intervention unplaced{.withoutEncoderPositions = true};
    const Sight whole = look(page, unplaced);
    const QImage mixed = shuffledPatches(whole);
    const Sight shuffled = lookAgain(page, whole, mixed, unplaced);
    const Sight placed = lookAgain(page, whole, whole.picture, {}),
                placedShuffled = lookAgain(page, whole, mixed, {});
    const bool revealed = page.ask(
        i18n("We take the position vectors out of the model, and then shuffle the picture’s patches. Does "
             "its answer change?"),
        i18n("Not at all: without positions, attention sees only a bag of patches, so the two answers are "
             "equal. They may well be wrong, since the model was trained with its positions."));
    const bool narrow = page.isNarrow();
    const auto column = [&](const QString& heading, const QColor& colour, const Sight& upper,
                            const Sight& lower, bool known) {
        const bool same = answerTable(page, upper).values.isApprox(answerTable(page, lower).values, 1e-3F);
        const auto answer = [&](const Sight& sight) {
            return atLeast({narrow ? 0.0 : 400.0, 160},
                           enlarged(narrow ? 1 : 1.15, answerOf(page, sight, narrow ? 60 : 130)));
        };
        return panelOf(columnOf({headingOf(heading, colour), answer(upper),
                                 textOf(!known ? "?"
                                        : same ? "="
                                               : "≠",
                                        {56, colour, true}),
                                 answer(lower).hidden(!known)},
                                {.gap = 4}),
                       {.padding = 12});
    };
    const auto input = [&](const QString& name, const Sight& sight) {
        return columnOf({textOf(name, {wordSize::label}), cutPictureOf(sight, 196)}, {.gap = 2});
    };
    page.show(rowOf(
        {columnOf({input(i18n("the picture as it is"), whole), input(i18n("its patches shuffled"), shuffled)},
                  {.gap = 12}),
         rowOf({column(i18n("with positions"), encoderColour(theme), placed, placedShuffled, true),
                column(i18n("without positions"), theme.changed, whole, shuffled, revealed)},
               {.gap = 20})},
        {.gap = 36}));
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
    const Node classToken = chipOf("[CLS]", {theme.query, true}), picture = gatheredPicture(page, sight, 220);
    const Node seeing =
        useOf(theme, classToken, picture, 30,
              bestLabel(sight).isEmpty() ? i18n("the picture’s vector") : inQuotes(bestLabel(sight), 20));
    addStreams(page, sight, weightsOnPatches(sight, gatheringHeadOf(sight), 0), picture, classToken,
               Side::Right, 10);
    page.show(columnOf({formula, rowOf({use(i18n("It translates"), readingOf(page, translation, Kind::Cross)),
                                        use(i18n("It writes"), readingOf(page, text, Kind::Decoder)),
                                        use(i18n("It sees"), seeing)},
                                       {.gap = 12, .align = Qt::AlignTop})},
                       {.gap = 36}));
    page.addFootnote(i18n("fixed examples, chosen heads"));
    page.setCaption(i18n("A query is compared with keys, softmax makes weights, and the weights blend "
                         "values. The keys may come from a source sentence, the text so far, or a picture."));
    page.setNotes(i18n("In each card the amber token asks, and a stream’s width is its weight. That is the "
                       "whole course. To go on, open a real model in Explore, or train one of your own."));
}

} // namespace attnlab::lessons::pictures
