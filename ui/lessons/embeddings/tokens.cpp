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

/// Some entries of the vocabulary, in its order.
struct VocabularyStrip {
    VocabularyStrip(const Theme& theme, const Sentence& sentence, int most) {
        Nodes entries;
        int next = 0;
        for (const int id : sentence.idsAround(sentence.token().id, most)) {
            const bool lit = id == sentence.token().id;
            const QColor colour = lit ? theme.weight : theme.muted;
            if (id > next)
                entries.push_back(dotsOf(Qt::Horizontal));
            entries.push_back(
                atLeast({66, 0}, columnOf({textOf(asText(id), {wordSize::label, colour, lit}),
                                           wordOf(sentence.vocabulary.token(id),
                                                  {wordSize::label, lit ? colour : QColor(), lit})},
                                          {.gap = 2})));
            if (lit)
                chosen = entries.back();
            next = id + 1;
        }
        if (next < sentence.vocabulary.size())
            entries.push_back(dotsOf(Qt::Horizontal));
        whole = rowOf(entries, {.gap = 10, .wraps = false});
    }

    Node whole;
    Node chosen;
};

/// For a sentence in which no word is cut.
Node cutWordExample(const Page& page, const Tokenizer& vocabulary) {
    const bool chinese = page.scene().pair == "zh-en";
    const QString word = chinese ? "洋葱" : "sleepless";
    Nodes pieces{textOf(word), stepArrow()};
    for (const Token& piece : vocabulary.encode(word.toStdString()))
        pieces.push_back(chipOf(piece, {.size = wordSize::label}));
    return panelOf(rowOf({noteOf(chinese ? i18n("Chinese is cut into characters, for example:")
                                         : i18n("a rare word is cut into pieces, for example:")),
                          rowOf(pieces, {.gap = 8, .wraps = false})},
                         {.gap = 16}),
                   {.padding = 8});
}

} // namespace

void tokens(Page& page) {
    const Theme& theme = page.theme();
    const Sentence sentence(page);
    const auto nameOf = [&](const QString& name) { return textOf(name, {wordSize::label, theme.muted}); };
    Table ids{Matrix(sentence.count, 1), labelsOf(sentence.tokens)};
    for (int j = 0; j < sentence.count; ++j)
        ids.values(j, 0) = static_cast<float>(sentence.tokens[j].id);

    TokenAxis axis(sentence.count, sentence.chosen, 4);
    const Nodes numbers = axis.addRow(nameOf(i18n("ids")), [&](int j) {
        return numberOf(ids, j, 0, 0,
                        {wordSize::token, j == sentence.chosen ? theme.weight : theme.text, true})
            .onClick(showToken(j), i18n("Entry %1 of the vocabulary", sentence.tokens[j].id));
    });
    axis.addSpace(34, 60);
    const VocabularyStrip wide(theme, sentence, 7);
    const VocabularyStrip narrow(theme, sentence, 3);
    const Node strip = axis.addCentred(byWidth(wide.whole, narrow.whole),
                                       paragraphOf(i18n("vocabulary\nof %1", sentence.vocabulary.size()),
                                                   {wordSize::label, theme.muted}, 300, Qt::AlignRight));
    axis.addSpace(34, 60);
    const Nodes chips = axis.addRow(nameOf(i18n("tokens")), [&](int j) {
        const bool lit = j == sentence.chosen;
        return chipOf(sentence.tokens[j], {lit ? theme.weight : QColor(), lit})
            .named("source" + asText(j))
            .onClick(showToken(j));
    });
    axis.addOver(sentence.count - 1, sentence.count - 1, noteOf(i18n("end mark")));
    axis.addCentred(stepArrow(i18n("cut into tokens"), true));
    constexpr double twoLines = 1800;
    axis.addCentred(paragraphOf(elided(page.scene().text.simplified(), {30}, twoLines), {30}, 1000),
                    nameOf(i18n("text")));
    const bool anyCut = std::ranges::any_of(sentence.tokens, &Token::continues);
    page.show(columnOf({axis, anyCut ? Node() : cutWordExample(page, sentence.vocabulary)}));

    const Anchor entry = Anchor(wide.chosen) | narrow.chosen;
    page.add(shade(strip, theme.muted, 8));
    page.add(outline(entry, theme.weight));
    page.add(arrow(chips[sentence.chosen], entry, {theme.weight, 3}));
    page.add(arrow(entry, numbers[sentence.chosen], {theme.weight, 3}));
    for (int first = 0, last = 0; first < sentence.count; first = ++last) {
        while (last + 1 < sentence.count && sentence.tokens[last + 1].continues)
            ++last;
        if (last > first)
            page.add(bracket(Anchor(chips[first]) | chips[last], Side::Bottom, theme.text));
    }

    page.setNumbers(ids);
    if (page.scene().pair != "zh-en")
        page.addFootnote(i18n("a piece that starts with a dot continues its word"));
    page.setHint(i18n("Click a token"));
    page.setCaption(i18n("Each token is looked up in a fixed list, the vocabulary: %1 is number %2. But an "
                         "id is only a name. Twice the id is not twice the word.",
                         sentence.quoted(), sentence.token().id));
    page.setNotes(i18n("The vocabulary was drawn up from the training sentences, with common tokens mostly "
                       "near the start. Only this sentence’s entries are drawn. Ids can’t be fed to a "
                       "network as they are: it would take a large id for more of something, and neighbours "
                       "in the list for similar words. The next step removes that false order."));
}

void oneHotRows(Page& page) {
    const Theme& theme = page.theme();
    const Sentence sentence(page);
    const int size = sentence.vocabulary.size();
    std::vector<OneHotRow> rows;
    for (int j = 0; j < sentence.count; ++j)
        rows.push_back({labelOf(sentence.tokens[j]), sentence.tokens[j].id,
                        j == sentence.chosen ? theme.weight : theme.tint(theme.weight, 0.4), showToken(j)});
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
