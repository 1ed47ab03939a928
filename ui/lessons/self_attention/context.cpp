// One word in two sentences: the same vector goes in, and two come out.

#include "ui/lessons/common/choices.h"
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

/// Where a checkpoint has that word as one token at one place in both sentences; −1 if it doesn't.
int placeOfTwin(const Model& checkpoint, const Twins& twins, const QString& word) {
    const auto read = [&](int i) {
        return checkpoint.sourceTokenizer().encodeInput(twins.sentences[i].toStdString(), std::nullopt);
    };
    const std::vector<Token> first = read(0), second = read(1);
    const auto place =
        labelsOf(first).indexOf(QRegularExpression(R"(\W?)" + QRegularExpression::escape(word)));
    return place >= 0 && place < std::ssize(second) && first[place].id == second[place].id
               ? static_cast<int>(place)
               : -1;
}

/// The first layer's head in which the word reads another word most in both sentences.
int mostReadingHead(const std::array<SelfAttentionRun, 2>& runs, int word) {
    Vector reading = Vector::Ones(runs[0].heads());
    for (int head = 0; head < reading.size(); ++head) {
        for (const SelfAttentionRun& run : runs) {
            const Vector weights = run.trace->row({run.kind, Stage::Weights, 0, head}, word);
            const int key = largestAt(weights);
            const bool shared = key < std::min(runs[0].length(), runs[1].length()) &&
                                runs[0].tokens()[key].id == runs[1].tokens()[key].id;
            reading[head] *= weights[key] * (shared ? 0.01F : 1);
        }
    }
    return largestAt(reading);
}

/// A sentence, with the shared word's weights as arcs.
Node attendingOf(Page& page, const SelfAttentionRun& run, const Table& weights, int word, float strongest,
                 const QColor& colour) {
    const Theme& theme = page.theme();
    const int key = largestAt(weights.values.row(word));
    Nodes words, columns;
    for (int j = 0; j < weights.columns(); ++j) {
        const Token& token = run.tokens()[j];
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
                            : words.size() > 8 ? 520
                                               : 460,
                            0},
                           columnOf({space(94), line}, {.gap = 0})),
                   {.padding = 10});
}

/// A word's numbers at some places, coloured by sign.
Node cellsAt(const Table& table, int word, const QList<int>& places) {
    Table kept{.values = Matrix(table.rows(), places.size()), .origin = table.origin};
    for (int i = 0; i < places.size(); ++i)
        kept.values.col(i) = table.values.col(places[i]);
    if (kept.origin)
        kept.origin->columns = places;
    return vectorOf(kept, word, {.scale = ColourScale::signedUpTo(2)});
}

} // namespace

void context(Page& page) {
    const Theme& theme = page.theme();
    const ModelPtr bundled = page.model(Architecture::Transformer);
    Twins twins = twinsOf(page.pack(), *bundled);
    const QString spelling =
        asText(bundled->sourceTokenizer().encode(twins.sentences[0].toStdString())[twins.word].text);
    const ModelPtr model = anyTransformer(page, [&](const Model& checkpoint) {
        return placeOfTwin(checkpoint, twins, spelling) >= 0
                   ? QString()
                   : i18n("doesn’t read %1 as one token at one place in both sentences", inQuotes(spelling));
    });
    const std::array runs{firstStackOf(page, model, {.text = twins.sentences[0].toStdString()}),
                          firstStackOf(page, model, {.text = twins.sentences[1].toStdString()})};
    const Kind kind = runs[0].kind;
    const bool translates = model == bundled;
    if (!translates) {
        twins.word = placeOfTwin(*model, twins, spelling);
        twins.head = mostReadingHead(runs, twins.word);
    }
    const std::array traces{runs[0].trace, runs[1].trace};
    std::array<Table, 2> weights;
    Table compared{{}, twins.sentences};
    float strongest = 0;
    for (const int i : {0, 1}) {
        weights[i] = page.table(traces[i], {kind, Stage::Weights, 0, twins.head});
        strongest = std::max(strongest, weights[i].values.row(twins.word).maxCoeff());
        const Vector move = traces[i]->row({kind, Stage::AttentionOutput}, twins.word);
        compared.values.conservativeResize(2, move.size());
        compared.values.row(i) = move;
    }
    const QString word = inQuotes(weights[0].rowLabels[twins.word]);

    const std::array colours{accent(theme, 0), accent(theme, 3)};
    const Table entering = page.table(traces[0], {kind, Stage::Input});
    const Site leaving =
        model->info().preNorm ? Site{kind, Stage::Final} : runs[0].streamAfter(traces[0]->layers(kind));
    const std::vector<int> order =
        ranked((traces[0]->row(leaving, twins.word) - traces[1]->row(leaving, twins.word)).cwiseAbs());
    const QList<int> places(order.begin(), order.begin() + std::min(4, entering.columns()));
    const Node before = cellsAt(entering, twins.word, places);
    std::vector<Nodes> rows;
    QStringList sources;
    for (const int i : {0, 1}) {
        sources << inQuotes(weights[i].columnLabels[largestAt(weights[i].values.row(twins.word))]);
        const Node sentence = attendingOf(page, runs[i], weights[i], twins.word, strongest, colours[i]);
        const Node after = cellsAt(page.table(traces[i], leaving), twins.word, places);
        rows.push_back(
            {sentence,
             columnOf({textOf(i18n("%1 comes out", word), {wordSize::label, colours[i], true}), after,
                       translates ? textOf(i18n("translated %1", inQuotes(twins.renderings[i])),
                                           {wordSize::label, colours[i]})
                                  : Node(),
                       textOf(twins.reasons[i], {wordSize::number, theme.muted})},
                      {.gap = 4, .centreOn = 1})});
        if (page.isNarrow())
            continue;
        const LinkStyle onwards{.colour = colours[i], .width = 3, .from = Side::Right, .to = Side::Left};
        page.add(arrow(before, sentence, onwards));
        page.add(arrow(Anchor([sentence, after] {
                           return QRectF(sentence->box().right(), after->box().center().y(), 0.1, 0.1);
                       }),
                       after, onwards));
    }
    const Node input = columnOf({textOf(i18n("%1 goes in", word), {wordSize::label, {}, true}), before},
                                {.gap = 4, .centreOn = 1});
    page.show(page.isNarrow() ? columnOf({input, rows[0][0], rows[0][1], rows[1][0], rows[1][1]})
                              : rowOf({input, gridOf(rows, {.columnGap = 36, .rowGap = 24})}, {.gap = 44}));

    page.setNumbers(compared);
    page.addFootnote(i18n("a fixed example"));
    page.addFootnote(i18n("layer %1, head %2", 0, twins.head));
    page.addFootnote(i18n("the %1 of %2 numbers that differ most", places.size(), entering.columns()));
    page.setCaption(!translates ? i18n("%1 goes in as the same vector both times. Attention lets it read the "
                                       "other words, so it comes out as two different vectors.",
                                       word)
                                : i18n("%1 goes in as the same vector both times. Its largest weight goes to "
                                       "%2 in one sentence and to %3 "
                                       "in the other, so it comes out as two vectors, translated %4 and %5.",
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
                       "so the arcs alone don’t prove why it chose its word.") +
                  ' ' + i18n("The vectors are those that enter and leave the whole encoder."));
}

} // namespace attnlab::lessons::self_attention
