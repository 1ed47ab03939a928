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

Table withColumns(Table table, const QList<int>& columns) {
    table.values = table.values(Eigen::all, std::vector<int>(columns.begin(), columns.end())).eval();
    table.origin->columns = columns;
    return table;
}

/// The translation, with `rendering` picked out if the model did write it.
Node translationWith(const Theme& theme, const Trace& trace, const QString& rendering, const QColor& colour) {
    const QString whole = asText(trace.output());
    const qsizetype at = whole.indexOf(rendering);
    const TextStyle plain{wordSize::label, theme.muted};
    if (at < 0)
        return textOf(whole, plain);
    return rowOf({textOf(whole.left(at).trimmed(), plain), chipOf(rendering, {colour, true}),
                  textOf(whole.mid(at + rendering.size()).trimmed(), plain)},
                 {.gap = 6, .wraps = false});
}

} // namespace

void context(Page& page) {
    const Theme& theme = page.theme();
    const ModelPtr model = page.model(Architecture::Transformer);
    const Twins twins = twinsOf(page.pack(), *model);
    std::array<TracePtr, 2> traces;
    std::array<Table, 2> outputs;
    for (const int i : {0, 1}) {
        traces[i] = page.run(model, {.text = twins.sentences[i].toStdString()});
        outputs[i] = page.table(traces[i], {Kind::Encoder, Stage::HeadOutput, 0, twins.head});
    }
    constexpr int shown = 4;
    const std::vector<int> order =
        ranked((outputs[0].values.row(twins.word) - outputs[1].values.row(twins.word)).cwiseAbs());
    const QList<int> mostDifferent(order.begin(), order.end());
    const Table input = page.table(traces[0], {Kind::Encoder, Stage::Input});
    const QString word = inQuotes(input.rowLabels[twins.word]);
    Table compared{Matrix(2, shown), twins.sentences};
    for (const int i : {0, 1}) {
        outputs[i] = withColumns(outputs[i], mostDifferent);
        compared.values.row(i) = outputs[i].values.row(twins.word).head(shown);
    }
    const ColourScale scale = sharedScale({compared.values, input.values.block(twins.word, 0, 1, shown)});
    float strongest = 0;
    for (const TracePtr& trace : traces)
        strongest = std::max(
            strongest, trace->row({Kind::Encoder, Stage::Weights, 0, twins.head}, twins.word).maxCoeff());
    const bool wide = !page.isNarrow();

    const Node start = vectorOf(input, twins.word, {.scale = scale, .upright = wide, .most = shown});
    std::vector<Nodes> beside;
    Nodes below{titled(i18n("%1 goes in", word), start)};
    QStringList sources;
    for (const int i : {0, 1}) {
        const Table weights = page.table(traces[i], {Kind::Encoder, Stage::Weights, 0, twins.head});
        const int key = largestAt(weights.values.row(twins.word));
        const QColor colour = theme.weight;
        sources << inQuotes(weights.columnLabels[key]);
        Nodes words, columns;
        for (int j = 0; j < weights.columns(); ++j) {
            const Token& token = traces[i]->keys(Kind::Encoder)[j];
            const Node part = j == twins.word
                                  ? chipOf(token, {theme.muted, true})
                                  : wordOf(token, {wordSize::token, j == key ? colour : QColor(), j == key});
            words.push_back(explains(atLeast({0, 44}, part), pinOf(weights, twins.word, j)));
            columns.push_back(columnOf(
                {words.back(),
                 j == key ? numberOf(weights, twins.word, j, 2, {wordSize::label, colour, true}) : Node()},
                {.gap = 0, .centreOn = 0}));
        }
        for (int j = 0; j < weights.columns(); ++j)
            if (j != twins.word)
                page.add(arc(words[j], words[twins.word], weights.values(twins.word, j) / strongest,
                             j == key ? colour : theme.muted, 64));
        const Node sentence = panelOf(
            columnOf({space(58), rowOf(columns, {.gap = words.size() > 8 ? 14.0 : 30.0, .wraps = false})},
                     {.gap = 0}),
            {.padding = 8});
        const Node end = vectorOf(outputs[i], twins.word, {.scale = scale, .most = shown});
        const Node result = titled(i18n("what %1 gathers", word), end);
        const Node translation =
            translationWith(theme, *traces[i], twins.renderings[i], decoderColour(theme));
        const Node both = columnOf(
            {sentence, rowOf({translation, textOf(twins.reasons[i], {wordSize::label, decoderColour(theme)})},
                             {.gap = 14})},
            {.gap = 8, .centreOn = 0});
        beside.push_back({rowOf({both, space(4), result}).aligned(Qt::AlignRight)});
        below.insert(below.end(), {both, result});
        if (wide) {
            page.add(arrow(start, sentence, {.width = 2.5, .from = Side::Right, .to = Side::Left}));
            page.add(arrow(sentence, end, {.width = 2.5, .from = Side::Right, .to = Side::Left}));
        }
    }
    page.show(wide ? rowOf({below.front(), space(10, 40), gridOf(beside, {.rowGap = 24})}, {.gap = 10})
                   : columnOf(below));

    page.setNumbers(compared);
    page.addFootnote(
        i18n("a fixed example; layer 0, head %1; of its %3 output numbers, the %2 that differ most",
             twins.head, shown, order.size()));
    page.setLegend(scale);
    page.setCaption(i18n("%1 goes in as the same vector both times. It attends to %2 in one sentence and %3 "
                         "in the other, so it gathers different numbers: the model writes %4, then %5.",
                         word, sources[0], sources[1], inQuotes(twins.renderings[0]),
                         inQuotes(twins.renderings[1])));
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
