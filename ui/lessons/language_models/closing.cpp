// The recap and the question.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/language_models/lesson.h"
#include "ui/lessons/language_models/strip.h"
#include "ui/library/library.h"

namespace attnlab::lessons::language_models {
namespace {

QString continuation(const Page& page, const Prompt& prompt, const Sampling& rule, int seed) {
    constexpr int mostTokens = 8;
    const std::vector<int> ids = remembered(keyOf(prompt.trace, prompt.row, rule, seed), [&] {
        return sampledOutput(*prompt.model,
                             {.sourceIds = idsOf(prompt.tokens(), prompt.row + 1), .generate = mostTokens},
                             rule, seed, page.stop());
    });
    const Token last = prompt.token(ids.back());
    const QString text = asText(prompt.model->targetTokenizer().decode(ids)).simplified();
    return text.isEmpty() ? labelOf(last) : last.special || text.back().isPunct() ? text : text + "…";
}

/// Three whose first numbers fall on the three likeliest tokens or, if one of those is narrow, far apart.
std::vector<int> tellingSeeds(const std::vector<Chance>& chances) {
    constexpr int wanted = 3, mostTried = 200;
    const bool roomy = std::ssize(chances) >= wanted && chances[wanted - 1].probability > 0.08;
    std::vector<int> seeds;
    for (int rank = 0; rank < wanted; ++rank) {
        const double aim =
            roomy ? sumOfFirst(chances, rank) + chances[rank].probability / 2 : (rank + 0.5) / wanted;
        std::pair best(1.0, 1);
        for (int seed = 1; seed <= mostTried; ++seed)
            best = std::min(best, {std::abs(RandomNumbers(seed).next() - aim), seed});
        seeds.push_back(best.second);
    }
    return seeds;
}

/// Where a seed's first number falls on a strip.
Link seedDart(const Anchor& strip, int seed, const QString& name, const QColor& colour) {
    return {[=](const Part& part, const Metrics& metrics) {
        const QPointF tip = strip.at(RandomNumbers(seed).next(), 0).box().center();
        drawArrow(part, {tip - QPointF(0, metrics(22)), tip}, {.stroke = colour, .width = 3});
        drawLabel(part, name, tip - QPointF(0, metrics(38)), {metrics.text(wordSize::label), colour, true});
    }};
}

} // namespace

void recap(Page& page) {
    constexpr int shown = 4;
    const Theme& theme = page.theme();
    const Prompt prompt = choosePrompt(page);
    const QColor colour = decoderColour(theme);
    const int first = std::max(0, prompt.row + 1 - shown), layers = prompt.trace->layers(Kind::Decoder);

    Nodes chips{first > 0 ? gapMark(first) : Node()};
    for (int i = first; i <= prompt.row; ++i)
        chips.push_back(chipOf(withoutSpace(prompt.tokens()[i])).named("token" + asText(i)));
    const Node blocks =
        panelOf(columnOf({blockOf(i18n("feed-forward"), colour, {.size = {230, 52}}), stepArrow({}, true),
                          blockOf(i18n("masked self-attention"), colour, {.size = {230, 52}, .solid = true})},
                         {.gap = 4}),
                {.colour = colour, .copies = std::min(layers, 4)});

    const std::vector<Chance> chances = chancesOf(prompt.logits(), {.topK = shown});
    // The runner-up, since a draw of the likeliest token would look like greedy search.
    const int seed = tellingSeeds(chances)[1];
    const int drawn = chances[landsOn(chances, RandomNumbers(seed).next())].id;
    std::vector<RankedBar> bars;
    for (const Candidate& candidate : prompt.trace->candidates(prompt.row, shown))
        bars.push_back(
            {.name = nameOf(candidate.token),
             .value = candidate.probability,
             .text = decoder::shareText(candidate.probability),
             .strong = candidate.token.id == drawn,
             .pin = Pin{0, {{Kind::Decoder, Stage::Probabilities}, prompt.row, candidate.token.id}}});
    const Node likeliest = panelOf(rankedBarsOf(bars, bars.front().value, 130));
    const Node word = chipOf(nameOf(prompt.token(drawn)), {colour, true, false, 30});
    const Node appended = chipOf(nameOf(prompt.token(drawn)), {colour, true, true});
    chips.push_back(appended);
    const Node tokens = panelOf(columnOf(chips, {.gap = 6}), {.padding = 12});

    const auto heading = [&](const QString& verb, const QString& name) {
        return columnOf(
            {textOf(verb, {wordSize::token, colour, true}), textOf(name, {wordSize::number, theme.muted})},
            {.gap = 0});
    };
    const Nodes headings{
        heading(i18n("Tokens"), i18n("the text so far")),
        heading(i18n("1. Read"), layers == 1 ? i18n("one block") : i18n("through %1 blocks", layers)),
        heading(i18n("2. Predict"), i18n("the next token")), heading(i18n("3. Draw"), i18n("by chance"))};
    const Nodes stations{tokens, blocks, likeliest, word};
    const Node repeat = textOf(i18n("4. Add it to the text, and repeat"), {wordSize::token, colour, true});
    if (page.isNarrow()) {
        Nodes column;
        for (std::size_t i = 0; i < stations.size(); ++i)
            column.insert(column.end(), {headings[i], stations[i], stepArrow()});
        column.push_back(repeat);
        page.show(columnOf(column, {.gap = 8}));
    } else {
        const Node grid = gridOf({headings, stations}, {.columnGap = 50, .rowGap = 18});
        page.show(columnOf({grid, repeat}, {.gap = 38}));
        for (std::size_t i = 1; i < stations.size(); ++i)
            page.add(arrow(stations[i - 1], stations[i],
                           {.colour = theme.text, .width = 3, .from = Side::Right, .to = Side::Left}));
        page.add({[=](const Part& part, const Metrics& metrics) {
            const QPointF start = bottomOf(word->box(), 2), end = bottomOf(appended->box(), 2);
            const double below = grid->box().bottom() + metrics(26);
            drawArrow(part, {start, {start.x(), below}, {end.x(), below}, end},
                      {.stroke = colour, .width = 3});
        }});
    }

    noteByteTokens(page, prompt);
    page.addFootnote(i18n("drawn with top-k = %1 and the chosen seed %2", shown, seed));
    page.setCaption(i18n("Every token of every answer makes this trip, and attends to all the tokens before "
                         "it. What does that "
                         "cost when the text is a whole book?"));
    page.setNotes(
        i18n("The largest language models run this same loop. They have more and wider blocks, a larger "
             "vocabulary, and "
             "far more training text. The next lesson counts what attention costs as the text grows."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const Prompt prompt = choosePrompt(page);
    const bool revealed =
        page.ask(i18n("Each arrow is a seed’s first random number, and with top-k = 3 the seeds write these "
                      "texts. What will the same three seeds write with top-k = 1?"),
                 i18n("The same text each time. Only the likeliest token is left, so it "
                      "fills the whole strip, and every random number "
                      "falls on it. That is greedy search."));

    const Sampling three{.topK = 3};
    const std::vector<int> seeds = tellingSeeds(chancesOf(prompt.logits(), three));
    const auto panel = [&](const Sampling& rule, bool shown) {
        const std::vector<Chance> chances = chancesOf(prompt.logits(), rule);
        const double width = page.isNarrow() ? 440 : 530;
        const Node strip =
            shown ? stripOf(prompt, chances, 1)
                  : blockOf("?", theme.muted, {.size = {width, 70}, .dashed = true, .textSize = 30});
        std::vector<Nodes> rows;
        for (const int seed : seeds) {
            const QColor colour =
                shown ? colourOfRank(theme, landsOn(chances, RandomNumbers(seed).next())) : theme.muted;
            // A letter, since a number over the strip would pass for the random one.
            const QString name(QChar('A' + static_cast<int>(rows.size())));
            const TextStyle style{wordSize::token, colour, true}, quiet{wordSize::token, theme.muted};
            const QString start = prompt.ending();
            const bool repeats = !page.isNarrow() && textWidth(start, quiet) < 130;
            const QString text = shown ? elided(continuation(page, prompt, rule, seed), style,
                                                width - 100 - (repeats ? textWidth(start, quiet) : 0))
                                       : "?";
            rows.push_back(
                {textOf(i18n("seed %1", name), {wordSize::label, colour}).aligned(Qt::AlignLeft),
                 rowOf({repeats ? textOf(start, quiet) : Node(), textOf(text, style)},
                       {.gap = start.back().script() == QChar::Script_Han ? 0.0 : 7.0, .wraps = false})
                     .worked(i18n("Each token is drawn with the next number from the seed %1.", seed))
                     .aligned(Qt::AlignLeft)});
            page.add(seedDart(strip, seed, name, colour));
        }
        return panelOf(columnOf({textOf("top-k = " + asText(rule.topK), {wordSize::token, {}, true}),
                                 space(56), atLeast({width, 0}, atMost({width, 100}, strip)), space(16),
                                 gridOf(rows, {.columnGap = 18}).aligned(Qt::AlignLeft)},
                                {.gap = 0}));
    };
    const Node start = promptLine(page, prompt, false);
    const Node free = panel(three, true), greedy = panel({.topK = 1}, revealed);
    page.show(columnOf({start, rowOf({free, greedy})}, {.gap = page.isNarrow() ? 16.0 : 50.0}));
    if (!page.isNarrow())
        for (const Node& end : {free, greedy})
            page.add(
                arrow(start, end,
                      {.width = 3, .route = LinkStyle::Route::Elbow, .from = Side::Bottom, .to = Side::Top}));

    page.addFootnote(i18n("seeds %1, %2 and %3, chosen", seeds[0], seeds[1], seeds[2]));
    page.addFootnote(i18n("numbers are rounded"));
    page.setNotes(i18n("A temperature near 0, or a very small top-p, has the same effect. Greedy text is "
                       "safe but tends to repeat "
                       "itself, which is why chat models sample."));
}

} // namespace attnlab::lessons::language_models
