// From the context to a word, and from word to word.

#include "ui/lessons/attention/board.h"
#include "ui/lessons/attention/controls.h"
#include "ui/lessons/attention/lesson.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"

namespace attnlab::lessons::attention {
namespace {

/// Parts joined by arrows: rightwards on a slide, and upwards in a paper's column.
Node pipelineOf(const Nodes& parts) {
    Nodes across;
    Nodes upwards;
    for (const Node& part : parts) {
        if (!across.empty()) {
            across.push_back(stepArrow());
            upwards.insert(upwards.begin(), stepArrow({}, true));
        }
        across.push_back(part);
        upwards.insert(upwards.begin(), part);
    }
    return byWidth(rowOf(across, {.gap = 1}), columnOf(upwards, {.gap = 4}));
}

Node stageOf(const Theme& theme, const QString& name, const QString& tex) {
    return panelOf(
        columnOf({textOf(name, {wordSize::number, theme.muted}), formulaOf(tex, {20})}, {.gap = 4}),
        {.padding = 10});
}

/// The output words to point out in a finished alignment: two in a row whose clear looks cross, or else the
/// one with the clearest look.
std::vector<int> tellingWords(const Board& board, const Matrix& weights) {
    constexpr float clear = 0.65F;
    const std::vector<Token>& written = board.trace->written();
    const auto keyOf = [&](int t) { return largestAt(weights.row(t)); };
    const auto clarityOf = [&](int t) {
        return isWord(written[t]) && isWord(board.source[keyOf(t)]) ? weights(t, keyOf(t)) : 0;
    };
    int clearest = 0;
    for (int t = 1; t < weights.rows(); ++t) {
        if (keyOf(t) < keyOf(t - 1) && std::min(clarityOf(t), clarityOf(t - 1)) >= clear)
            return {t - 1, t};
        clearest = clarityOf(t) > clarityOf(clearest) ? t : clearest;
    }
    return {clearest};
}

QString repeatCaption(const Board& board, const Matrix& weights, const std::vector<int>& lit, bool finished) {
    const auto word = [&](int t) { return quoted(board.trace->written()[t]); };
    const auto setup = [&](int t) { return board.sourceWord(largestAt(weights.row(t))); };

    if (finished && lit.size() == 2)
        return i18n("%2 reads %3, and then %4 goes back to %5. Nobody told the model where to look: it asks "
                    "afresh for each word, until %1 ends the sentence.",
                    word(board.word), word(lit[0]), setup(lit[0]), word(lit[1]), setup(lit[1]));
    if (finished)
        return i18n("To write %2, the decoder reads %3 most. Nobody told it where to look: it asks afresh "
                    "for each word, until %1 ends the sentence.",
                    word(board.word), word(lit[0]), setup(lit[0]));
    const int best = largestAt(weights.row(board.word));
    const int previous = largestAt(weights.row(std::max(0, board.word - 1)));
    const QString share = formatNumber(weights(board.word, best), 2);
    if (best < previous && !board.source[previous].special)
        return i18n("For %1 the decoder goes back in the source, from %2 to %3 (%4). Each word’s weights "
                    "are worked out afresh, so it can read the source in any order.",
                    word(board.word), board.sourceWord(previous), setup(board.word), share);
    return i18n("To write %1, the decoder looks most at %2 (%3). Each word brings a new query, new "
                "weights and one more row of the alignment map.",
                word(board.word), setup(board.word), share);
}

} // namespace

void chooseWord(Page& page) {
    Board board(page);
    const Theme& theme = page.theme();
    const QColor writing = decoderColour(theme);
    board.chooseBlendedWord();
    Intervention whatIf = board.equalWeightsSwitch();
    const Integer forced = controls::forcedWord.at(board.word);
    const int vocabulary = board.trace->model()->targetTokenizer().size();
    if (page.value(forced))
        whatIf.words[board.word] = page.index(forced, vocabulary, 0);
    board.applyWhatIfs(whatIf);

    constexpr int shown = 5;
    const std::vector<Candidate> candidates = board.trace->candidates(board.word, shown);
    std::vector<RankedBar> bars = seq2seq::candidateBars(page, board.trace, board.word, shown);
    for (std::size_t i = 0; i < bars.size(); ++i)
        bars[i].click = i == 0 ? forced.clear() : forced.set(candidates[i].token.id);
    const Node context =
        blockOf("$c$", theme.value, {.size = {100, 50}, .solid = true, .textSize = 26}).named("context");
    const Node state = blockOf("$s$", writing, {.size = {64, 50}, .solid = true, .textSize = 26});
    const auto under = [](const QString& name, const QColor& colour, const Node& part) {
        return columnOf({textOf(name, {wordSize::note, colour}), part}, {.gap = 2, .centreOn = 1});
    };
    const Node joined =
        rowOf({under(i18n("decoder"), writing, state), under(i18n("context"), theme.value, context)},
              {.gap = 2, .wraps = false});
    const Node sentence = columnOf(
        {paragraphOf(seq2seq::writtenBefore(*board.trace, board.word), {wordSize::label, writing}, 110)
             .named("so far"),
         chipOf(board.trace->written()[board.word], {writing, true})},
        {.gap = 4, .centreOn = 1});
    TokenAxis axis = board.newAxis();
    board.addWeightedStates(axis, context);
    board.addWeights(axis, 80);
    board.addCards(axis, theme.key, board.rowName(theme.key, i18n("key $h_j$")));
    page.show(columnOf(
        {board.isChanged() ? beforeAndAfter(theme, *board.original, *board.trace) : Node(),
         pipelineOf({joined, stageOf(theme, i18n("one more layer"), R"(a = \text{tanh}(W_c[s; \v{c}] + b))"),
                     stageOf(theme, i18n("all %1 tokens", vocabulary), R"(\text{softmax}(Ea + b′))"),
                     panelOf(rankedBarsOf(bars, 1, 150), {.padding = 6}), sentence}),
         axis},
        {.gap = board.isChanged() ? 4.0 : 0.0}));

    page.setNumbers(probabilityTable(candidates));
    page.setHint(i18n("Click another candidate to write it instead"));
    page.setCaption(i18n("The state knows what is written, and the context knows what the source says there. "
                         "Joined, they give every token a probability: %1 leads with %2.",
                         quoted(candidates[0].token), formatPercent(candidates[0].probability)));
    page.setNotes(
        i18n("The state says what kind of word should come next, and the context says what the source has to "
             "offer there. The feed-forward layer that joins them is trained together with everything else. "
             "Its result is compared with every row of the embedding table E, and softmax turns those scores "
             "into probabilities. The chosen word becomes the decoder’s next input, so forcing another word "
             "changes everything after it."));
}

void repeat(Page& page) {
    Board board(page);
    const Theme& theme = page.theme();
    const std::vector<Token>& written = board.trace->written();
    Table alignment = board.table(Stage::Weights);
    alignment.rowLabels = labelsOf(written);
    const int count = alignment.rows();
    board.word = page.control(controls::wordsWritten,
                              {.high = count - 1,
                               .initial = keepsFirstDefaults(page) ? lastWordOf(written) : count - 1,
                               .walked = true,
                               .counted = true});
    const bool finished = board.word == count - 1 && written.back().special;
    const std::vector<int> lit = finished ? tellingWords(board, alignment.values) : std::vector{board.word};
    const auto keyOf = [&](int t) { return largestAt(alignment.values.row(t)); };
    const auto colourOf = [&](int t) {
        return t == lit.back() ? accent(theme, 2) : t == lit.front() ? accent(theme, 4) : QColor();
    };
    board.key = keyOf(lit.back());

    TokenAxis above(count, lit.back(), 6);
    above.addCentred(labelIn(decoderColour(theme), i18n("the decoder writes")));
    above.addRow({}, [&](int t) {
        return wordOf(written[t], {24, colourOf(t)})
            .named("written" + asText(t))
            .aligned(Qt::AlignBottom)
            .hidden(t > board.word);
    });
    const Nodes asking = above.addRow({}, [&](int t) {
        const bool strong = colourOf(t).isValid();
        return blockOf(QString("$s_{%1}$").arg(t), strong ? colourOf(t) : decoderColour(theme),
                       {.size = {52, 36},
                        .solid = strong,
                        .dashed = t > board.word,
                        .textSize = wordSize::number})
            .named("asking" + asText(t))
            .faded(t > board.word ? 0.35 : 1)
            .onClick(controls::wordsWritten.set(t));
    });
    TokenAxis below = board.newAxis();
    const Nodes shares = finished ? Nodes{} : below.addRow({}, [&](int j) {
        return numberOf(
            alignment, board.word, j, 2,
            {wordSize::number, j == board.key ? colourOf(board.word) : theme.muted, j == board.key});
    });
    QHash<int, QColor> read;
    for (const int t : lit)
        read[keyOf(t)] = colourOf(t);
    const Cards cards = board.addCards(below, encoderColour(theme), {}, read);
    below.addCentred(labelIn(encoderColour(theme), i18n("the encoder’s hidden states")));
    const CellsNode map =
        heatmapOf(alignment, {.rowsAre = i18n("queries"),
                              .columnsAre = i18n("keys"),
                              .rowColour = decoderColour(theme),
                              .columnColour = encoderColour(theme),
                              .decimals = 2,
                              .focus = finished ? QPoint(-1, -1) : QPoint(board.key, board.word),
                              .shownRows = board.word + 1,
                              .largestCell = 48});
    page.show(rowOf({columnOf({above, space(110, 340), below}, {.gap = 0}),
                     map.named("alignment").grows(board.isLong() ? 0.2 : 1)},
                    {.gap = 28, .align = Qt::AlignVCenter}));

    addChain(page, {asking.begin(), asking.begin() + board.word + 1}, decoderColour(theme));
    addChain(page, cards.states, encoderColour(theme));
    const auto addRibbons = [&](int t, const QColor& colour, double faintest) {
        for (int j = 0; j < board.count(); ++j)
            if (alignment.values(t, j) >= faintest)
                page.add(ribbon(finished ? cards.states[j] : shares[j], asking[t], alignment.values(t, j),
                                colour, board.isLong() ? 22 : 40)
                             .named(QString("look%1,%2").arg(t).arg(j)));
    };
    for (int t = 0; t <= board.word; ++t)
        if (!colourOf(t).isValid())
            addRibbons(t, withAlpha(theme.weight, finished ? 0.6 : 0.25), 0.05);
    for (const int t : lit) {
        // Twice over, to stand out from the translucent ones.
        addRibbons(t, colourOf(t), finished ? 0.05 : 0);
        addRibbons(t, colourOf(t), 0.05);
        page.add(outline(map.row(t), colourOf(t), false, -1));
    }

    page.setNumbers(alignment);
    page.addFootnote(i18n("a band is as wide as its weight; the faintest are left out"));
    page.setCaption(repeatCaption(board, alignment.values, lit, finished));
    page.setNotes(i18n(
        "Nobody gave the model these alignments: it saw only pairs of sentences, and looking in the right "
        "place turned out to help. Where two languages keep the same order, the weight runs down the "
        "diagonal. Where they differ, as with French adjectives or Chinese phrases of time and place, it "
        "jumps. A weight shows where the decoder reads, which is not always why it chose a word."));
}

} // namespace attnlab::lessons::attention
