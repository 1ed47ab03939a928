// What BERT and GPT guess for a hidden token, and from which tokens.

#include "ui/figures/layout/container.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/language_models/controls.h"
#include "ui/lessons/language_models/lesson.h"
#include "ui/lessons/language_models/prompt.h"
#include "ui/library/library.h"

namespace attnlab::lessons::language_models {
namespace {

using decoder::shareText;

constexpr int shownGuesses = 4;

/// One guess at one token of a sentence.
struct Guess {
    TracePtr trace;
    Kind kind;
    int row;                    ///< The trace's row that makes it.
    std::optional<Token> truth; ///< What the sentence has there.

    float chanceOfTruth() const { return trace->row({kind, Stage::Probabilities}, row)(truth->id); }
    float topChance() const { return trace->candidates(row, 1).at(0).probability; }
    Token best() const { return trace->candidates(row, 1).at(0).token; }
};

/// The likeliest tokens, on a scale up to `high`. The sentence's own is strong, and takes the last place if
/// it has no better one.
Node guessBars(Page& page, const Guess& guess, double high, const QColor& colour) {
    std::vector<Candidate> best = guess.trace->candidates(guess.row, shownGuesses);
    const auto isTruth = [&](const Candidate& candidate) {
        return guess.truth && candidate.token.id == guess.truth->id;
    };
    if (guess.truth && std::ranges::none_of(best, isTruth))
        best.back() = {*guess.truth, guess.chanceOfTruth()};
    // What has next to no chance is noise.
    std::erase_if(best, [&, least = std::min(0.0005F, guess.topChance())](const Candidate& candidate) {
        return candidate.probability < least && !isTruth(candidate);
    });
    std::vector<RankedBar> bars;
    for (const Candidate& candidate : best)
        bars.push_back({.name = (isTruth(candidate) ? "✓ " : "") + nameOf(candidate.token),
                        .value = candidate.probability,
                        .text = shareText(candidate.probability),
                        .colour = colour,
                        .strong = isTruth(candidate),
                        .pin = Pin{page.sourceOf(guess.trace),
                                   {{guess.kind, Stage::Probabilities}, guess.row, candidate.token.id}}});
    return rankedBarsOf(bars, high, 170);
}

/// Stands for a token that the model can't see.
Node hiddenChip() {
    const Node chip = chipOf("?");
    return leafOf([=](const Metrics& metrics, QSizeF room) { return chip->measure(metrics, room); },
                  [](const Part& part, const QRectF& box, const Metrics&) {
                      const QColor line = mix(part.theme().rule, part.theme().muted, 0.4);
                      drawBox(part, box, {.stroke = line, .width = 1.2});
                      part.add(PathMark{hatching(grown(box, -2)), {.stroke = line, .width = 1}});
                  });
}

struct Sight {
    Span shown;
    int blank;
    bool seesRight;
    QString blankLabel;
    QColor colour;
};

/// The tokens around a blank, with an arrow into it from each that the model sees. `text` are those that
/// count.
Node sentenceAround(Page& page, const std::vector<Token>& tokens, Span text, const Sight& sight,
                    const Node& heading, const std::function<Edit(int)>& choose) {
    const Node hole = chipOf(sight.blankLabel, {sight.colour, true, true});
    Nodes chips{sight.shown.first > text.first ? gapMark(sight.shown.first - text.first) : Node()};
    for (const int i : sight.shown.indices()) {
        if (i == sight.blank) {
            chips.push_back(hole);
            continue;
        }
        const bool seen = i < sight.blank || sight.seesRight;
        const Node chip = chipOf(withoutSpace(tokens[i]));
        chips.push_back((seen ? chip : hiddenChip()).onClick(choose(i)));
        if (seen)
            page.add(
                arrow(chip, hole,
                      {.colour = sight.colour, .width = 3, .from = Side::Top, .to = Side::Top, .reach = 34}));
    }
    if (sight.shown.end() < text.end())
        chips.push_back(gapMark(text.end() - sight.shown.end()));
    return columnOf({space(40), rowOf(chips, {.gap = 6, .wraps = false}), atLeast({0, 40}, heading)},
                    {.gap = 4, .align = Qt::AlignLeft});
}

/// Sentences on the left, and what the model makes of each on the right. Returns the panels of guesses.
Nodes showGuesses(Page& page, const std::vector<std::pair<Node, Node>>& guesses, const QString& model,
                  const QColor& colour, double gap = 30) {
    std::vector<Nodes> rows;
    Nodes panels;
    for (const auto& [sentence, bars] : guesses) {
        const Node network =
            blockOf(model, colour, {.size = {90, 64}, .solid = true, .textSize = wordSize::token});
        const Node panel =
            panelOf(atLeast({330, 0}, atMost({330, 400}, bars).aligned(Qt::AlignRight)), {.padding = 14});
        panels.push_back(panel);
        if (page.isNarrow())
            rows.push_back({columnOf({sentence, stepArrow(), network, stepArrow(), panel}, {.gap = 4})});
        else
            rows.push_back({sentence.aligned(Qt::AlignLeft),
                            rowOf({stepArrow(), network, stepArrow(), panel}, {.gap = 6})});
    }
    page.show(gridOf(rows, {.columnGap = 6, .rowGap = gap}));
    page.addFootnote(i18n("✓ marks the sentence’s own token"));
    return panels;
}

/// The tokens from `first` to `row`. The last one, which is returned too, looks at the others and makes the
/// guess.
std::pair<Node, Node> beginningOf(Page& page, const Prompt& prompt, int first, int row,
                                  const QColor& colour) {
    const int size = page.isNarrow() ? wordSize::token : prompt.row < 4 ? 44 : 34;
    const Node last = chipOf(withoutSpace(prompt.tokens()[row]), {colour, true, false, size});
    Nodes chips{first > 0 ? gapMark(first) : Node()};
    for (int i = first; i < row; ++i) {
        chips.push_back(
            chipOf(withoutSpace(prompt.tokens()[i]), {.size = size}).onClick(controls::cut.set(i)));
        page.add(
            arrow(chips.back(), last,
                  {.colour = colour, .width = 3, .from = Side::Bottom, .to = Side::Bottom, .reach = 34}));
    }
    chips.push_back(last);
    return {columnOf({space(40), rowOf(chips, {.gap = 8, .wraps = false}), space(40)}, {.gap = 0}), last};
}

/// From one row's guesses to the end of the next row's text.
Link carried(const Anchor& guesses, const Anchor& token, const QString& words) {
    return {[=](const Part& part, const Metrics& metrics) {
        const QPointF start = bottomOf(guesses.box(), 2), end = topOf(token.box(), 3);
        const double level = start.y() + metrics(26);
        const TextStyle style{metrics.text(wordSize::label), part.theme().text};
        drawArrow(part, {start, {start.x(), level}, {end.x(), level}, end},
                  {.stroke = style.colour, .width = 3});
        drawLabel(part, words, {end.x(), level - style.size}, style, Qt::AlignLeft,
                  guesses.box().left() - end.x() - 8);
    }};
}

int tokensInView(const Page& page) {
    return page.isNarrow() ? 4 : 7;
}

/// A masked encoder and a sentence, of which `text` are the tokens between the special ones at its ends.
struct Cloze {
    ModelPtr model;
    std::vector<Token> tokens;
    Span text;
    int mask;

    /// Masks the blank, and unless `seesRight` all after it too.
    Request requestFor(int blank, bool seesRight) const {
        std::vector<int> ids = idsOf(tokens);
        std::fill(ids.begin() + blank, ids.begin() + (seesRight ? blank + 1 : text.end()), mask);
        return {.sourceIds = ids};
    }
    Guess guessOf(const TracePtr& trace, int blank) const {
        return {trace, Kind::Encoder, blank,
                tokens[blank].id == mask ? std::nullopt : std::optional(tokens[blank])};
    }
};

/// One that was typed, or else the word that the right side helps most.
int tellingBlank(const Cloze& cloze, const StopRequested& stop) {
    if (const auto typed = std::ranges::find(cloze.tokens, cloze.mask, &Token::id);
        typed != cloze.tokens.end())
        return static_cast<int>(typed - cloze.tokens.begin());
    constexpr int mostTried = 8;
    std::pair best(-1.0F, cloze.text.first);
    for (int i = cloze.text.first + 1; i + 1 < cloze.text.end() && i <= cloze.text.first + mostTried; ++i) {
        const auto chance = [&](bool seesRight) {
            return cloze.guessOf(cloze.model->run(cloze.requestFor(i, seesRight), stop), i).chanceOfTruth();
        };
        if (isWordLike(cloze.tokens[i]) && !cloze.tokens[i + 1].continues)
            best = std::max(best, {chance(true) - chance(false), i});
    }
    return best.second;
}

} // namespace

void blank(Page& page) {
    const ModelPtr model = checkpointOr(page, "tiny-bert");
    const Tokenizer& tokenizer = model->sourceTokenizer();
    const std::string text = sentenceFor(page, *model).toStdString();
    const TracePtr whole = page.run(model, {.text = text});
    Cloze cloze{
        model, whole->queries(Kind::Encoder), {}, tokenizer.encode(model->info().maskToken).back().id};
    const int before = cloze.tokens.front().special && cloze.tokens.front().id != cloze.mask ? 1 : 0;
    cloze.text = {before, static_cast<int>(tokenizer.encode(text).size())};

    const int initial = remembered(keyOf(whole), [&] { return tellingBlank(cloze, page.stop()); });
    const int place =
        before +
        page.control(controls::blank, {.high = cloze.text.count - 1,
                                       .initial = initial - before,
                                       .resettable = false,
                                       .readout = [&](double at) {
                                           return elided(nameOf(cloze.tokens[before + qRound(at)]), {}, 90);
                                       }});
    const Guess both = cloze.guessOf(page.run(model, cloze.requestFor(place, true)), place);
    const Guess left = cloze.guessOf(page.run(model, cloze.requestFor(place, false)), place);
    page.sourceOf(both.trace, "main");
    page.sourceOf(left.trace, "left side");

    const QColor colour = encoderColour(page.theme());
    Span shown = Span::around(place - before, cloze.text.count, tokensInView(page));
    shown.first += before;
    const auto rowOfGuess = [&](const Guess& guess, bool seesRight, const QString& heading) {
        const Node sentence =
            sentenceAround(page, cloze.tokens, cloze.text,
                           {shown, place, seesRight, asText(model->info().maskToken), colour},
                           textOf(heading, {wordSize::label, colour, true}),
                           [=](int i) { return controls::blank.set(i - before); });
        return std::pair(sentence,
                         guessBars(page, guess, std::max(left.topChance(), both.topChance()), colour));
    };
    showGuesses(page,
                {rowOfGuess(left, false, i18n("with the right side hidden too")),
                 rowOfGuess(both, true, i18n("with both sides"))},
                "BERT", colour);

    if (page.pack().source == "zh")
        page.addFootnote(i18n("BERT has a tokenizer of its own"));
    if (both.truth && place == initial && both.chanceOfTruth() > left.chanceOfTruth() + 0.01F)
        page.addFootnote(i18n("the blank is chosen to show the effect"));
    page.setHint(i18n("Click a token to hide it."));
    page.setNumbers(probabilityTable(both.trace->candidates(place, shownGuesses)));
    if (!both.truth)
        page.setCaption(
            i18n("From the left side alone, the best guess for the blank is %1. With both sides, it is %2.",
                 quotedName(left.best()), quotedName(both.best())));
    else if (const float chance = both.chanceOfTruth(); chance > left.chanceOfTruth() + 0.01F)
        page.setCaption(
            i18n("BERT learns by guessing hidden tokens, here %1. The tokens after the blank help: with both "
                 "sides, the right answer rises to %2.",
                 quotedName(*both.truth), shareText(chance)));
    else
        page.setCaption(i18n(
            "BERT learns by guessing hidden tokens, here %1. This time the tokens after the blank are no "
            "real help: with both sides, the right answer has %2.",
            quotedName(*both.truth), shareText(chance)));
    page.setNotes(i18n(
        "This is a masked language model. In training about 15% of the tokens are picked, and most of those "
        "are "
        "replaced by the mask token. In the upper run every token after the blank is masked too, which is "
        "far more than the model met in training. Seeing both sides suits classifying and searching texts, "
        "but not writing them from left to right."));
}

void nextToken(Page& page) {
    const Prompt prompt = choosePrompt(page);
    const QColor colour = decoderColour(page.theme());
    const auto guessAt = [&](int row) {
        return Guess{prompt.trace, Kind::Decoder, row,
                     row + 1 < prompt.length() ? std::optional(prompt.tokens()[row + 1]) : std::nullopt};
    };
    // A start token alone is no beginning of this sentence.
    const int before =
        std::max({0, prompt.row - 1, std::min(prompt.row, prompt.tokens().front().special ? 1 : 0)});
    const int last = std::min(before + 1, prompt.length() - 1);
    const double high = std::max(guessAt(before).topChance(), guessAt(last).topChance());
    const int first = std::min(before, std::max(0, last + 1 - (page.isNarrow() ? 4 : 5)));
    std::vector<std::pair<Node, Node>> guesses;
    Node newest;
    for (int row = before; row <= last; ++row) {
        const auto [beginning, end] = beginningOf(page, prompt, first, row, colour);
        newest = end;
        guesses.emplace_back(beginning,
                             columnOf({textOf(i18n("next token?"), {wordSize::label, colour, true}),
                                       guessBars(page, guessAt(row), high, colour)},
                                      {.gap = 2}));
    }
    const Nodes panels = showGuesses(page, guesses, "GPT", colour, 50);
    if (last > before && !page.isNarrow())
        page.add(carried(panels[0], newest, i18n("the text has %1", quotedName(prompt.tokens()[last]))));
    noteByteTokens(page, {prompt.model, prompt.trace, last});

    page.setHint(i18n("Click a token to read up to it."));
    page.setNumbers(probabilityTable(prompt.trace->candidates(prompt.row, shownGuesses)));
    const Guess guess = guessAt(prompt.row);
    const QString ending = inQuotes(prompt.ending());
    if (!guess.truth)
        page.setCaption(
            i18n("GPT guesses each token from those before it. After the whole text, its best guess is %1.",
                 quotedName(guess.best())));
    else if (guess.best().id == guess.truth->id)
        page.setCaption(i18n("GPT guesses each token from those before it. After %1, its best guess is the "
                             "sentence’s own %2, with %3.",
                             ending, quotedName(*guess.truth), shareText(guess.chanceOfTruth())));
    else
        page.setCaption(i18n("GPT guesses each token from those before it. After %1, its best guess is %2, "
                             "and the sentence’s own %3 gets %4.",
                             ending, quotedName(guess.best()), quotedName(*guess.truth),
                             shareText(guess.chanceOfTruth())));
    page.setNotes(
        i18n("Thanks to the causal mask, both guesses come from one pass over the sentence, as do those at "
             "all other "
             "positions. Training raises the probability of each token that really followed. Many tokens can "
             "follow the same beginning, so even a perfect model must spread its probability."));
}

} // namespace attnlab::lessons::language_models
