// The lesson on one page: one score in two word orders, without positions and with each cure.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

namespace attnlab::lessons::positions {
namespace {

enum class Cure { None, Add, Turn };

/// The first layer's query of the verb and key of one noun, in each head.
struct Pairing {
    Matrix queries;
    Matrix keys;

    double productIn(int head) const { return queries.row(head).dot(keys.row(head)); }

    QString workingIn(int head) const {
        QStringList terms;
        for (int column = 0; column < queries.cols(); ++column)
            terms << factorText(queries(head, column)) + " × " + factorText(keys(head, column));
        return terms.join(" + ") + " ≈ " + formatNumber(productIn(head), 2);
    }
};

Pairing pairingOf(Page& page, const QStringList& words, int noun, Cure cure) {
    constexpr int verb = 1;
    const ModelPtr model = page.model(Architecture::Transformer);
    const TracePtr trace = page.run(model, {.text = words.join(' ').toStdString(),
                                            .intervention = {.withoutEncoderPositions = cure != Cure::Add}});
    const ModelInfo& info = model->info();
    const auto rowsOf = [&](Stage stage, int place) {
        Matrix rows(info.heads, info.headWidth);
        for (int head = 0; head < info.heads; ++head) {
            const Matrix row = trace->row({Kind::Encoder, stage, 0, head}, place);
            rows.row(head) = cure == Cure::Turn ? rotate(row, rotarySpeeds(info.headWidth), place) : row;
        }
        return rows;
    };
    return {rowsOf(Stage::Query, verb), rowsOf(Stage::Key, noun)};
}

/// From the embedding to the score, with clocks over the place where position comes in.
Node routeOf(Page& page, Cure cure) {
    const QColor colour = positionColour(page.theme());
    const BlockStyle block{.size = {60, 44}, .textSize = wordSize::number};
    const Nodes stops{blockOf(i18n("embedding"), {}, block), ringOf("+", colour).hidden(cure != Cure::Add),
                      blockOf(R"($\q{q}, \k{k}$)", {}, block),
                      blockOf(i18n("turn"), colour, block).hidden(cure != Cure::Turn),
                      blockOf(R"($\q{q} · \k{k}$)", {}, block)};
    Node last = stops.front();
    for (const int i : {1, 2, 3, 4})
        if ((i != 1 || cure == Cure::Add) && (i != 3 || cure == Cure::Turn))
            page.add(arrow(std::exchange(last, stops[i]), stops[i]));
    const Node route = rowOf(stops, {.gap = 20, .wraps = false});
    if (cure == Cure::None)
        return route;
    Nodes faces;
    for (const int pair : {0, 1, 2})
        faces.push_back(clockOf(54, 54, [colour, angle = 4 * angularSpeed(pair, smallWidth)](Plane& plane) {
            addWedge(plane, 0, angle, colour);
            addHand(plane, angle, colour);
        }));
    const Node clocks = rowOf(faces, {.gap = 0, .wraps = false}), inlet = stops[cure == Cure::Add ? 1 : 3];
    page.add(
        inFront(arrow(clocks, inlet, {.colour = colour, .width = 3, .from = Side::Bottom, .to = Side::Top})));
    return columnOf({underColumns({{clocks, inlet}}), route}, {.gap = 22});
}

} // namespace

void recap(Page& page) {
    const Theme& theme = page.theme();
    const QStringList words = page.pack().exampleRow("positions/problem", 3).mid(0, 3);
    const QStringList swapped{words[2], words[1], words[0]};
    constexpr Cure cures[] = {Cure::None, Cure::Add, Cure::Turn};
    std::vector<std::array<Pairing, 2>> pairings;
    for (const Cure cure : cures)
        pairings.push_back({pairingOf(page, words, 0, cure), pairingOf(page, swapped, 2, cure)});
    Vector contrast(pairings[0][0].queries.rows());
    for (int head = 0; head < contrast.size(); ++head) {
        const auto gap = [&](int way) {
            return std::abs(pairings[way][0].productIn(head) - pairings[way][1].productIn(head));
        };
        contrast[head] = static_cast<float>(std::min(gap(1), gap(2)));
    }
    const int head = largestAt(contrast);

    const auto sentence = [&](const QStringList& order) {
        Nodes chips;
        for (const QString& word : order) {
            const QColor role = word == words[1] ? theme.query : word == words[0] ? theme.key : QColor();
            chips.push_back(chipOf(word, {.colour = role, .bold = role.isValid(), .size = wordSize::label}));
        }
        return rowOf(chips, {.gap = 4, .wraps = false});
    };
    const auto compared = [&](const Node& first, const Node& sign, const Node& second) {
        return rowOf({atLeast({240, 0}, first), atLeast({36, 0}, sign), atLeast({240, 0}, second)},
                     {.gap = 0, .wraps = false});
    };
    const Node heading = columnOf(
        {rowOf({mathOf(i18n("$\\q{q}$ of")), textOf(inQuotes(words[1]), {wordSize::label, theme.query, true}),
                mathOf(i18n("· $\\k{k}$ of")),
                textOf(inQuotes(words[0]), {wordSize::label, theme.key, true})},
               {.gap = 6, .wraps = false}),
         compared(sentence(words), {}, sentence(swapped))},
        {.gap = 6});
    Nodes rows{rowOf({heading, space(8)}, {.gap = 0, .wraps = false}).aligned(Qt::AlignRight)};
    const QStringList names{i18n("No positions"), i18n("Add a vector"), i18n("Or turn (RoPE)")};
    for (const int way : {0, 1, 2}) {
        const QColor ink = way > 0 ? grantedColour(theme) : failedColour(theme);
        const auto product = [&](int side) {
            return textOf(formatNumber(pairings[way][side].productIn(head), 1), {34, ink, true})
                .worked(pairings[way][side].workingIn(head));
        };
        const Node verdict = columnOf(
            {textOf(way > 0 ? i18n("attention tells them apart") : i18n("attention can’t tell them apart"),
                    {wordSize::number, ink}),
             compared(product(0), textOf(way > 0 ? "≠" : "=", {34, ink, true}), product(1))},
            {.gap = 0});
        const Node name = paragraphOf(
            names[way], {wordSize::label, way > 0 ? positionColour(theme) : theme.text, true}, 104);
        rows.push_back(
            panelOf(rowOf({atLeast({104, 0}, name), routeOf(page, cures[way]).aligned(Qt::AlignBottom),
                           verdict.aligned(Qt::AlignBottom)},
                          {.gap = 10}),
                    {.padding = 8}));
    }
    page.show(columnOf(rows, {.gap = 8}));

    page.addFootnote(i18n("a fixed example"));
    page.addFootnote(i18n("layer %1, head %2", 0, head));
    page.setCaption(i18n("Adding a position’s vector, or turning q and k, lets attention see word order. "
                         "Still missing: a part that works on what attention has gathered."));
    page.setNotes(
        i18n("The input to the first layer is now complete: a scaled embedding plus a position. The next "
             "lesson puts attention into a block, with a feed-forward network that works on each token.") +
        ' ' + i18n("The last row turns the first row’s q and k; this model was not trained that way."));
}

} // namespace attnlab::lessons::positions
