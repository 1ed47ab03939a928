// Every output word's look at the source, side by side.

#include "ui/lessons/attention/board.h"
#include "ui/lessons/attention/controls.h"
#include "ui/lessons/attention/lesson.h"
#include "ui/lessons/attention/reading.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"

namespace attnlab::lessons::attention {
namespace {

/// The output word for which, as the pack says, this sentence has nothing; −1 if there is none.
int unalignedWord(const Board& board) {
    for (const QStringList& row : board.page.pack().lessonExamples.value("attention/repeat"))
        if (row.size() > 1 && row[0] == board.page.scene().text)
            return static_cast<int>(labelsOf(board.trace->written()).indexOf(row[1]));
    return -1;
}

/// What to point out in a finished alignment: two words in a row whose clear looks cross, or else two that
/// read pairs, or else the one with the clearest look.
std::vector<Reading> tellingWords(const Board& board, const std::vector<Reading>& all) {
    constexpr float clear = 0.65F;
    Vector clarity = Vector::Zero(std::ssize(all));
    for (const Reading& one : all)
        if (isWord(board.trace->written()[one.word]) && isWord(board.source[one.keys.first]) &&
            one.word != unalignedWord(board))
            clarity[one.word] = one.weight;
    for (int t = 1; t < clarity.size(); ++t)
        if (all[t].keys.last() < all[t - 1].keys.first && std::min(clarity[t], clarity[t - 1]) >= clear)
            return {all[t - 1], all[t]};
    std::vector<Reading> pairs;
    for (const int t : ranked(clarity))
        if (clarity[t] >= clear && all[t].keys.count == 2 && pairs.size() < 2 &&
            (pairs.empty() || std::abs(pairs[0].keys.first - all[t].keys.first) > 1))
            pairs.push_back(all[t]);
    std::ranges::sort(pairs, {}, &Reading::word);
    return pairs.size() == 2 ? pairs : std::vector{all[largestAt(clarity)]};
}

QString finishedCaption(const Board& board, const std::vector<Reading>& lit) {
    const auto word = [&](int t) { return quoted(board.trace->written()[t]); };
    const auto read = [&](const Reading& one) { return inQuotes(sourceText(*board.trace, one.keys), 14); };
    const Reading &first = lit.front(), &last = lit.back();
    const QString looks = lit.size() == 1
                              ? i18n("To write %1, the decoder reads %2 most.", word(first.word), read(first))
                          : last.keys.first < first.keys.first
                              ? i18n("For %1 the decoder reads %2, and for %3 it goes back to %4.",
                                     word(first.word), read(first), word(last.word), read(last))
                              : i18n("For %1 the decoder reads %2, and for %3 it reads %4.", word(first.word),
                                     read(first), word(last.word), read(last));
    if (const int unaligned = unalignedWord(board); unaligned >= 0)
        return i18n("%1 Nobody told it where to look. The source has no word for %2 (dashed).", looks,
                    word(unaligned));
    return i18n("%1 Nobody told it where to look: it asks afresh for each word.", looks);
}

QString growingCaption(const Board& board, const Matrix& weights) {
    const auto word = [&](int t) { return quoted(board.trace->written()[t]); };
    const auto keyOf = [&](int t) { return largestAt(weights.row(t)); };
    const auto read = [&](int t) { return board.sourceWord(keyOf(t)); };
    const int last = board.word;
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

/// A reading's weight, which is a sum if it reads several tokens.
Node shareOf(const Table& weights, const Reading& one, const TextStyle& style) {
    if (one.keys.count == 1)
        return numberOf(weights, one.word, one.keys.first, 2, style);
    QStringList terms;
    for (const int j : one.keys.indices())
        terms << formatNumber(weights.values(one.word, j), 3);
    const QString sum = formatNumber(one.weight, 2);
    return textOf(sum, style).worked(sum + " ≈ " + terms.join(" + "));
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
    std::vector<Reading> readings;
    for (int t = 0; t < count; ++t)
        readings.push_back(readingOf(*board.trace, t));
    const std::vector<Reading> lit =
        finished ? tellingWords(board, readings) : std::vector{readings[board.word]};
    const int unaligned = finished ? unalignedWord(board) : -1;
    QHash<int, QColor> writing, read;
    for (const Reading& one : lit) {
        writing[one.word] = decoderColour(theme);
        for (const int j : one.keys.indices())
            read[j] = encoderColour(theme);
    }
    board.key = largestAt(alignment.values.row(lit.back().word));

    TokenAxis above(count, lit.back().word, 6);
    above.addCentred(labelIn(decoderColour(theme), i18n("the decoder writes")));
    above.addRow({}, [&](int t) {
        return wordOf(written[t], {24, writing.value(t)})
            .named("written" + asText(t))
            .aligned(Qt::AlignBottom)
            .hidden(t > board.word);
    });
    const Nodes asking = above.addRow({}, [&](int t) {
        return blockOf(QString("$s_{%1}$").arg(t), decoderColour(theme),
                       {.size = {52, 36},
                        .solid = writing.contains(t),
                        .dashed = t > board.word,
                        .textSize = wordSize::number})
            .named("asking" + asText(t))
            .faded(t > board.word ? 0.35 : 1)
            .onClick(controls::wordsWritten.set(t));
    });
    TokenAxis below = board.newAxis();
    const Nodes shares = finished ? Nodes{} : below.addRow({}, [&](int j) {
        return numberOf(alignment, board.word, j, 2,
                        {wordSize::number, j == board.key ? theme.weight : theme.muted, j == board.key});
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
    const double widest = board.isLong() ? 22 : 40;
    const auto addRibbon = [&](const Reading& one, const QColor& colour) {
        page.add(ribbon(anchorOf(finished ? cards.states : shares, one.keys), asking[one.word], one.weight,
                        colour, widest)
                     .named(QString("look%1,%2").arg(one.word).arg(one.keys.first)));
    };
    for (int t = 0; t <= board.word; ++t)
        if (!writing.contains(t) && t != unaligned)
            addRibbon(readings[t], withAlpha(theme.weight, 0.3));
    if (unaligned >= 0)
        page.add(arrow(cards.states[largestAt(alignment.values.row(unaligned))], asking[unaligned],
                       {.width = 3, .dashed = true, .head = false, .from = Side::Top, .to = Side::Bottom}));
    for (int j = 0; j < board.count() && !finished; ++j)
        addRibbon({board.word, {j, 1}, alignment.values(board.word, j)}, theme.weight);
    for (const Reading& one : finished ? lit : std::vector<Reading>{}) {
        addRibbon(one, theme.weight);
        page.add(outline(map.cell(one.word, one.keys.first) | map.cell(one.word, one.keys.last()), theme.text,
                         false, 1));
    }
    if (!finished)
        page.add(outline(map.row(board.word), theme.text, false, 0));

    page.setNumbers(alignment);
    page.addFootnote(i18n("bands: each word’s largest weight"));
    page.setCaption(finished ? finishedCaption(board, lit) : growingCaption(board, alignment.values));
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
    constexpr int accents[] = {0, 3, 1};
    const std::vector<Reading> clear = readingsOfExample(page.pack(), "attention/order words", *trace);
    QHash<int, QColor> writing, read;
    for (std::size_t i = 0; i < clear.size(); ++i) {
        writing[clear[i].word] = accent(theme, accents[i % std::size(accents)]);
        for (const int j : clear[i].keys.indices())
            read[j] = writing[clear[i].word];
    }

    std::vector<Reading> readings;
    for (int t = 0; t < weights.rows(); ++t) {
        const auto listed = std::ranges::find(clear, t, &Reading::word);
        readings.push_back(listed != clear.end() ? *listed : readingOf(*trace, t));
    }
    // A listed word is one chip, however many tokens it has.
    std::vector<Span> words;
    for (int j = 0; j < weights.columns(); j = words.back().end()) {
        const auto listed = std::ranges::find(clear, j, [](const Reading& one) { return one.keys.first; });
        words.push_back(listed != clear.end() ? listed->keys : Span{j, 1});
    }

    TokenAxis above(weights.rows(), -1, 4), below(static_cast<int>(words.size()));
    const auto slot = [&](const Node& chip) { return atLeast({page.isNarrow() ? 0.0 : 130, 0}, chip); };
    const auto name = [](const QString& text) { return atLeast({80, 0}, textOf(text)); };
    above.addRow(name(i18n("output")), [&](int t) {
        return slot(chipOf(written[t], {writing.value(t), writing.contains(t)}));
    });
    const Nodes outputs = above.addRow(name(i18n("weight")), [&](int t) {
        return shareOf(weights, readings[t],
                       {wordSize::label, writing.value(t, theme.muted), writing.contains(t)});
    });
    Nodes inputs;
    below.addRow(name(i18n("source")), [&](int i) {
        const int j = words[i].first;
        const ChipStyle style{read.value(j), read.contains(j)};
        const Node chip =
            words[i].count > 1 ? chipOf(sourceText(*trace, words[i]), style) : chipOf(source[j], style);
        inputs.insert(inputs.end(), words[i].count, chip);
        return slot(chip);
    });
    page.show(columnOf({above, space(150, 240), below}, {.gap = 4, .align = Qt::AlignLeft}));
    for (const Reading& one : readings)
        page.add(ribbon(anchorOf(inputs, one.keys), outputs[one.word], one.weight,
                        writing.value(one.word, withAlpha(theme.muted, 0.3)), 44));

    page.setNumbers({weights.values, labelsOf(written), weights.columnLabels});
    page.addFootnote(i18n("a fixed example"));
    page.addFootnote(i18n("bands: each word’s largest weight"));
    const auto quotedSource = [&](const Reading& one) { return inQuotes(sourceText(*trace, one.keys)); };
    page.setCaption(
        i18n("In this new sentence the translation needs %1 early and %2 late, the other way round "
             "from the source. The decoder reads each where it stands: the bands cross.",
             quotedSource(clear.front()), quotedSource(clear.back())));
    page.setNotes(i18n("A score depends on what a state holds, not on where it stands, so a far word is as "
                       "easy to read as a near one. "
                       "The sentence is chosen because the two languages order it differently."));
}

} // namespace attnlab::lessons::attention
