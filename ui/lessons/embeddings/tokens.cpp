// From a sentence to ids, and from ids to one-hot rows.

#include "core/math/embedding.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/embeddings/lesson.h"
#include "ui/lessons/embeddings/one_hot_matrix.h"
#include "ui/lessons/embeddings/parts.h"
#include "ui/lessons/embeddings/sentence.h"

namespace attnlab::lessons::embeddings {
namespace {

/// The sentence's entries of the vocabulary, in its order.
Node vocabularyList(Page& page, const Sentence& sentence) {
    constexpr int mostEntries = 8;
    const Theme& theme = page.theme();
    std::vector<Nodes> rows;
    int next = 0;
    for (const int id : sentence.idsAround(sentence.token().id, mostEntries)) {
        const bool lit = id == sentence.token().id;
        const TextStyle style{wordSize::number, lit ? theme.weight : theme.text, lit};
        if (id > next)
            rows.push_back({atLeast({14, 0}, dotsOf(Qt::Vertical).faded(0.5))});
        rows.push_back(
            {textOf(asText(id), style), wordOf(sentence.vocabulary.token(id), style).aligned(Qt::AlignLeft)});
        if (lit)
            page.add(shade(Anchor(rows.back()[0]) | rows.back()[1], theme.weight, 5));
        next = id + 1;
    }
    if (next < sentence.vocabulary.size())
        rows.push_back({atLeast({14, 0}, dotsOf(Qt::Vertical).faded(0.5))});
    return columnOf({textOf(i18n("vocabulary"), {wordSize::label, {}, true}),
                     noteOf(i18n("%1 tokens in all", sentence.vocabulary.size())),
                     gridOf(rows, {.columnGap = 18, .rowGap = 0, .firstColumn = Qt::AlignRight})},
                    {.gap = 0});
}

/// Text at the bottom, cut into tokens, with their ids on top. `chosen` is negative for a side example.
Node cutUp(Page& page, const QString& text, const std::vector<Token>& tokens, int chosen,
           const QString& how) {
    const Theme& theme = page.theme();
    const bool main = chosen >= 0;
    const auto count = static_cast<int>(tokens.size());
    const auto nameOf = [&](const QString& name) {
        return main ? textOf(name, {wordSize::label, theme.muted}) : Node();
    };
    TokenAxis axis(count, chosen, 4);
    const Nodes numbers = axis.addRow(nameOf(i18n("ids")), [&](int j) {
        return numberOf({Matrix::Constant(1, 1, static_cast<float>(tokens[j].id))}, 0, 0, 0,
                        {wordSize::token, j == chosen ? theme.weight : theme.text, true})
            .onClick(main ? showToken(j) : Edit(), i18n("Entry %1 of the vocabulary", tokens[j].id));
    });
    axis.addSpace(70, 120);
    const Nodes chips = axis.addRow(nameOf(i18n("tokens")), [&](int j) {
        const Node chip = chipOf(tokens[j], {j == chosen ? theme.weight : QColor(), j == chosen});
        return main ? chip.named("source" + asText(j)).onClick(showToken(j)) : chip;
    });
    axis.addSpace(40, 90);
    constexpr double twoLines = 1200;
    const Node whole = axis.addCentred(
        paragraphOf(elided(text, {wordSize::token}, twoLines), {wordSize::token}, 700), nameOf(i18n("text")));
    axis.addCentred(noteOf(how, 420));

    page.add(funnel(whole, Anchor(chips.front()) | chips[std::max(0, count - (main ? 2 : 1))], theme.muted));
    for (int j = 0; j < count; ++j)
        page.add(arrow(chips[j], numbers[j], j == chosen ? LinkStyle{theme.weight, 4} : LinkStyle{}));
    for (int first = 0, last = 0; main && first < count; first = ++last) {
        while (last + 1 < count && tokens[last + 1].continues)
            ++last;
        if (last > first)
            page.add(bracket(Anchor(chips[first]) | chips[last], Side::Bottom, theme.text));
    }
    return axis;
}

/// The pack's word of several tokens, where the sentence leaves room for it.
Node splitWord(Page& page, const Sentence& sentence) {
    constexpr int mostTokens = 8;
    constexpr int mostLetters = 24;
    const QStringList example = page.pack().lessonExamples.value("embeddings/tokens").value(0);
    if (example.size() < 3 || sentence.count > mostTokens || page.scene().text.size() > mostLetters ||
        page.frame.width() < slideSize.width())
        return {};
    const std::vector<Token> pieces = sentence.vocabulary.encode(example[0].toStdString());
    page.pack().requireOfExample("embeddings/tokens", pieces.size() > 1);
    return cutUp(page, example[0], pieces, -1, PackText{example[1], example[2]}.shown());
}

} // namespace

void tokens(Page& page) {
    const Sentence sentence(page);
    Table ids{Matrix(sentence.count, 1), labelsOf(sentence.tokens)};
    for (int j = 0; j < sentence.count; ++j)
        ids.values(j, 0) = static_cast<float>(sentence.tokens[j].id);
    const Node typed = cutUp(page, page.scene().text.simplified(), sentence.tokens, sentence.chosen,
                             i18n("⟨/s⟩ is added to mark the end"));
    const Node split = splitWord(page, sentence);
    const auto card = [](const Node& part) { return part ? panelOf(part, {.padding = 10}) : Node(); };
    page.show(rowOf({card(typed).grows(4), card(split), card(vocabularyList(page, sentence))}, {.gap = 14}));

    page.setNumbers(ids);
    if (std::ranges::any_of(sentence.tokens, &Token::continues))
        page.addFootnote(i18n("a piece that starts with ## continues its word"));
    page.setHint(i18n("Click a token"));
    page.setCaption(i18n("A token is a word, or a piece of one. Each is looked up in a fixed list, the "
                         "vocabulary: %1 has id %2. An id is only a name, not an amount.",
                         sentence.quoted(), sentence.token().id));
    page.setNotes(i18n("The vocabulary was drawn up from the training sentences, with common tokens mostly "
                       "near the start. A rare word is cut into pieces, and Chinese into characters. Only "
                       "this sentence’s entries are drawn. Ids can’t be fed to a "
                       "network as they are: it would take a large id for more of something, and neighbours "
                       "in the list for similar words. The next step removes that false order."));
}

void oneHotRows(Page& page) {
    const Theme& theme = page.theme();
    const Sentence sentence(page);
    const int size = sentence.vocabulary.size();
    std::vector<OneHotRow> rows;
    for (int j = 0; j < sentence.count; ++j)
        rows.push_back({labelOf(sentence.tokens[j]), sentence.tokens[j].id, theme.weight, showToken(j)});
    page.show(columnOf({paragraphOf(i18n("← %1 columns, one for each token of the vocabulary →", size),
                                    {wordSize::label, theme.muted}, 900),
                        oneHotMatrix(rows, size, {.focus = sentence.chosen, .largest = {150, 60}})},
                       {.gap = 8}));

    page.setNumbers({oneHot(idsOf(sentence.tokens), size), labelsOf(sentence.tokens)});
    page.addFootnote(i18n("dots stand for more zeros"));
    page.setHint(i18n("Click a token"));
    page.setCaption(i18n("%1 becomes a row with a 1 in column %2, and 0 everywhere else. Now no word is "
                         "larger than another. But the rows are very long, and hold no meaning.",
                         sentence.quoted(), sentence.token().id));
    page.setNotes(i18n("One-hot rows remove the false order of the ids: no word is larger than another, or "
                       "between two others. The price is twofold. The rows are as wide as the vocabulary, "
                       "and almost entirely zeros. And they hold no meaning: having seen “I feed the cat” a "
                       "thousand times is no help with “I feed the dog”."));
}

} // namespace attnlab::lessons::embeddings
