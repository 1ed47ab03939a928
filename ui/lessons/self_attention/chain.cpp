// What is wrong with a chain of states, and what self-attention puts in its place.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/lesson.h"
#include "ui/lessons/self_attention/parts.h"

namespace attnlab::lessons::self_attention {
namespace {

/// The sentence as the RNN reads it, and the way from its first word to its last.
struct Journey {
    explicit Journey(Page& page)
        : trace(page.run(Architecture::Attention)), tokens(trace->queries(Kind::Encoder)),
          count(static_cast<int>(tokens.size())), last(count - 1), colour(accent(page.theme(), 3)) {
        for (int i = 1; i < count; ++i)
            if (!tokens[i].special && asText(tokens[i].text).back().isLetterOrNumber())
                last = i;
    }

    QString quoted(int token) const { return inQuotes(labelOf(tokens[token]), 12); }

    Nodes addWords(TokenAxis& axis, const QString& name) const {
        return axis.addRow({}, [&](int i) {
            const bool end = i == 0 || i == last;
            return wordOf(tokens[i], {wordSize::token, end ? colour : QColor(), end}).named(name + asText(i));
        });
    }

    /// A box for each token: its hidden state, or its output of self-attention.
    Nodes addSteps(Page& page, TokenAxis& axis, Node name, bool inTurn) const {
        Nodes boxes;
        axis.addRow(std::move(name), [&](int i) {
            const Node box = boxes.emplace_back(
                blockOf(QString("$%1_{%2}$").arg(inTurn ? "h" : "z").arg(i),
                        inTurn ? encoderColour(page.theme()) : page.theme().weight, {.size = {44, 40}})
                    .named((inTurn ? "state" : "together") + asText(i)));
            constexpr double widthWithArrow = 50;
            return page.isNarrow() ? box : atLeast({widthWithArrow + (count > 10 ? 0 : 20), 0}, box);
        });
        return boxes;
    }

    Nodes addChain(Page& page, TokenAxis& axis, Node name) const {
        const Nodes states = addSteps(page, axis, std::move(name), true);
        axis.addSpace(12, 22);
        const Nodes words = addWords(axis, "source");
        const LinkStyle lit{colour, 4};
        for (int i = 0; i < count; ++i) {
            page.add(arrow(words[i], states[i], i == 0 ? lit : LinkStyle{}));
            if (i > 0)
                page.add(arrow(states[i - 1], states[i], i <= last ? lit : LinkStyle{}));
        }
        return states;
    }

    TracePtr trace;
    std::vector<Token> tokens;
    int count;
    int last;
    QColor colour;
};

/// How far each state is from that of a run without the first token.
Vector distancesWithoutFirst(Page& page, const Journey& journey) {
    const Site site{Kind::Encoder, Stage::State};
    std::vector<int> rest = idsOf(journey.tokens);
    rest.erase(rest.begin());
    Matrix difference = page.table(journey.trace, site).values;
    difference.bottomRows(journey.count - 1) -=
        page.run(journey.trace->model(), {.sourceIds = rest})->matrix(site);
    return difference.rowwise().norm().transpose();
}

} // namespace

void problem(Page& page) {
    const Theme& theme = page.theme();
    const Journey journey(page);
    const Vector distances = distancesWithoutFirst(page, journey);
    const Table left{distances / distances[0],
                     {i18n("effect of %1 on the state", journey.quoted(0))},
                     labelsOf(journey.tokens)};

    TokenAxis axis(journey.count, journey.last, 6);
    axis.addRow(paragraphOf(i18n("how much of %1 is left", journey.quoted(0)),
                            {wordSize::label, journey.colour, true}, page.isNarrow() ? 500 : 160,
                            Qt::AlignRight),
                [&](int i) {
                    return barOf(left, 0, i,
                                 barsFor(left, 0,
                                         {.colour = journey.colour,
                                          .quiet = i != 0 && i != journey.last,
                                          .tallest = 380}))
                        .worked(i18n("Without the first token this state would move by %1, and the "
                                     "first state by %2: %1 ÷ %2 = %3",
                                     formatNumber(distances[i], 2), formatNumber(distances[0], 2),
                                     formatNumber(left.values(0, i), 2)));
                });
    axis.addSpace(4);
    journey.addChain(page, axis,
                     paragraphOf(i18n("hidden state"), {wordSize::label, encoderColour(theme)},
                                 page.isNarrow() ? 500 : 140, Qt::AlignRight));
    page.show(axis);

    page.setNumbers(left);
    page.setCaption(i18n("A late word hears of an early one only through the chain, and every step can write "
                         "over it. At %2, the effect of %1 on the state is down to %3.",
                         journey.quoted(0), journey.quoted(journey.last),
                         formatNumber(left.values(0, journey.last), 2)));
    page.setNotes(i18n("Attention let the decoder reach every state, but the encoder that makes those states "
                       "is still a chain. "
                       "That has two costs. The steps can’t run side by side, however many processors there "
                       "are. And two far "
                       "words meet only through all the states between them. The bars compare this run with "
                       "one that lacks the "
                       "first token: each is the distance between the two runs’ states, divided by that at "
                       "the first step.") +
                  ' ' +
                  i18n("How fast an effect fades depends on the model: this one was trained with attention, "
                       "and has little need to remember."));
}

void chain(Page& page) {
    const Theme& theme = page.theme();
    const Journey journey(page);
    const bool both = revealedParts(page, 1) > 0;

    TokenAxis recurrent(journey.count, journey.last, 4);
    journey.addChain(page, recurrent, {});
    TokenAxis direct(journey.count, journey.last, 4);
    const Nodes outputs = journey.addSteps(page, direct, {}, false);
    direct.addSpace(page.isNarrow() ? 110 : 60, 280);
    const Nodes words = journey.addWords(direct, "again");
    linkAllPairs(page, words, outputs, std::clamp(2.4 / journey.count, 0.1, 0.4));
    page.add(arrow(words[0], outputs[journey.last],
                   {.colour = journey.colour, .width = 4, .route = LinkStyle::Route::Straight}));

    const QStringList counted{i18n("serial steps"), i18n("path length")};
    const QStringList names{i18n("RNN: one after another"), i18n("Self-attention: all at once")};
    const Table counts{
        Matrix{{static_cast<float>(journey.count), static_cast<float>(journey.last + 1)}, {1, 1}}, names,
        counted};
    std::vector<Nodes> beside;
    Nodes below;
    for (const int row : {0, 1}) {
        const QColor colour = row == 0 ? encoderColour(theme) : theme.weight;
        const bool hidden = row == 1 && !both;
        const auto tally = [&](int column) {
            return columnOf(
                {numberOf(counts, row, column, 0, {52, column == 0 ? colour : journey.colour, true}),
                 textOf(counted[column], {wordSize::note, theme.muted}),
                 noteOf(column == 0 ? " " : i18n("%1 to %2", journey.quoted(0), journey.quoted(journey.last)),
                        130)},
                {.gap = 0, .centreOn = 0});
        };
        const Node picture =
            columnOf({textOf(names[row], {wordSize::token, colour, true}).aligned(Qt::AlignLeft),
                      row == 0 ? recurrent : direct},
                     {.gap = 10})
                .hidden(hidden);
        const Node tallies = rowOf({tally(0), tally(1)}, {.gap = 16, .wraps = false}).hidden(hidden);
        beside.push_back({picture, tallies});
        below.insert(below.end(), {picture, tallies});
    }
    page.show(page.isNarrow() ? columnOf(below) : gridOf(beside, {.columnGap = 20, .rowGap = 26}));

    page.setNumbers(counts);
    page.addFootnote(i18n("a schematic"));
    page.setCaption(
        i18n("Drop the chain, and let the sentence attend to itself. No word waits for another, and "
             "%1 reads %2 through one link, however far apart they stand.",
             journey.quoted(journey.last), journey.quoted(0)));
    page.setNotes(i18n("This is the turn that made the Transformer. In the last lesson the decoder attended "
                       "to the encoder; now "
                       "one sentence both asks and answers. For n tokens an RNN layer needs n steps in turn, "
                       "and a path of up to "
                       "n links. A self-attention layer needs one step and one link (Vaswani et al., "
                       "2017, table 1). The "
                       "price is n × n links, which a graphics processor can work out side by side."));
}

} // namespace attnlab::lessons::self_attention
