// Drawing a token: at three temperatures, and after cutting off the unlikely ones.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/language_models/controls.h"
#include "ui/lessons/language_models/lesson.h"
#include "ui/lessons/language_models/strip.h"

#include <set>

namespace attnlab::lessons::language_models {
namespace {

using Strips = std::vector<std::vector<Chance>>;

/// A fourth would be too narrow for its name at a high temperature.
constexpr int namedTokens = 3;

/// The seed whose number picks the most different tokens, well inside their pieces.
int tellingSeed(const Strips& strips) {
    std::pair best(-1.0, 1);
    for (int seed = 1; seed <= controls::seed.range.high; ++seed) {
        std::set<int> picks;
        double smallest = 1;
        for (const std::vector<Chance>& chances : strips) {
            const double number = RandomNumbers(seed).next();
            const int rank = landsOn(chances, number);
            const double start = sumOfFirst(chances, rank),
                         margin = std::min(number - start, start + chances[rank].probability - number);
            picks.insert(std::min(rank, namedTokens));
            smallest = std::min(smallest, rank < namedTokens ? 2 * margin : 0);
        }
        if (const double score =
                static_cast<double>(picks.size()) * std::min(smallest, 0.04) + smallest / 100;
            score > best.first)
            best = {score, seed};
    }
    return best.second;
}

Node stripName(const Page& page, const QString& name, const QString& effect) {
    return columnOf({mathOf(name, {wordSize::token}),
                     page.isNarrow() ? Node() : textOf(effect, {wordSize::number, page.theme().muted})},
                    {.gap = 0});
}

/// Shows which part of `whole` is stretched to become `kept`.
void addStretch(Page& page, const Node& whole, double share, const Node& kept, bool upwards) {
    page.add({[=](const Part& part, const Metrics&) {
        const QRectF from = whole->box(), to = kept->box();
        const double near = upwards ? from.top() : from.bottom(), far = upwards ? to.bottom() : to.top();
        const QPointF cut(from.left() + share * from.width(), near);
        QPainterPath band;
        band.addPolygon(
            QPolygonF({{from.left(), near}, cut, {to.right(), far}, {to.left(), far}, {from.left(), near}}));
        part.add(PathMark{band, {.fill = withAlpha(part.theme().weight, 0.1)}});
        drawLine(part, {cut, {to.right(), far}}, {.stroke = part.theme().weight, .width = 2});
    }});
    page.add({[=](const Part& part, const Metrics&) {
                  const QRectF from = whole->box();
                  const QPointF cut(from.left() + share * from.width(), upwards ? from.top() : from.bottom());
                  drawCircle(part, cut, 5, {.fill = part.theme().weight});
              },
              false});
}

} // namespace

void sampling(Page& page) {
    const Theme& theme = page.theme();
    const Prompt prompt = choosePrompt(page);
    const double chosen = std::round(10 * page.control(controls::temperature)) / 10;
    // Where no token stands out, only a lower temperature makes one do so.
    const double low = prompt.trace->candidates(prompt.row, 1).at(0).probability < 0.15F ? 0.5 : 0.7;
    std::array temperatures{chosen == low ? 1 : low, chosen, chosen == 1.2 ? 1 : 1.2};
    std::ranges::sort(temperatures);
    const Vector logits = prompt.logits();
    Strips strips;
    for (const double temperature : temperatures)
        strips.push_back(chancesOf(logits, {.temperature = temperature}));
    const int telling = tellingSeed(strips);
    const int seed = page.control(controls::seed, {.initial = telling});
    const double number = RandomNumbers(seed).next();

    const Node dart =
        chipOf(i18n("random number %1", formatNumber(number, 2)), {theme.text, true, false, wordSize::label})
            .worked(i18n("%1 is the first number from the seed %2, between 0 and 1.", formatNumber(number, 4),
                         seed));
    const auto heading = [&](const QString& text) {
        return textOf(text, {wordSize::number, theme.muted}).aligned(Qt::AlignBottom);
    };
    std::vector<Nodes> rows{{page.isNarrow() ? Node() : heading(i18n("temperature")),
                             overStrip(dart, number),
                             {},
                             heading(i18n("drawn"))}};
    std::vector<Token> picks;
    QStringList names;
    Anchor last;
    for (std::size_t i = 0; i < strips.size(); ++i) {
        const int rank = landsOn(strips[i], number);
        const Node strip =
            stripOf(prompt, strips[i], temperatures[i], rank, namedTokens).named("strip" + asText(i));
        const QString effect = temperatures[i] < 1   ? i18n("sharper")
                               : temperatures[i] > 1 ? i18n("flatter")
                                                     : i18n("as predicted");
        picks.push_back(prompt.token(strips[i][rank].id));
        names << "T = " + plainNumber(temperatures[i]);
        rows.push_back(
            {stripName(page, '$' + names.last() + '$', effect)
                 .worked(i18n("Every logit is first divided by the temperature.")),
             strip, page.isNarrow() ? Node() : rowOf({stepArrow()}),
             atLeast({110, 0},
                     chipOf(nameOf(picks.back()),
                            {rank < namedTokens ? colourOfRank(theme, rank) : theme.muted, true}))});
        last = strip;
    }
    // One line through all strips: behind them in full, and faint over their words.
    for (const bool behind : {true, false})
        page.add({[=](const Part& part, const Metrics& metrics) {
                      const QPointF end = last.at(number, 1).box().center() + QPointF(0, metrics(14));
                      drawLine(part, {{end.x(), dart->box().bottom()}, end},
                               {.stroke = withAlpha(part.theme().text, behind ? 1 : 0.3), .width = 3});
                  },
                  behind});
    page.add({[=](const Part& part, const Metrics& metrics) {
        const TextStyle style{metrics.text(wordSize::number), part.theme().muted};
        const QPointF down(0, 0.8 * style.size);
        drawLabel(part, "0", last.box().bottomLeft() + down, style, Qt::AlignLeft);
        drawLabel(part, "1", last.box().bottomRight() + down, style, Qt::AlignRight);
    }});
    page.show(columnOf({rowOf({promptLine(page, prompt, false), stepArrow(),
                               formulaOf(R"(\text{softmax}(\text{logits} / T))")},
                              {.gap = 14}),
                        gridOf(rows, {.columnGap = 14, .rowGap = 26}), space(20)},
                       {.gap = 10}));

    page.addFootnote(seed == telling ? i18n("seed %1, chosen", seed) : i18n("seed %1", seed));
    noteByteTokens(page, prompt);
    page.setNumbers(chanceTable(prompt, strips, names));
    page.setCaption(
        picks.front().id == picks.back().id
            ? i18n("The token under the random number is drawn. Dividing the logits by the temperature T "
                   "resizes the pieces, but this number picks %1 at both low and high T.",
                   quotedName(picks.front()))
            : i18n("The token under the random number is drawn. Dividing the logits by the temperature T "
                   "resizes the pieces, so the same number picks %1 at low T, and %2 at high T.",
                   quotedName(picks.front()), quotedName(picks.back())));
    page.setNotes(i18n(
        "A token is drawn as often as its piece is wide. The temperature divides the logits before softmax: "
        "below "
        "1 the likeliest token grows, and above 1 the unlikely ones do. The model itself has no randomness. "
        "The seed fixes the random numbers, so the same seed draws the same tokens again."));
}

void cutOffs(Page& page) {
    const Theme& theme = page.theme();
    const Prompt prompt = choosePrompt(page);
    const int k = page.control(controls::topK);
    const double p = std::round(100 * page.control(controls::topP)) / 100;
    const Vector logits = prompt.logits();
    const Strips strips{chancesOf(logits, {.topK = k}), chancesOf(logits, {}),
                        chancesOf(logits, {.topP = p})};
    const Node byCount = stripOf(prompt, strips[0], 1).named("strip0"),
               all = stripOf(prompt, strips[1], 1).named("strip1"),
               byShare = stripOf(prompt, strips[2], 1).named("strip2");
    const auto named = [&](const QString& name, const QString& rule, const QColor& colour) {
        return columnOf({textOf(name, {wordSize::token, colour, true}),
                         page.isNarrow() ? Node() : paragraphOf(rule, {wordSize::number, theme.muted}, 250)},
                        {.gap = 0});
    };
    const QString kept =
        i18n("The kept probabilities are divided by their sum, so that they fill the strip.");
    page.show(columnOf(
        {promptLine(page, prompt),
         gridOf({{named("top-k = " + asText(k), i18n("keep the %1 likeliest", k), theme.weight).worked(kept),
                  byCount},
                 {named(i18n("all tokens"), {}, theme.text), all},
                 {named("top-p = " + plainNumber(p),
                        i18n("it takes %1 to reach %2", strips[2].size(), formatPercent(p)), theme.weight)
                      .worked(kept),
                  byShare}},
                {.columnGap = 18, .rowGap = 66})},
        {.gap = 22}));
    addStretch(page, all, sumOfFirst(strips[1], strips[0].size()), byCount, true);
    addStretch(page, all, sumOfFirst(strips[1], strips[2].size()), byShare, false);

    page.addFootnote(i18n("numbers are rounded"));
    noteByteTokens(page, prompt);
    page.setNumbers(chanceTable(prompt, strips, {"top-k", i18n("all tokens"), "top-p"}));
    page.setCaption(
        i18n("Unlikely tokens are cut off before the draw, and what is kept is stretched to 100%. Top-k "
             "keeps a fixed number. Top-p keeps as many as it takes to reach p: here %1.",
             strips[2].size()));
    page.setNotes(i18n(
        "Top-p, or nucleus sampling, adapts: it keeps one token where the model is sure, and hundreds where "
        "it "
        "is not. The token that crosses p is kept too. When all three are set, the temperature is applied "
        "first, then top-k, then top-p. Usual values are about 50 for k and 0.9 for p."));
}

} // namespace attnlab::lessons::language_models
