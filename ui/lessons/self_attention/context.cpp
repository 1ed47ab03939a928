// One word in two sentences: the same vector goes in, and two come out.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/lesson.h"
#include "ui/page/drawing.h"

namespace attnlab::lessons::self_attention {
namespace {

/// Two sentences that the bundled model translates rightly, and a head that reads what tells them apart.
struct Twins {
    QStringList sentences;
    QStringList renderings; ///< What the translation has for the shared word.
    QStringList reasons;    ///< What the word that is read has to do with it.
    int word;
    int head; ///< Of the first layer.
};

Twins twinsOf(const LanguagePack& pack, const Model& model) {
    const QString name = "self-attention/context";
    const QStringList place = pack.exampleRow(name + " place", 2);
    Twins twins{.word = place[0].toInt() - 1, .head = place[1].toInt() - 1};
    for (const QStringList& row : pack.exampleRows(name, 2, 4).first(2)) {
        twins.sentences << row[0];
        twins.renderings << row[1];
        twins.reasons << PackText{row[2], row[3]}.shown();
        pack.requireOfExample(name + " place", twins.head >= 0 && twins.word >= 0 &&
                                                   twins.word < std::ssize(model.sourceTokenizer().encode(
                                                                    row[0].toStdString())));
    }
    return twins;
}

} // namespace

void context(Page& page) {
    const Theme& theme = page.theme();
    const ModelPtr model = page.model(Architecture::Transformer);
    const Twins twins = twinsOf(page.pack(), *model);
    std::array<TracePtr, 2> traces;
    std::array<Table, 2> weights;
    Table compared{{}, twins.sentences};
    float strongest = 0;
    for (const int i : {0, 1}) {
        traces[i] = page.run(model, {.text = twins.sentences[i].toStdString()});
        weights[i] = page.table(traces[i], {Kind::Encoder, Stage::Weights, 0, twins.head});
        strongest = std::max(strongest, weights[i].values.row(twins.word).maxCoeff());
        const Vector output = traces[i]->row({Kind::Encoder, Stage::HeadOutput, 0, twins.head}, twins.word);
        compared.values.conservativeResize(2, output.size());
        compared.values.row(i) = output;
    }
    const QString shared = weights[0].rowLabels[twins.word], word = inQuotes(shared);

    const auto heading = [](const QString& text) { return textOf(text, {wordSize::label, {}, true}); };
    std::vector<Nodes> beside{{heading(i18n("what %1 attends to", word)),
                               {},
                               heading(i18n("its new vector")),
                               {},
                               heading(i18n("its translation"))}};
    Nodes below;
    QStringList sources;
    for (const int i : {0, 1}) {
        const int key = largestAt(weights[i].values.row(twins.word));
        const QString source = weights[i].columnLabels[key];
        sources << inQuotes(source);
        Nodes words, columns;
        for (int j = 0; j < weights[i].columns(); ++j) {
            const Token& token = traces[i]->keys(Kind::Encoder)[j];
            const Node part =
                j == twins.word
                    ? chipOf(token, {encoderColour(theme), true})
                    : wordOf(token, {wordSize::token, j == key ? theme.weight : QColor(), j == key});
            words.push_back(explains(atLeast({0, 44}, part), pinOf(weights[i], twins.word, j)));
            const Node weight =
                j == key
                    ? columnOf({numberOf(weights[i], twins.word, j, 2, {wordSize::label, theme.weight, true}),
                                textOf(i18n("weight"), {wordSize::note, theme.weight})},
                               {.gap = 0})
                    : Node();
            columns.push_back(columnOf({words.back(), weight}, {.gap = 0, .centreOn = 0}));
        }
        for (int j = 0; j < weights[i].columns(); ++j)
            if (j != twins.word)
                page.add(arc(words[j], words[twins.word], weights[i].values(twins.word, j) / strongest,
                             j == key ? theme.weight : theme.muted, 100));
        const Node line = rowOf(columns, {.gap = words.size() > 8 ? 14.0 : 36.0, .wraps = false});
        const Node sentence =
            panelOf(atLeast({page.isNarrow() ? 0.0 : 570, 0}, columnOf({space(100), line}, {.gap = 0})),
                    {.padding = 10});
        const Node result = panelOf(
            atLeast({160, 40}, rowOf({textOf(shared, {wordSize::token, encoderColour(theme), true}),
                                      signOf("+"), textOf(source, {wordSize::token, theme.weight, true})},
                                     {.gap = 6, .wraps = false})),
            {.colour = encoderColour(theme), .padding = 12});
        const Node translation =
            columnOf({chipOf(twins.renderings[i], {.colour = decoderColour(theme), .bold = true, .size = 32}),
                      textOf(twins.reasons[i], {wordSize::label, decoderColour(theme)})},
                     {.gap = 6, .centreOn = 0});
        if (page.isNarrow())
            below.insert(below.end(), {sentence, rowOf({result, stepArrow(), translation}, {.gap = 8})});
        else
            beside.push_back({sentence, rowOf({stepArrow()}), result,
                              rowOf({stepArrow(i18n("decoder"))}, {.centreOn = 0}), translation});
    }
    page.show(page.isNarrow() ? columnOf(below) : gridOf(beside, {.columnGap = 12, .rowGap = 16}));

    page.setNumbers(compared);
    page.addFootnote(i18n("a fixed example; width is weight; layer 0, head %1", twins.head));
    page.setCaption(i18n(
        "%1 goes in as the same vector both times. Its largest weight goes to %2 in one sentence and to %3 "
        "in the other, so it comes out as two different vectors.",
        word, sources[0], sources[1]));
    page.setNotes(i18n("An embedding table has one vector for a word, whatever its sentence. Self-attention "
                       "is the only place in "
                       "this encoder where words meet, so all of the difference comes through it. The "
                       "sentences and the head were "
                       "chosen because they show this well; so small a model often gets such words wrong. A "
                       "head is one set of "
                       "attention weights, of which the model has several. The decoder can also read the "
                       "other words for itself, "
                       "so the arcs alone don’t prove why it chose its word."));
}

} // namespace attnlab::lessons::self_attention
