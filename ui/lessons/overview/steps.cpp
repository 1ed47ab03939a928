#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/whole_model.h"
#include "ui/lessons/overview/lesson.h"
#include "ui/library/languages.h"
#include "ui/scene/sources.h"

namespace attnlab::lessons::overview {
namespace {

const ShowsCheckpoint translatorSteps{{"overview/translation"}, CheckpointUse::Translator};

bool isWord(const Token& token) {
    return !token.special && asText(token.text).back().isLetterOrNumber();
}

TracePtr runExample(Page& page, const std::string& text) {
    const TracePtr trace = page.run(page.model(Architecture::Transformer), {.text = text});
    page.addFootnote(i18n("a fixed example"));
    return trace;
}

/// The typed sentence. A running example in which no word moves gives way to the pack's opener.
TracePtr runOpener(Page& page) {
    if (const ModelPtr checkpoint = openCheckpoint(page))
        return page.run(checkpoint, {.text = page.scene().text.toStdString()});
    const QString opener = page.pack().example("overview/translation");
    const bool replaced = page.scene().text == page.pack().examples.first() && page.scene().text != opener;
    return replaced ? runExample(page, opener.toStdString()) : page.run(Architecture::Transformer);
}

/// The cross-attention weights that `scoreOf` rates highest, named in the footer.
Table bestWeights(Page& page, const TracePtr& trace, const std::function<double(const Matrix&)>& scoreOf) {
    std::vector<Head> heads;
    for (int layer = 0; layer < trace->layers(Kind::Cross); ++layer)
        for (int index = 0; index < trace->heads(Kind::Cross); ++index)
            heads.push_back({Kind::Cross, layer, index});
    const Head head = std::ranges::max(
        heads, {}, [&](const Head& one) { return scoreOf(trace->matrix(siteOf(one, Stage::Weights))); });
    page.addFootnote(i18n("cross-attention of layer %1, head %2", head.layer, head.head));
    const Table weights = page.table(trace, siteOf(head, Stage::Weights));
    page.setNumbers(weights);
    return weights;
}

/// A translation, and the cross-attention head that links its words to the source's most clearly.
struct Alignment {
    explicit Alignment(Page& page) : trace(runOpener(page)) {
        weights = bestWeights(page, trace, [this](const Matrix& matrix) { return clarityOf(matrix); });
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
    page.show(
        columnOf({rowName(i18n("the network writes"), decoderColour(theme)), above, space(90, 200), below,
                  rowOf({rowName(i18n("the sentence that it reads"), encoderColour(theme)),
                         alignment.source().back().special
                             ? noteOf(i18n("(%1 marks the end)", labelOf(alignment.source().back())))
                             : Node()},
                        {.gap = 14})},
                 {.gap = 8}));
    constexpr double faintest = 0.2;
    for (int i = 0; i < weights.rows(); ++i)
        for (int j = 0; j < weights.columns(); ++j)
            if (weights.values(i, j) >= faintest)
                page.add(ribbon(read[j], written[i], weights.values(i, j),
                                withAlpha(theme.weight, i == alignment.word ? 1 : 0.45)));
    page.addFootnote(i18n("weights under 0.2 are not drawn"));
    page.setCaption(
        i18n("Nobody gave it a dictionary or a grammar. The bands show where it looks as it writes: for %1, "
             "most of all at %2. That looking is called attention.",
             inQuotes(labelOf(alignment.written()[alignment.word])),
             inQuotes(labelOf(alignment.source()[alignment.key]))));
    page.setNotes(i18n(
        "This translation is computed now, by a small Transformer that learned from pairs of sentences. "
        "It can be wrong. Each band is as wide as an attention weight, in one of several heads. The "
        "course takes this model apart, one problem at a time, until every number here can be followed."));
}

void model(Page& page) {
    const TracePtr trace = page.run(Architecture::Transformer);
    page.show(wholeModel(page, *trace, [](ModelPart part) -> QString {
        switch (part) {
        case ModelPart::Embeddings:
            return i18n("words become vectors");
        case ModelPart::EncoderAttention:
            return i18n("words read each other");
        case ModelPart::DecoderAttention:
            return i18n("reads what is written");
        case ModelPart::CrossAttention:
            return i18n("reads the sentence");
        case ModelPart::Output:
            return i18n("picks a word");
        default:
            return {};
        }
    }));
    page.setCaption(i18n("The encoder reads the sentence once, and every decoder layer reads its output. The "
                         "decoder runs again for each word. The three dark boxes are all attention."));
    page.setNotes(i18n(
        "This is the model of “Attention Is All You Need” (Vaswani et al., 2017), with fewer and narrower "
        "layers. The shaded blocks are repeated. Lesson 2 is on embeddings, 3 and 4 on an older model in "
        "which attention began, 5 and 6 on self-attention, 7 on positions, 8 on the encoder and 9 on the "
        "decoder. The small map in the corner of every page is this picture, with the part under study "
        "lit."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const QStringList example = page.pack().exampleRow("overview/question", 1);
    // Its last word is made from the last two tokens of the source, before the full stop.
    const TracePtr trace = runExample(page, example[0].toStdString());
    const std::vector<Token>& source = trace->keys(Kind::Cross);
    const int word = static_cast<int>(trace->written().size()) - 3;
    const int first = static_cast<int>(source.size()) - 4;
    page.pack().requireOfExample("overview/question", word >= 0 && first >= 0);
    const Table weights = bestWeights(
        page, trace, [=](const Matrix& matrix) { return matrix(word, first) * matrix(word, first + 1); });
    const std::vector<int> order = ranked(weights.values.row(word));
    const bool answered = page.ask(
        i18n("The model is about to write %1. It shares out a weight of 1 over the sentence. "
             "Where does most of it go?",
             inQuotes(labelOf(trace->written()[word]))),
        i18n("To both %1 and %2. Attention need not pick one place. It can read several at once, each "
             "with its own weight.",
             inQuotes(labelOf(source[std::min(order[0], order[1])])),
             inQuotes(labelOf(source[std::max(order[0], order[1])]))));
    const auto isLit = [&](int j) { return answered && (j == order[0] || j == order[1]); };
    Nodes soFar;
    for (int i = 0; i < word; ++i)
        soFar.push_back(wordOf(trace->written()[i], {wordSize::token, theme.muted}));
    const Node asked = soFar.emplace_back(chipOf(trace->written()[word], {theme.weight, true}));
    if (example.size() > 1)
        soFar.push_back(noteOf('(' + example[1] + ')'));
    TokenAxis axis(weights.columns());
    axis.addOver(first, first + 1, rowOf(soFar, {.gap = 12, .centreOn = word, .wraps = false}),
                 rowName(i18n("written"), decoderColour(theme)));
    axis.addSpace(44);
    Nodes bars;
    const Node weightName =
        columnOf({rowName(i18n("weight"), theme.weight), noteOf(i18n("(rounded)")).hidden(!answered)},
                 {.gap = 0, .align = Qt::AlignRight});
    axis.addRow(weightName, [&](int j) {
        bars.push_back(
            answered ? barOf(weights, word, j, {.high = weights.values(word, order[0]), .quiet = !isLit(j)})
                     : blockOf("?", theme.weight, {.size = {48, 160}, .dashed = true}));
        return atLeast({76, 170}, bars.back().aligned(Qt::AlignBottom));
    });
    axis.addRow(rowName(i18n("sentence"), encoderColour(theme)), [&](int j) {
        return atLeast({90, 0}, chipOf(source[j], {isLit(j) ? theme.weight : QColor()}));
    });
    page.show(axis);
    if (answered) {
        const Anchor both = Anchor(bars[order[0]]) | bars[order[1]];
        page.add(shade(both, theme.weight));
        page.add(arrow(both, asked, {theme.weight, 3}));
    }
    page.setNotes(i18n(
        "Let the room guess first. The weights are those of one head, the one that reads both places most "
        "clearly; they are positive and sum to 1. A weight shows where a head reads, which is not yet "
        "why the model answers as it does."));
}

} // namespace attnlab::lessons::overview
