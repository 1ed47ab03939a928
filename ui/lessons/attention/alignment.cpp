// Every output word's look at the source, side by side.

#include "ui/lessons/attention/board.h"
#include "ui/lessons/attention/controls.h"
#include "ui/lessons/attention/lesson.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"

namespace attnlab::lessons::attention {
namespace {

/// An output word that is pointed out, and the source tokens that it reads.
struct Reading {
    int word;
    std::vector<int> keys;
};

QColor litColour(const Theme& theme, std::size_t index) {
    constexpr int accents[] = {4, 7, 3};
    return accent(theme, accents[index % std::size(accents)]);
}

/// Up to two output words that each read a pair of neighbours, as for a word of two Chinese characters.
std::vector<Reading> pairReadings(const Board& board, const Matrix& weights) {
    std::vector<Reading> found;
    Vector share = Vector::Zero(weights.rows());
    for (int t = 0; t < weights.rows(); ++t) {
        const std::vector<int> order = ranked(weights.row(t));
        found.push_back({t, {std::min(order[0], order[1]), std::max(order[0], order[1])}});
        if (std::abs(order[0] - order[1]) == 1 && weights(t, order[1]) >= 0.25 &&
            isWord(board.trace->written()[t]) && isWord(board.source[order[0]]) &&
            isWord(board.source[order[1]]))
            share[t] = weights(t, order[0]) + weights(t, order[1]);
    }
    std::vector<Reading> best;
    for (const int t : ranked(share))
        if (share[t] >= 0.8 && best.size() < 2 &&
            (best.empty() || std::abs(best[0].keys[0] - found[t].keys[0]) > 1))
            best.push_back(found[t]);
    std::ranges::sort(best, {}, &Reading::word);
    return best;
}

/// What to point out in a finished alignment: two words in a row whose clear looks cross, or else two that
/// read pairs, or else the one with the clearest look.
std::vector<Reading> tellingWords(const Board& board, const Matrix& weights) {
    constexpr float clear = 0.65F;
    const auto keyOf = [&](int t) { return largestAt(weights.row(t)); };
    const auto clarityOf = [&](int t) {
        return isWord(board.trace->written()[t]) && isWord(board.source[keyOf(t)]) ? weights(t, keyOf(t)) : 0;
    };
    int clearest = 0;
    for (int t = 1; t < weights.rows(); ++t) {
        if (keyOf(t) < keyOf(t - 1) && std::min(clarityOf(t), clarityOf(t - 1)) >= clear)
            return {{t - 1, {keyOf(t - 1)}}, {t, {keyOf(t)}}};
        clearest = clarityOf(t) > clarityOf(clearest) ? t : clearest;
    }
    const std::vector<Reading> pairs = pairReadings(board, weights);
    return pairs.size() == 2 ? pairs : std::vector<Reading>{{clearest, {keyOf(clearest)}}};
}

QString repeatCaption(const Board& board, const Matrix& weights, const std::vector<Reading>& lit,
                      bool finished) {
    const auto word = [&](int t) { return quoted(board.trace->written()[t]); };
    const auto keyOf = [&](int t) { return largestAt(weights.row(t)); };
    const auto read = [&](int t) { return board.sourceWord(keyOf(t)); };
    const int first = lit.front().word, last = lit.back().word;
    if (finished && lit[0].keys.size() == 2) {
        const auto both = [&](const Reading& one) {
            const QString gap = board.trace->model()->info().sourceLanguage == "zh" ? "" : " ";
            return inQuotes(labelOf(board.source[one.keys[0]]) + gap + labelOf(board.source[one.keys[1]]),
                            20);
        };
        for (int t = first + 1; t + 1 < last; ++t)
            if (keyOf(t) > keyOf(t + 1) && std::ranges::count(lit[1].keys, keyOf(t)) > 0)
                return i18n("For %1 the decoder reads %2, and for %3 it reads %4. Nobody told it where to "
                            "look, and for %5 it looks ahead, to %6.",
                            word(first), both(lit[0]), word(last), both(lit[1]), word(t), read(t));
        return i18n("For %1 the decoder reads %2, and for %3 it reads %4. Nobody told it which tokens belong "
                    "together.",
                    word(first), both(lit[0]), word(last), both(lit[1]));
    }
    if (finished && lit.size() == 2)
        return i18n("For %1 the decoder reads %2, and for %3 it goes back to %4. Nobody told it where to "
                    "look: it asks afresh for each word.",
                    word(first), read(first), word(last), read(last));
    if (finished)
        return i18n("To write %1, the decoder reads %2 most. Nobody told it where to look: it asks afresh "
                    "for each word.",
                    word(first), read(first));
    const int previous = keyOf(std::max(0, last - 1));
    const QString share = formatNumber(weights(last, keyOf(last)), 2);
    if (keyOf(last) < previous && !board.source[previous].special)
        return i18n("For %1 the decoder goes back in the source, from %2 to %3 (%4). Each word’s weights "
                    "are worked out afresh, so it can read the source in any order.",
                    word(last), board.sourceWord(previous), read(last), share);
    return i18n("To write %1, the decoder looks most at %2 (%3). Each word brings a new query, new "
                "weights and one more row of the alignment map.",
                word(last), read(last), share);
}

} // namespace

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
    const auto keyOf = [&](int t) { return largestAt(alignment.values.row(t)); };
    const std::vector<Reading> lit = finished ? tellingWords(board, alignment.values)
                                              : std::vector<Reading>{{board.word, {keyOf(board.word)}}};
    QHash<int, QColor> writing, read;
    for (std::size_t i = 0; i < lit.size(); ++i) {
        writing[lit[i].word] = litColour(theme, i);
        for (const int j : lit[i].keys)
            read[j] = litColour(theme, i);
    }
    const auto colourOf = [&](int t) { return writing.value(t); };
    board.key = keyOf(lit.back().word);

    TokenAxis above(count, lit.back().word, 6);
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
    const Cards cards = board.addCards(below, encoderColour(theme), {}, read);
    below.addCentred(labelIn(encoderColour(theme), i18n("the encoder’s hidden states")));
    const CellsNode map =
        heatmapOf(alignment, {.rowsAre = i18n("output"),
                              .columnsAre = i18n("source"),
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
    const auto addRibbon = [&](int t, int j, const QColor& colour) {
        page.add(ribbon(finished ? cards.states[j] : shares[j], asking[t], alignment.values(t, j), colour,
                        board.isLong() ? 22 : 40)
                     .named(QString("look%1,%2").arg(t).arg(j)));
    };
    for (int t = 0; t <= board.word; ++t)
        if (!colourOf(t).isValid())
            addRibbon(t, keyOf(t), withAlpha(theme.weight, 0.3));
    for (const Reading& reading : lit) {
        const QColor colour = colourOf(reading.word);
        for (const int j : finished ? reading.keys : ranked(alignment.values.row(reading.word)))
            for (int coat = 0; coat < 2; ++coat) // To stand out from the translucent ones.
                addRibbon(reading.word, j, colour);
        page.add(outline(finished ? map.cell(reading.word, reading.keys.front()) |
                                        map.cell(reading.word, reading.keys.back())
                                  : map.row(reading.word),
                         colour, false, 0));
    }

    page.setNumbers(alignment);
    page.addFootnote(i18n("only the main bands are drawn, each as wide as its weight"));
    page.setCaption(repeatCaption(board, alignment.values, lit, finished));
    page.setNotes(i18n(
        "Nobody gave the model these alignments: it saw only pairs of sentences, and looking in the right "
        "place turned out to help. Where two languages keep the same order, the weight runs down the "
        "diagonal. Where they differ, as with French adjectives or Chinese phrases of time and place, it "
        "jumps. A weight shows where the decoder reads, which is not always why it chose a word."));
}

void wordOrder(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr trace = page.run(page.model(Architecture::Attention),
                                    {.text = page.pack().exampleRow("attention/order", 1)[0].toStdString()});
    const Table weights = page.table(trace, siteOf(onlyHead, Stage::Weights));
    const std::vector<Token>& written = trace->written();
    const std::vector<Token>& source = trace->keys(Kind::Cross);
    const auto keyOf = [&](int t) { return largestAt(weights.values.row(t)); };
    std::vector<int> clear;
    QHash<int, QColor> writing, read;
    for (int t = 0; t < weights.rows(); ++t)
        if (isWord(written[t]) && weights.values(t, keyOf(t)) > 0.5) {
            writing[t] = read[keyOf(t)] = litColour(theme, clear.size());
            clear.push_back(t);
        }
    // The other half of a word of two characters.
    for (const int t : clear)
        if (const int second = ranked(weights.values.row(t))[1];
            weights.values(t, second) > 0.3 && !read.contains(second))
            read[second] = writing[t];

    TokenAxis above(weights.rows()), below(weights.columns());
    const Nodes outputs = above.addRow({}, [&](int t) {
        return chipOf(written[t], {writing.value(t), writing.contains(t)});
    });
    const Nodes inputs = below.addRow({}, [&](int j) {
        return chipOf(source[j], {read.value(j), read.contains(j)});
    });
    page.show(columnOf({labelIn(decoderColour(theme), i18n("the decoder writes")), above, space(150, 260),
                        below, labelIn(encoderColour(theme), i18n("the encoder reads"))},
                       {.gap = 4}));
    for (int t = 0; t < weights.rows(); ++t)
        if (!writing.contains(t))
            page.add(ribbon(inputs[keyOf(t)], outputs[t], weights.values(t, keyOf(t)),
                            withAlpha(theme.muted, 0.3), 44));
    for (const int t : clear)
        for (const int j : read.keys(writing[t]))
            page.add(ribbon(inputs[j], outputs[t], weights.values(t, j), writing[t], 44));

    page.setNumbers({weights.values, labelsOf(written), weights.columnLabels});
    page.addFootnote(i18n("a fixed example"));
    page.addFootnote(i18n("only the main bands are drawn, each as wide as its weight"));
    page.setCaption(i18n("The translation needs %1 early and %2 late, and the source has them the other way "
                         "round. The decoder reads each where it stands: the bands cross.",
                         quoted(written[clear.front()]), quoted(written[clear.back()])));
    page.setNotes(i18n("A score depends on what a state holds, not on where it stands, so a far word is as "
                       "easy to read as a near one. "
                       "The sentence is chosen because the two languages order it differently."));
}

} // namespace attnlab::lessons::attention
