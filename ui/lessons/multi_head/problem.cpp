// Why one head is not enough, on numbers made by hand.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/multi_head/heads.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {
namespace {

constexpr int verb = 1;

/// One head's weights from the verb to the three words.
struct Reading {
    QString question;
    Vector weights;
    QColor colour;
    QString result;
};

Node readingsOf(Page& page, const QString& heading, const std::vector<Reading>& readings) {
    const Theme& theme = page.theme();
    const QStringList words = i18n("cats chase mice").split(' ');
    const Matrix V{{8, 2, 6, 0}, {0, 0, 0, 0}, {0, 6, 2, 8}};
    const auto width = V.cols() / std::ssize(readings);
    const CellsStyle cells{.colour = theme.value, .scale = ColourScale::signedUpTo(8)};
    Nodes values, sentence, outputs, shares(words.size());
    std::vector<Nodes> slices(words.size());
    for (const Reading& reading : readings) {
        Table own{V.middleCols(width * std::ssize(outputs), width)};
        own.working = [](int, int) { return i18n("A number chosen by hand"); };
        Table output{reading.weights * own.values};
        output.working = [=, sum = output.values](int, int column) {
            QStringList terms;
            for (int word = 0; word < V.rows(); ++word)
                terms << plainNumber(reading.weights[word]) + " × " + plainNumber(own.values(word, column));
            return terms.join(" + ") + " = " + plainNumber(sum(0, column));
        };
        const Node vector = vectorOf(output, 0, cells);
        outputs.push_back(
            columnOf({paragraphOf(reading.question, {wordSize::label, reading.colour, true}, 420),
                      textOf(reading.result), vector},
                     {.gap = 4}));
        for (int word = 0; word < words.size(); ++word) {
            slices[word].push_back(vectorOf(own, word, cells).faded(reading.weights[word] == 0 ? 0.35 : 1));
            if (reading.weights[word] == 0)
                continue;
            shares[word] =
                textOf("× " + plainNumber(reading.weights[word]), {wordSize::token, reading.colour, true})
                    .worked(i18n("A number chosen by hand"));
            page.add(ribbon(shares[word], vector, reading.weights[word], reading.colour, 40));
            if (readings.size() > 1) // Over the half that this head reads.
                shares[word] =
                    atLeast({88, 0}, shares[word]).aligned(word < verb ? Qt::AlignLeft : Qt::AlignRight);
        }
    }
    for (int word = 0; word < words.size(); ++word) {
        values.push_back(rowOf(slices[word], {.gap = 6, .wraps = false}));
        sentence.push_back(chipOf(words[word], {word == verb ? theme.query : QColor(), word == verb}));
    }
    values[verb] = textOf(i18n("values"), {wordSize::label, theme.value});
    shares[verb] = textOf(i18n("weights"), {wordSize::label, theme.weight});
    return panelOf(atLeast({page.isNarrow() ? 0.0 : 440.0, 0},
                           columnOf({textOf(heading, {wordSize::token, {}, true}),
                                     rowOf(outputs, {.gap = 60, .wraps = false}), space(50, 130),
                                     gridOf({shares, values, sentence}, {.columnGap = 14, .rowGap = 6})},
                                    {.gap = 6})),
                   {.padding = 12});
}

} // namespace

void problem(Page& page) {
    const Theme& theme = page.theme();
    const QStringList words = i18n("cats chase mice").split(' ');
    const QString subject = inQuotes(words[0]), object = inQuotes(words[2]);
    const Node one = readingsOf(
        page, i18n("One head"),
        {{i18n("Who chases, and whom?"), Vector{{0.5, 0, 0.5}}, theme.weight, i18n("a blur of both")}});
    const Node two =
        readingsOf(page, i18n("Two heads"),
                   {{i18n("Who chases?"), Vector{{1, 0, 0}}, accent(theme, 0), i18n("from %1", subject)},
                    {i18n("Who is chased?"), Vector{{0, 0, 1}}, accent(theme, 1), i18n("from %1", object)}});
    page.show(rowOf({one, two.hidden(revealedParts(page, 1) < 1)}));
    page.addFootnote(i18n("A fixed example, made by hand"));
    page.setCaption(i18n(
        "%1 needs its subject and its object. One attention, called a head, must pick or blend %2 and %3. "
        "Two heads take half of the numbers each, and keep the answers apart.",
        inQuotes(words[verb]), subject, object));
    page.setNotes(
        i18n("One softmax can split its weight between two words, but their values are then added into one "
             "vector. Swap the two values and the left output stays the same, while those on the right "
             "change. Both sides give four numbers. In a real model nobody gives a head its question."));
}

} // namespace attnlab::lessons::multi_head
