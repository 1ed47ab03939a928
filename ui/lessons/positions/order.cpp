// The problem: attention, and a whole encoder, are blind to word order.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"
#include "ui/library/languages.h"

#include <numeric>
#include <random>

namespace attnlab::lessons::positions {
namespace {

/// 1 after an opening mark, such as BERT's [CLS].
int firstWordOf(const std::vector<Token>& tokens) {
    return tokens.size() > 2 && tokens.front().special ? 1 : 0;
}

/// For each place of the shuffled sentence, where its token came from. Closing punctuation stays, unless
/// too few tokens would be left to move.
std::vector<int> shuffledOrder(const std::vector<Token>& tokens, int round) {
    auto movable = static_cast<int>(tokens.size());
    const int first = firstWordOf(tokens);
    while (movable > first + 2 && (tokens[movable - 1].special || isNoWord(tokens[movable - 1])))
        --movable;
    std::vector<int> from(tokens.size());
    std::iota(from.begin(), from.end(), 0);
    std::minstd_rand random(round);
    random.discard(1);
    for (int i = movable - 1; round > 0 && i > first; --i)
        std::swap(from[i], from[first + random() % (i - first + 1)]);
    if (std::ranges::is_sorted(from))
        std::swap(from[first], from[movable - 1]);
    return from;
}

/// A sentence, and the same tokens in another order.
struct TwoOrders {
    TwoOrders(Page& page, const ModelPtr& model, const std::string& text, int round, bool withPositions) {
        const Intervention whatIf{.withoutEncoderPositions = !withPositions};
        traces[0] = page.run(model, {.text = text, .intervention = whatIf});
        from = shuffledOrder(tokens(0), round);
        std::vector<int> ids;
        for (const int j : from)
            ids.push_back(tokens(0)[j].id);
        traces[1] = page.run(model, {.sourceIds = ids, .intervention = whatIf});
    }

    const std::vector<Token>& tokens(int side) const { return traces[side]->queries(Kind::Encoder); }
    int count() const { return static_cast<int>(from.size()); }
    /// Its place among the pack's three words.
    int verb() const { return firstWordOf(tokens(0)) + 1; }
    int originOf(int side, int place) const { return side == 0 ? place : from[place]; }

    QString translation(int side) const {
        constexpr int longest = 60;
        const QString text = asText(traces[side]->output());
        return text.size() > longest ? text.left(text.lastIndexOf(' ', longest)).left(longest) + "…" : text;
    }

    /// A token that moves has one colour in both orders.
    QColor colourOf(const Theme& theme, int side, int place) const {
        const int origin = originOf(side, place);
        int earlier = 0;
        for (int j = 0; j < origin; ++j)
            earlier += from[j] != j;
        // Not red, which marks what goes wrong.
        constexpr int accents[] = {0, 3, 5, 4, 6, 1};
        return from[origin] == origin ? theme.muted : accent(theme, accents[earlier % std::ssize(accents)]);
    }

    Node chip(const Theme& theme, int side, int place) const {
        return chipOf(tokens(side)[place], {colourOf(theme, side, place)})
            .named(QString("order%1.%2").arg(side).arg(originOf(side, place)));
    }

    TracePtr traces[2];
    std::vector<int> from;
};

/// The first-layer head in which the verb weighs both its neighbours, and unequally.
Head headOfVerb(const Trace& trace, int verb) {
    const auto clarity = [&](int head) {
        const Vector weights = trace.row({Kind::Encoder, Stage::Weights, 0, head}, verb);
        return std::min(
            {weights[verb - 1], weights[verb + 1], std::abs(weights[verb - 1] - weights[verb + 1])});
    };
    Head best;
    for (int head = 1; head < trace.heads(Kind::Encoder); ++head)
        best.head = clarity(head) > clarity(best.head) ? head : best.head;
    return best;
}

/// One order's translation, marked by whether the model writes the same when it has its positions.
Node translationOf(const Theme& theme, const TwoOrders& shown, const TwoOrders& seeing, int side) {
    const bool kept = shown.traces[side]->output() == seeing.traces[side]->output();
    const QColor colour = kept ? theme.muted : failedColour(theme);
    const Node written = paragraphOf(shown.translation(side),
                                     {shown.count() > 8 ? wordSize::number : 30, theme.text, true}, 270);
    const Node usual = paragraphOf(i18n("with positions: %1", seeing.translation(side)),
                                   {wordSize::note, grantedColour(theme)}, 300);
    return panelOf(
        columnOf({textOf(i18n("translation"), {wordSize::note, theme.muted}),
                  rowOf({written, kept ? Node() : verdictMark(theme, false)}, {.gap = 10, .wraps = false}),
                  kept ? Node() : usual},
                 {.gap = 4}),
        {.colour = colour, .padding = 12});
}

/// The fastest clock of position `t`, added to a token.
Node addedClocks(const Theme& theme, int t) {
    const QColor colour = positionColour(theme);
    const Node clock = clockOf(72, 84, [=](Plane& plane) {
        addWedge(plane, 0, t, colour);
        addHand(plane, t, colour);
    });
    return columnOf({textOf("+", {wordSize::token, colour, true}), clock,
                     textOf(QString(R"(PE(%1))").arg(t), {wordSize::number, colour})},
                    {.gap = 0});
}

/// The verb's weights and output in both orders, side by side. Returns the head.
Head compareVerbs(Page& page, const TwoOrders& orders, bool withPositions) {
    const Theme& theme = page.theme();
    const int verb = orders.verb();
    const Head head = headOfVerb(*orders.traces[0], verb);
    const QString word = inQuotes(labelOf(orders.tokens(0)[verb]));
    const ColourScale scale = ColourScale::signedUpTo(1);
    Nodes halves;
    for (const int side : {0, 1}) {
        const Table weights = page.table(orders.traces[side], siteOf(head, Stage::Weights));
        const Table outputs = page.table(orders.traces[side], siteOf(head, Stage::HeadOutput));
        const Node output = vectorOf(outputs, verb, {.scale = scale, .decimals = 2, .most = 4});
        std::vector<Nodes> rows{{textOf(i18n("weight"), {wordSize::note, theme.muted})}, {Node()}};
        if (withPositions)
            rows.emplace_back(1);
        const bool addsUp =
            !withPositions && std::lround((weights.values.row(verb).array() * 100).round().sum()) == 100;
        for (int j = 0; j < orders.count(); ++j) {
            const QColor colour = orders.colourOf(theme, side, j);
            rows[0].push_back(numberOf(weights, verb, j, addsUp ? 2 : 3, {wordSize::token, colour, true}));
            rows[1].push_back(atLeast({addsUp ? 72.0 : 84.0, 0}, orders.chip(theme, side, j)));
            if (withPositions)
                rows[2].push_back(addedClocks(theme, j));
            page.add(ribbon(rows[0].back(), output, weights.values(verb, j), colour, 70));
        }
        halves.push_back(
            columnOf({textOf(i18n("the output for %1", word), {wordSize::label, {}, true}), output,
                      space(withPositions ? 60 : 90, 190), gridOf(rows, {.columnGap = 8, .rowGap = 8})},
                     {.gap = 6, .centreOn = 1}));
        if (side == 0)
            page.setNumbers(weights);
    }
    page.show(rowOf({halves[0],
                     formulaOf(withPositions ? "≠" : "=",
                               {72, withPositions ? grantedColour(theme) : failedColour(theme)}),
                     halves[1]},
                    {.gap = 12}));
    page.addFootnote(i18n("a fixed example"));
    page.setLegend(scale);
    return head;
}

} // namespace

void problem(Page& page) {
    const QString text = page.pack().exampleRow("positions/problem", 3).join(' ');
    const ModelPtr model = anyTransformer(page, [&](const Model& checkpoint) {
        return checkpoint.sourceTokenizer().encode(text.toStdString()).size() == 3
                   ? QString()
                   : i18n("doesn’t read %1 as three tokens", inQuotes(text, 40));
    });
    const TwoOrders orders(page, model, text.toStdString(), 0, false);
    const int verb = orders.verb();
    const Head head = compareVerbs(page, orders, false);
    const QString word = inQuotes(labelOf(orders.tokens(0)[verb]));
    page.addFootnote(i18n("positions removed; layer %1, head %2", head.layer, head.head));
    page.setCaption(i18n("Swap %1 and %2, and each takes its attention weight along. A weighted sum ignores "
                         "order, so %3 gets the very same output for the opposite meaning.",
                         inQuotes(labelOf(orders.tokens(0)[verb - 1])),
                         inQuotes(labelOf(orders.tokens(0)[verb + 1])), word));
    page.setNotes(i18n(
        "An RNN knows the order because it reads one token after another. Self-attention gave that up. "
        "Queries, keys and values are made from each token alone, so nothing in the formula says where a "
        "token stands, and more heads don’t help. The earlier lessons’ models had help from this one: here "
        "it is taken away. Only the output’s first four numbers are drawn; the others are equal too."));
}

void recap(Page& page) {
    const TwoOrders orders(page, page.model(Architecture::Transformer),
                           page.pack().exampleRow("positions/problem", 3).join(' ').toStdString(), 0, true);
    const Head head = compareVerbs(page, orders, true);
    page.addFootnote(i18n("layer %1, head %2", head.layer, head.head));
    page.setCaption(
        i18n("Add each position’s vector, read off the clocks, and the two orders give different outputs. "
             "Still missing: a part that works on what attention has gathered."));
    page.setNotes(
        i18n("The input to the first layer is now complete: a scaled embedding plus a position. The next "
             "lesson puts attention into a block, with a feed-forward network that works on each token.") +
        ' ' + i18n("Only the fastest clock is drawn. RoPE reaches the same goal by turning q and k."));
}

void order(Page& page) {
    const Theme& theme = page.theme();
    const bool typed = page.scene().text != exampleSentences(page.scene().pair).first();
    const std::string text = chooseSentence(page, "positions/order", typed);
    const int round = page.index(controls::shuffles, 1'000'000, 0);
    page.button(i18n("Shuffle"), controls::shuffles.set(round + 1));
    const bool withPositions = page.control(controls::withPositions);

    const ModelPtr model = anyTransformer(page);
    const ModelInfo& info = model->info();
    const TwoOrders shown(page, model, text, round, withPositions), seeing(page, model, text, round, true);
    const Site last = info.preNorm ? Site{Kind::Encoder, Stage::Final}
                                   : Site{Kind::Encoder, Stage::FeedForwardNorm, info.encoderLayers - 1};
    const Table outputs[] = {page.table(shown.traces[0], last), page.table(shown.traces[1], last)};
    const ColourScale scale{ColourScale::Map::Signed, -3, 3, true};
    Nodes axes, vectors[2];
    for (const int side : {0, 1}) {
        TokenAxis axis(shown.count(), -1, 6);
        const auto name = [&](const QString& words) {
            return shown.count() > 8 || page.isNarrow()
                       ? Node()
                       : paragraphOf(words, {wordSize::note, theme.muted}, 90, Qt::AlignRight);
        };
        const auto addWords = [&] {
            axis.addRow(name(i18n("source")), [&](int j) { return shown.chip(theme, side, j); });
        };
        if (side == 0)
            addWords();
        vectors[side] = axis.addRow(name(i18n("encoder output")), [&](int j) {
            return framed(page, vectorOf(outputs[side], j, {.scale = scale, .upright = true, .most = 2}),
                          shown.colourOf(theme, side, j));
        });
        if (side == 1)
            addWords();
        axes.push_back(axis);
    }
    for (int j = 0; j < shown.count(); ++j)
        page.add(arrow(vectors[0][shown.from[j]], vectors[1][j],
                       {shown.colourOf(theme, 1, j), shown.from[j] == j ? 1.5 : 4, withPositions, false}));
    const Node written[] = {translationOf(theme, shown, seeing, 0), translationOf(theme, shown, seeing, 1)};
    const Node sign = formulaOf(shown.traces[0]->output() == shown.traces[1]->output() ? "=" : "≠", {56});
    const auto decoder = [] { return rowOf({stepArrow(i18n("decoder"))}, {.wraps = false}); };
    const Node picture =
        info.decoderLayers == 0 ? columnOf({axes[0], space(70, 160), axes[1]}, {.gap = 8})
        : page.isNarrow()
            ? columnOf({written[0], axes[0], space(50), axes[1], written[1]}, {.gap = 8})
            : gridOf(
                  {{axes[0], decoder(), written[0]},
                   {atLeast({0, 56}, textOf({})),
                    withPositions ? Node()
                                  : paragraphOf(i18n("the same vectors"), {wordSize::label, {}, true}, 110),
                    sign},
                   {axes[1], decoder(), written[1]}},
                  {.columnGap = 12, .rowGap = 0});
    page.show(columnOf({textOf(withPositions ? i18n("with positions") : i18n("without positions"),
                               {wordSize::label, positionColour(theme), true})
                            .aligned(Qt::AlignLeft),
                        picture},
                       {.gap = 6}));

    page.setNumbers(outputs[0]);
    page.setLegend(scale);
    if (info.decoderLayers == 0 && !withPositions)
        page.setTitle(i18n("Word order: without positions, the same vectors for both"));
    else if (info.decoderLayers == 0)
        page.setTitle(i18n("Word order: with positions, other vectors"));
    if (info.decoderLayers == 0)
        page.setCaption(withPositions ? i18n("With positions, a token’s vector depends on where it stands: "
                                             "the two ends of a line differ.")
                                      : i18n("Shuffle the tokens and the encoder gives the same vectors, "
                                             "shuffled. Nothing in them tells the two orders apart."));
    else
        page.setCaption(
            withPositions
                ? i18n("With positions, a token’s vector depends on where it stands: the two ends of "
                       "a line differ. "
                       "Now the decoder has a way to tell the two orders apart.")
                : i18n("Shuffle the tokens and the encoder gives the same vectors, shuffled. The "
                       "decoder can’t tell the two orders apart, so it writes the same for both."));
    page.setNotes(
        i18n("What holds for one head holds for the whole encoder, since its other parts work on each "
             "token alone. Each line joins the two vectors of one token. The positions are taken "
             "away from a model that was trained with them, so its translation may also get worse. "
             "The point is that both orders get the same one."));
}

} // namespace attnlab::lessons::positions
