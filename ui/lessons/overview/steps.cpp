#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/whole_model.h"
#include "ui/lessons/overview/lesson.h"

namespace attnlab::lessons::overview {
namespace {

bool isWord(const Token& token) {
    return !token.special && asText(token.text).back().isLetterOrNumber();
}

/// A translation, and the cross-attention head that links its words to the source's most clearly.
struct Alignment {
    explicit Alignment(Page& page) : trace(page.run(Architecture::Transformer)) {
        double clearest = -1;
        for (int layer = 0; layer < trace->layers(Kind::Cross); ++layer) {
            for (int index = 0; index < trace->heads(Kind::Cross); ++index) {
                const Head candidate{Kind::Cross, layer, index};
                if (const double clarity = clarityOf(trace->matrix(siteOf(candidate, Stage::Weights)));
                    clarity > clearest) {
                    clearest = clarity;
                    head = candidate;
                }
            }
        }
        weights = page.table(trace, siteOf(head, Stage::Weights));
        // The word whose source is furthest from where a word-for-word translation would have it.
        double furthest = -1;
        for (int row = 0; row < weights.rows(); ++row) {
            const int key = largestAt(weights.values.row(row));
            const double telling = weights.values(row, key) + (crossesEarlier(row) ? 1 : 0);
            if (isWord(written()[row]) && isWord(source()[key]) && telling > furthest) {
                furthest = telling;
                word = row;
            }
        }
        key = largestAt(weights.values.row(word));
        page.addFootnote(i18n("cross-attention, layer %1, head %2", head.layer, head.head));
        page.setNumbers(weights);
    }

    const std::vector<Token>& source() const { return trace->keys(Kind::Cross); }
    const std::vector<Token>& written() const { return trace->written(); }

    /// How much of the source's words some written word reads strongly.
    double clarityOf(const Matrix& matrix) const {
        double sum = 0;
        for (int column = 0; column < matrix.cols(); ++column)
            sum += isWord(source()[column]) ? matrix.col(column).maxCoeff() : 0;
        return sum;
    }

    bool crossesEarlier(int row) const {
        const int before = largestAt(weights.values.row(std::max(0, row - 1)));
        return isWord(source()[before]) && largestAt(weights.values.row(row)) < before;
    }

    TracePtr trace;
    Head head;
    Table weights;
    int word = 0;
    int key = 0;
};

Node rowName(const QString& name, const QColor& colour) {
    return textOf(name, {wordSize::label, colour});
}

} // namespace

void translation(Page& page) {
    const Theme& theme = page.theme();
    const Alignment alignment(page);
    const Table& weights = alignment.weights;
    TokenAxis above(weights.rows(), alignment.word);
    const Nodes written = above.addRow({}, [&](int i) {
        return chipOf(alignment.written()[i],
                      {i == alignment.word ? theme.weight : QColor(), i == alignment.word})
            .named("written" + asText(i));
    });
    TokenAxis below(weights.columns(), alignment.key);
    const Nodes read = below.addRow({}, [&](int j) {
        return chipOf(alignment.source()[j],
                      {j == alignment.key ? theme.weight : QColor(), j == alignment.key})
            .named("source" + asText(j));
    });
    page.show(columnOf({rowName(i18n("the network writes"), decoderColour(theme)), above, space(90, 200),
                        below, rowName(i18n("we type"), encoderColour(theme))},
                       {.gap = 8}));
    constexpr double faintest = 0.08;
    for (int i = 0; i < weights.rows(); ++i)
        for (int j = 0; j < weights.columns(); ++j)
            if (weights.values(i, j) >= faintest)
                page.add(ribbon(read[j], written[i], weights.values(i, j),
                                withAlpha(theme.weight, i == alignment.word ? 1 : 0.45)));
    page.addFootnote(i18n("⟨/s⟩ ends a sentence"));
    page.setCaption(
        i18n("Nobody gave it a dictionary or a grammar. The bands show where it looks as it writes: for %1, "
             "most of all at %2. That looking is called attention.",
             inQuotes(labelOf(alignment.written()[alignment.word])),
             inQuotes(labelOf(alignment.source()[alignment.key]))));
    page.setNotes(i18n(
        "This translation is computed now, by a small Transformer that learned from pairs of sentences. "
        "It can be wrong. Each band is as wide as an attention weight; those under 0.08 are left out. The "
        "course takes this model apart, one problem at a time, until every number here can be followed."));
}

void model(Page& page) {
    const TracePtr trace = page.run(Architecture::Transformer);
    page.show(wholeModel(page, *trace, [](ModelPart part) -> QString {
        switch (part) {
        case ModelPart::Embeddings:
            return i18n("words become vectors\n(lessons 2 and 7)");
        case ModelPart::EncoderAttention:
            return i18n("words read each other\n(lessons 5 and 6)");
        case ModelPart::EncoderFeedForward:
            return i18n("each word is worked on\n(lesson 8)");
        case ModelPart::DecoderAttention:
            return i18n("reads what is written\n(lesson 9)");
        case ModelPart::CrossAttention:
            return i18n("reads the sentence\n(lessons 3 and 4)");
        case ModelPart::Output:
            return i18n("picks a word\n(lesson 9)");
        default:
            return {};
        }
    }));
    page.setCaption(i18n(
        "The encoder reads the sentence once. The decoder runs again for every word it writes. The three "
        "dark boxes are one idea, attention, used in three places."));
    page.setNotes(i18n(
        "This is the model of “Attention Is All You Need” (Vaswani et al., 2017), with fewer and narrower "
        "layers. The shaded blocks are repeated. Residual connections and layer normalisation, which "
        "surround "
        "each box of a block, come in lesson 8. The small map in the corner of every page is this picture, "
        "with the part under study lit."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const Alignment alignment(page);
    const QString word = inQuotes(labelOf(alignment.written()[alignment.word]));
    const bool answered = page.ask(
        i18n("The model is about to write %1. Which token of the sentence will it weigh most?", word),
        i18n("%1, with a weight of %2. Nobody told it so: it learned where to look, from examples alone.",
             inQuotes(labelOf(alignment.source()[alignment.key])),
             formatNumber(alignment.weights.values(alignment.word, alignment.key), 2)));
    Nodes soFar;
    for (int i = 0; i < alignment.word; ++i)
        soFar.push_back(wordOf(alignment.written()[i], {wordSize::token, theme.muted}));
    const Node asked = soFar.emplace_back(chipOf(alignment.written()[alignment.word], {theme.weight, true}));
    TokenAxis axis(alignment.weights.columns(), answered ? alignment.key : -1);
    axis.addCentred(flowOf(soFar, 12), rowName(i18n("written"), decoderColour(theme)));
    axis.addSpace(30, 50);
    const Nodes bars = axis.addRow(rowName(i18n("weight"), theme.weight), [&](int j) {
        return answered ? barOf(alignment.weights, alignment.word, j,
                                {.quiet = j != alignment.key, .tallest = 170})
                        : blockOf("?", theme.weight, {.size = {44, 150}, .dashed = true});
    });
    axis.addRow(rowName(i18n("sentence"), encoderColour(theme)), [&](int j) {
        const bool lit = answered && j == alignment.key;
        return chipOf(alignment.source()[j], {lit ? theme.weight : QColor(), lit})
            .named("source" + asText(j));
    });
    page.show(axis);
    if (answered)
        page.add(arrow(bars[alignment.key], asked, {theme.weight, 3}));
    page.setNotes(i18n(
        "Let the room guess first. The weights are those of one head, the one that links the two sentences "
        "most clearly; they are positive and sum to 1. A weight shows where a head reads, which is not yet "
        "why the model answers as it does."));
}

} // namespace attnlab::lessons::overview
