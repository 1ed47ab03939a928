// Why words must become numbers.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/embeddings/lesson.h"
#include "ui/lessons/embeddings/sentence.h"

namespace attnlab::lessons::embeddings {
namespace {

constexpr double neuronInputs[] = {4, 1, 3};
constexpr double neuronWeights[] = {0.5, -1, 2};

/// Inputs below, each times its weight, and their sum on top.
Node neuronOf(Page& page, const Nodes& inputs, const QStringList& products, const QString& sum,
              const QString& working, const QColor& colour) {
    const Theme& theme = page.theme();
    const Node ring = ringOf("+", colour);
    const Node output =
        blockOf(sum, colour, {.size = {84, 58}, .solid = true, .textSize = 32}).worked(working);
    std::vector<Nodes> rows(3);
    for (int i = 0; i < std::ssize(inputs); ++i) {
        const Node product = blockOf(products[i], colour, {.size = {72, 44}, .textSize = wordSize::token});
        const Node weight = textOf("× " + factorText(neuronWeights[i]), {wordSize::token, theme.muted})
                                .worked(i18n("A weight of this neuron, made by hand"));
        rows[0].push_back(product);
        rows[1].push_back(weight);
        rows[2].push_back(atLeast({116, 0}, inputs[i]));
        page.add(arrow(inputs[i], weight, {.head = false}));
        page.add(arrow(weight, product));
        page.add(arrow(product, ring,
                       {.colour = colour,
                        .head = false,
                        .route = LinkStyle::Route::Straight,
                        .from = Side::Top,
                        .to = Side::Bottom}));
    }
    page.add(arrow(ring, output, {colour}));
    return columnOf({output, space(28), ring, space(40), gridOf(rows, {.columnGap = 14, .rowGap = 26})},
                    {.gap = 0});
}

} // namespace

void problem(Page& page) {
    const Theme& theme = page.theme();
    const std::string text = page.scene().text.toStdString();
    const ModelPtr checkpoint = openCheckpoint(page);
    if (checkpoint)
        page.sourceOf(firstStackOf(page, checkpoint, {.text = text}).trace);
    const ModelPtr model = checkpoint ? checkpoint : page.model(Architecture::Transformer);
    const std::vector<Token> read = model->sourceTokenizer().encodeInput(text, std::nullopt);
    const std::vector<int> places = lastWords(read);
    const int followed = followedToken(page.pack(), read);
    const int named = std::ranges::count(places, followed) > 0 ? followed : places.back();
    Nodes numbers;
    Nodes words;
    QStringList products;
    QStringList terms;
    Table table{Matrix(places.size(), 3), {}, {"x", "w", "x × w"}};
    for (int i = 0; i < std::ssize(places); ++i) {
        const double product = neuronInputs[i] * neuronWeights[i];
        table.values.row(i) = Eigen::RowVector3d(neuronInputs[i], neuronWeights[i], product).cast<float>();
        numbers.push_back(chipOf(plainNumber(neuronInputs[i]), {.size = 30}));
        words.push_back(
            chipOf(read[places[i]], {.bold = true, .size = 30}).named("source" + asText(places[i])));
        products << plainNumber(product);
        terms << factorText(neuronInputs[i]) + " × " + factorText(neuronWeights[i]);
    }
    const QString sum = plainNumber(table.values.col(2).sum());
    const auto headed = [](const QString& heading, const QColor& colour, const Node& neuron,
                           const Node& note) {
        return columnOf({textOf(heading, {wordSize::token, colour, true}), neuron, note}, {.gap = 14});
    };
    const QColor stuck = accent(theme, 2);
    const QString working = terms.join(" + ") + " = " + sum;
    page.show(rowOf({headed(i18n("a neuron, given numbers"), theme.weight,
                            neuronOf(page, numbers, products, sum, working, theme.weight),
                            noteOf(working, 420).worked(working)),
                     space(0, 70),
                     headed(i18n("the same neuron, given words"), stuck,
                            neuronOf(page, words, QStringList(words.size(), "?"), "?",
                                     i18n("Words can’t be multiplied"), stuck),
                            noteOf(i18n("from the sentence %1", inQuotes(page.scene().text, 70)), 420))},
                    {.gap = 24, .align = Qt::AlignTop}));

    page.setNumbers(table);
    page.addFootnote(i18n("The neuron’s numbers are made by hand"));
    page.setCaption(i18n("A network multiplies its inputs by weights and adds them up, but nobody can "
                         "multiply %1. First, every word of the sentence must become numbers.",
                         inQuotes(labelOf(read[named]), 14)));
    page.setNotes(i18n("A neural network is many such weighted sums, with a simple bend after each. Ask the "
                       "room how they would turn words into numbers. Most will say: number them. That is the "
                       "first step, and this lesson shows why it is not enough."));
}

} // namespace attnlab::lessons::embeddings
