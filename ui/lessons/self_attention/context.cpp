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

/// A sentence, with the shared word's weights as arcs.
Node attendingOf(Page& page, const Trace& trace, const Table& weights, int word, float strongest,
                 const QColor& colour) {
    const Theme& theme = page.theme();
    const int key = largestAt(weights.values.row(word));
    Nodes words, columns;
    for (int j = 0; j < weights.columns(); ++j) {
        const Token& token = trace.keys(Kind::Encoder)[j];
        const Node part =
            j == word ? chipOf(token, {colour, true})
                      : wordOf(token, {wordSize::token, j == key ? theme.weight : QColor(), j == key});
        words.push_back(explains(atLeast({0, 44}, part), pinOf(weights, word, j)));
        columns.push_back(columnOf(
            {words.back(),
             j == key ? numberOf(weights, word, j, 2, {wordSize::label, theme.weight, true}) : Node()},
            {.gap = 0, .centreOn = 0}));
    }
    for (int j = 0; j < weights.columns(); ++j)
        if (j != word)
            page.add(arc(words[j], words[word], weights.values(word, j) / strongest,
                         j == key ? theme.weight : theme.muted, 90));
    const Node line = rowOf(columns, {.gap = words.size() > 8 ? 12.0 : 34.0, .wraps = false});
    return panelOf(atLeast({page.isNarrow()    ? 0.0
                            : words.size() > 8 ? 575
                                               : 460,
                            0},
                           columnOf({space(94), line}, {.gap = 0})),
                   {.padding = 10});
}

/// One vector and the two that it becomes. Three points lie in a plane, so lengths and angle are true.
Node movesOf(const std::array<Vector, 2>& moves, const Node& before, const Nodes& after,
             const std::array<QColor, 2>& colours) {
    const double longest = std::max(moves[0].norm(), moves[1].norm());
    const double half =
        std::acos(std::clamp(moves[0].normalized().dot(moves[1].normalized()), -1.0F, 1.0F)) / 2;
    const std::array<QPointF, 2> ends{moves[0].norm() / longest * QPointF(std::cos(half), std::sin(half)),
                                      moves[1].norm() / longest * QPointF(std::cos(half), -std::sin(half))};
    const double top = std::sin(half) + 0.34;
    return planeOf({QPointF(-0.5, -top), QPointF(std::cos(half) + 0.2, top)}, {{480, 350}, {560, 350}},
                   [=](Plane& plane) {
                       for (const int i : {0, 1}) {
                           plane.arrow({0, 0}, 0.96 * ends[i], {.stroke = colours[i], .width = 4});
                           plane.dot(ends[i], colours[i], 10);
                           plane.label(after[i], ends[i], {0, i == 0 ? 1.0 : -1.0});
                       }
                       plane.dot({0, 0}, plane.theme().text, 10);
                       plane.label(before, {0, 0}, {-1, 0});
                   });
}

} // namespace

void context(Page& page) {
    const Theme& theme = page.theme();
    const ModelPtr model = page.model(Architecture::Transformer);
    const Twins twins = twinsOf(page.pack(), *model);
    std::array<TracePtr, 2> traces;
    std::array<Table, 2> weights;
    std::array<Vector, 2> moves;
    Table compared{{}, twins.sentences};
    float strongest = 0;
    for (const int i : {0, 1}) {
        traces[i] = page.run(model, {.text = twins.sentences[i].toStdString()});
        weights[i] = page.table(traces[i], {Kind::Encoder, Stage::Weights, 0, twins.head});
        strongest = std::max(strongest, weights[i].values.row(twins.word).maxCoeff());
        moves[i] = traces[i]->row({Kind::Encoder, Stage::AttentionOutput}, twins.word);
        compared.values.conservativeResize(2, moves[i].size());
        compared.values.row(i) = moves[i];
    }
    const QString word = inQuotes(weights[0].rowLabels[twins.word]);

    const std::array colours{accent(theme, 0), accent(theme, 3)};
    Nodes sentences, after;
    QStringList sources;
    for (const int i : {0, 1}) {
        sources << inQuotes(weights[i].columnLabels[largestAt(weights[i].values.row(twins.word))]);
        sentences.push_back(attendingOf(page, *traces[i], weights[i], twins.word, strongest, colours[i]));
        after.push_back(columnOf(
            {textOf(i18n("%1 after reading %2", word, sources[i]), {wordSize::label, colours[i], true}),
             textOf(i18n("translated %1: %2", inQuotes(twins.renderings[i]), twins.reasons[i]),
                    {wordSize::note, colours[i]})},
            {.gap = 0}));
    }
    const Node before = columnOf({textOf(word, {wordSize::token, {}, true}),
                                  paragraphOf(i18n("as it goes in, both times"), {wordSize::note}, 120)},
                                 {.gap = 0});
    const auto headed = [](const QString& heading, const Node& part) {
        return columnOf({textOf(heading, {wordSize::label, {}, true}), part},
                        {.gap = 10, .align = Qt::AlignHCenter});
    };
    page.show(
        rowOf({headed(i18n("The attention weights of %1", word), columnOf(sentences, {.gap = 14})),
               headed(i18n("How its vector moves, to scale"),
                      panelOf(atLeast({0, 366}, movesOf(moves, before, after, colours)), {.padding = 10}))},
              {.gap = 18, .align = Qt::AlignTop}));

    page.setNumbers(compared);
    page.addFootnote(i18n("a fixed example"));
    page.addFootnote(i18n("layer %1, head %2", 0, twins.head));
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
                       "so the arcs alone don’t prove why it chose its word.") +
                  ' ' +
                  i18n("The arrows are what the first layer’s self-attention, with all its heads, adds to "
                       "the vector. Their lengths and the angle between them are measured."));
}

} // namespace attnlab::lessons::self_attention
