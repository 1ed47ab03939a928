// From the decoder's last vector to a probability for every token.

#include "ui/figures/layout/container.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

/// The row with the strongest runner-up.
int closestCall(const SelfAttentionRun& stack) {
    Vector second(stack.length());
    for (int row = 0; row < stack.length(); ++row)
        second[row] = stack.trace->candidates(row, 2).back().probability;
    return largestAt(second);
}

/// Without the slider's rounding error, so that 1 is no what-if.
float chosenTemperature(Page& page) {
    return static_cast<float>(std::round(100 * page.control(controls::temperature)) / 100);
}

/// What the listed bars leave of 100%, as they are written.
RankedBar restOf(const std::vector<RankedBar>& listed, const QColor& colour) {
    double rest = 1;
    QString working = "100%";
    for (const RankedBar& bar : listed) {
        rest -= std::round(1000 * bar.value) / 1000;
        working += " − " + formatNumber(100 * bar.value, 1) + '%';
    }
    return {.name = i18n("all others"),
            .value = rest,
            .text = shareText(rest),
            .colour = colour,
            .working = shareText(rest) + " ≈ " + working};
}

/// An upright bar of a fixed scale, so that separate charts can be compared.
Node shareBar(double share, const QColor& colour) {
    constexpr double tallest = 170, line = 30;
    return leafOf([](const Metrics& metrics, QSizeF) { return Extent(metrics(74), metrics(tallest + line)); },
                  [=](const Part& part, const QRectF& box, const Metrics& metrics) {
                      QRectF bar = box.adjusted(metrics(8), 0, -metrics(8), 0);
                      bar.setTop(box.bottom() - std::max(1.0, metrics(tallest) * share));
                      drawBox(part.sub("bar"), bar, {.fill = colour}, 2);
                      drawLabel(part.sub("number"), shareText(share), topOf(bar, metrics(line) / 2),
                                {metrics.text(wordSize::number), colour, true});
                  });
}

QColor wordColour(const Theme& theme, int word) {
    constexpr std::array accents{0, 5, 1, 4};
    return accent(theme, accents[word]);
}

/// Ten draws in the proportions of `shares`, rounded by largest remainder.
Node typicalDraws(const Theme& theme, const Table& shares) {
    constexpr int draws = 10;
    Vector owed = draws * shares.values.row(0);
    std::multiset<int> words;
    while (std::ssize(words) < draws)
        owed[*words.insert(largestAt(owed))] -= 1;
    Nodes chips;
    for (const int word : words)
        chips.push_back(blockOf({}, wordColour(theme, word), {.size = {28, 28}, .solid = true}));
    return gridOf({chips}, {.columnGap = 5});
}

} // namespace

void probabilities(Page& page) {
    constexpr int listed = 6;
    const Theme& theme = page.theme();
    const SelfAttentionRun stack = anyDecoder(page, 1);
    const int row = chooseRow(page, stack, stack.continues() ? stack.length() - 1 : closestCall(stack));
    const float divisor = chosenTemperature(page);
    const TracePtr trace = rerun(page, stack, {.temperature = divisor});
    const std::vector<Candidate> best = trace->candidates(row, listed);
    const int vocabulary = static_cast<int>(trace->row({Kind::Decoder, Stage::Logits}, row).size());

    std::vector<RankedBar> scores = candidateBars(page, trace, row, listed, Stage::Logits);
    std::vector<RankedBar> chances = candidateBars(page, trace, row, listed);
    for (int i = 0; i < std::ssize(scores); ++i) {
        scores[i].strong = chances[i].strong = i == 0;
        if (const QString meaning = meaningOf(page, best[i].token);
            !meaning.isEmpty() && !stack.isCheckpoint() && !page.isNarrow())
            scores[i].name += " (" + meaning + ')';
    }
    // Only differences between logits matter, and a checkpoint's may all be far below 0.
    if (const double lowest = scores.back().value; stack.isCheckpoint() && lowest < 1) {
        for (RankedBar& bar : scores)
            bar.value += 1 - lowest;
        page.addFootnote(i18n("the logits’ bars start at %1", formatNumber(lowest - 1, 1)));
    }
    chances.push_back(restOf(chances, theme.muted));
    const auto chart = [](const QString& name, const QColor& colour, const Nodes& parts) {
        return panelOf(columnOf({mathOf(name, {wordSize::label, colour, true}),
                                 columnOf(parts, {.gap = 6, .align = Qt::AlignLeft})},
                                {.gap = 8}),
                       {.padding = 12});
    };
    const Node scored = chart(i18n("logits: a score for each token"), theme.text,
                              {rankedBarsOf(scores, std::max(1.0, scores.front().value), 230),
                               label(i18n("… and %1 lower ones", vocabulary - listed), theme.muted)});
    const Node shared =
        chart(i18n("probabilities: they sum to 100%"), theme.weight, {rankedBarsOf(chances, 1, 220)})
            .worked(i18n("Softmax divides each exp(logit) by the sum of them all."));

    const Node last = titled({}, blockOf(i18n("last vector"), decoderColour(theme)), {},
                             i18n("%1 numbers", stack.model->info().width));
    const Node all = titled({}, blockOf("logits", theme.muted, {.size = {330, 44}}), {},
                            i18n("%1: one per token of the vocabulary", vocabulary));
    const Node path =
        rowOf({titled({}, WrittenSoFar(theme, *trace, row, decoderColour(theme)).line, {},
                      stack.continues() ? i18n("the text so far")
                                        : i18n("translating %1", inQuotes(page.scene().text, 20))),
               stepArrow(i18n("Decoder")), last, stepArrow(i18n("linear")), all},
              {.gap = 12});
    const Node step = divisor == 1 ? stepArrow("softmax")
                                   : stepArrow("÷ " + plainNumber(divisor) + ", softmax")
                                         .worked(i18n("Every logit is first divided by the temperature."));
    page.show(columnOf({path, rowOf({scored, step, shared}, {.gap = 12})}, {.gap = 40}));
    page.add(arrow(all, scored, {.route = LinkStyle::Route::Elbow, .from = Side::Bottom, .to = Side::Top}));

    page.setNumbers(probabilityTable(best));
    page.setCaption(i18n("A linear layer scores every token of the vocabulary. After %1, the highest logit "
                         "is that of %2, and softmax over all the logits gives it %3.",
                         stack.quoted(row), quotedToken(best[0].token), shareText(best[0].probability)));
    page.setNotes(i18n(
        "The output matrix has a column for each word, and a word’s score, or logit, is that column’s dot "
        "product with the last vector. The translations here always take the likeliest word, which is greedy "
        "search, so the temperature doesn’t change them. It matters when the next word is drawn at random, "
        "as chat models do. Beam search instead keeps several beginnings and compares them later."));
}

void temperature(Page& page) {
    const Theme& theme = page.theme();
    const Matrix logits{{2, 1, 0, -1}};
    const QList<QStringList> example = page.pack().exampleRows("decoder/temperature", 2, 5);
    const QStringList words = example[0].mid(1), glosses = example[1].mid(1);
    const float chosen = chosenTemperature(page);
    std::array divisors{chosen == 0.5F ? 1 : 0.5F, chosen, chosen == 2 ? 1 : 2.0F};
    std::ranges::sort(divisors);

    Nodes charts;
    for (const float divisor : divisors) {
        const Table shares = workedSoftmax(logits / divisor);
        std::vector<Nodes> lines(4);
        for (int i = 0; i < logits.cols(); ++i) {
            const QString scaled = formatNumber(logits(0, i) / divisor, 1);
            lines[0].push_back(
                label(scaled, theme.text)
                    .worked(QString("%1 = %2 ÷ %3")
                                .arg(scaled, formatNumber(logits(0, i), 0), plainNumber(divisor))));
            lines[1].push_back(
                shareBar(shares.values(0, i), wordColour(theme, i)).worked(shares.working(0, i)));
            lines[2].push_back(textOf(words[i], {wordSize::number, wordColour(theme, i)}));
            lines[3].push_back(textOf(glosses[i], {wordSize::note, theme.muted}));
        }
        const QString effect = divisor < 1   ? i18n("$T = %1$: sharper", plainNumber(divisor))
                               : divisor > 1 ? i18n("$T = %1$: flatter", plainNumber(divisor))
                                             : i18n("$T = 1$: as it was");
        charts.push_back(panelOf(columnOf({mathOf(effect, {wordSize::token}),
                                           mathOf(i18n("logits ÷ $T$"), {wordSize::note, theme.muted}),
                                           gridOf(lines, {.columnGap = 16, .rowGap = 0}), space(6),
                                           textOf(i18n("ten typical draws"), {wordSize::note, {}, true}),
                                           typicalDraws(theme, shares)},
                                          {.gap = 4}),
                                 {divisor == chosen ? theme.weight : QColor(), 12}));
        if (divisor == chosen)
            page.setNumbers({shares.values, {i18n("probability")}, words});
    }
    page.show(
        columnOf({rowOf({rowOf({textOf(example[0][0], {wordSize::token}), label(example[1][0], theme.muted)},
                               {.gap = 12}),
                         mathOf(i18n("softmax(logits ÷ $T$), with logits 2, 1, 0, −1"),
                                {wordSize::label, theme.weight})},
                        {.gap = 70}),
                  rowOf(charts, {.gap = 12})},
                 {.gap = 14}));

    page.addFootnote(i18n("a fixed example: four words, with logits made by hand"));
    page.setCaption(i18n(
        "Chat models draw the next word at random, by probabilities like these. At a low temperature T the "
        "likeliest word nearly always wins; at a high one the others come up too."));
    page.setNotes(i18n(
        "The temperature matters only when the next token is drawn at random, as chat models do. Near 0 the "
        "draw becomes greedy search; at a very high temperature all tokens are about equally likely."));
}

} // namespace attnlab::lessons::decoder
