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

/// The first three that write different texts, as far as a few tries find such.
std::vector<int> tellingSeeds(const Page& page, const Prompt& prompt, const Sampling& rule) {
    constexpr int wanted = 3, mostTried = 8;
    std::vector<int> seeds;
    QStringList texts;
    for (int seed = 1; std::ssize(seeds) < wanted; ++seed) {
        const QString text = continuation(page, prompt, rule, seed);
        if (texts.contains(text) && seed <= mostTried)
            continue;
        seeds.push_back(seed);
        texts << text;
    }
    return seeds;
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
    const Node tokens = columnOf(chips, {.gap = 6});
    const Node blocks =
        panelOf(columnOf({blockOf(i18n("feed-forward"), colour, {.size = {230, 52}}), stepArrow({}, true),
                          blockOf(i18n("masked self-attention"), colour, {.size = {230, 52}, .solid = true})},
                         {.gap = 4}),
                {.colour = colour, .copies = 3});

    const std::vector<Chance> chances = chancesOf(prompt.logits(), {.topK = shown});
    const int drawn = chances[landsOn(chances, RandomNumbers(1).next())].id;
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

    const auto heading = [&](const QString& verb, const QString& name) {
        return columnOf(
            {textOf(verb, {wordSize::token, colour, true}), textOf(name, {wordSize::number, theme.muted})},
            {.gap = 0});
    };
    const Nodes headings{heading(i18n("1. Cut"), i18n("byte-pair encoding")),
                         heading(i18n("2. Read"), i18n("blocks: %1", layers)),
                         heading(i18n("3. Predict"), i18n("the next token")),
                         heading(i18n("4. Draw"), i18n("sampling"))};
    const Nodes stations{tokens, blocks, likeliest, word};
    const Node repeat = textOf(i18n("5. Add it to the text, and repeat"), {wordSize::token, colour, true});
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
            const QPointF start = bottomOf(word->box(), 2), end = bottomOf(tokens->box(), 2);
            const double below = grid->box().bottom() + metrics(26);
            drawArrow(part, {start, {start.x(), below}, {end.x(), below}, end},
                      {.stroke = colour, .width = 3});
        }});
    }

    noteByteTokens(page, prompt);
    page.addFootnote(i18n("drawn with top-k = %1 and seed 1", shown));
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
    const bool revealed = page.ask(i18n("With top-k = 5, each seed draws its own random numbers, and writes "
                                        "these texts. What will the same three seeds write with top-k = 1?"),
                                   i18n("The same text each time. Only the likeliest token is left, so it "
                                        "fills the whole strip, and every random number "
                                        "falls on it. That is greedy search."));

    const Sampling five{.topK = 5};
    const std::vector<int> seeds = tellingSeeds(page, prompt, five);
    QStringList texts{continuation(page, prompt, {.topK = 1}, 1)};
    for (const int seed : seeds)
        texts << continuation(page, prompt, five, seed);
    // Short texts are set larger, to fill their panels.
    const int size = widest(texts, {42, {}, true}) <= 400 ? 42 : 28;
    const auto panel = [&](const QString& name, const Sampling& rule, const QColor& colour, bool shown) {
        std::vector<Nodes> rows;
        for (const int seed : seeds) {
            const TextStyle style{size, colour, true};
            const QString text = elided(continuation(page, prompt, rule, seed), style, 640);
            rows.push_back(
                {textOf(i18n("seed %1", seed), {wordSize::label, theme.muted}),
                 atLeast({400, 74},
                         shown ? paragraphOf(text, style, 400, Qt::AlignLeft)
                                     .worked(i18n(
                                         "Each token is drawn with the next number from the seed %1.", seed))
                                     .aligned(Qt::AlignLeft)
                               : blockOf("?", colour, {.size = {400, 54}, .dashed = true, .textSize = 30}))});
        }
        return panelOf(columnOf({textOf(name, {wordSize::token, {}, true}), gridOf(rows, {.columnGap = 18})}),
                       {colour});
    };
    const Node start = promptLine(page, prompt, false);
    const Node free = panel("top-k = 5", five, encoderColour(theme), true),
               greedy = panel("top-k = 1", {.topK = 1}, decoderColour(theme), revealed);
    page.show(columnOf({start, rowOf({free, greedy})}, {.gap = page.isNarrow() ? 16.0 : 64.0}));
    if (!page.isNarrow())
        for (const Node& end : {free, greedy})
            page.add(
                arrow(start, end,
                      {.width = 3, .route = LinkStyle::Route::Elbow, .from = Side::Bottom, .to = Side::Top}));

    page.addFootnote(i18n("the seeds are chosen"));
    page.setNotes(i18n("A temperature near 0, or a very small top-p, has the same effect. Greedy text is "
                       "safe but tends to repeat "
                       "itself, which is why chat models sample."));
}

} // namespace attnlab::lessons::language_models
