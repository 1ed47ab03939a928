// From a sentence to ids, and from ids to one-hot rows.

#include "core/math/embedding.h"
#include "ui/figures/layout/container.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/embeddings/lesson.h"
#include "ui/lessons/embeddings/one_hot_matrix.h"
#include "ui/lessons/embeddings/sentence.h"

#include <array>

namespace attnlab::lessons::embeddings {
namespace {

/// These steps show only tokens, so nothing else would tell the window that a checkpoint made them.
SelfAttentionRun readSentence(Page& page) {
    SelfAttentionRun read = anySelfAttention(page);
    if (read.isCheckpoint())
        page.sourceOf(read.trace);
    return read;
}

/// The chosen token's entry of the vocabulary, between its neighbours.
Node vocabularyWindow(const Sentence& sentence) {
    constexpr int entries = 3;
    const int id = sentence.token().id;
    const auto from = [&](int above) {
        return std::clamp(id - above, 0, sentence.vocabulary.size() - entries);
    };
    // Whole words make the plainer neighbours.
    const int first = std::ranges::min(std::array{from(1), from(2), from(0)}, {}, [&](int start) {
        int pieces = 0;
        for (int row = 0; row < entries; ++row)
            pieces += sentence.vocabulary.token(start + row).continues ? 1 : 0;
        return pieces;
    });
    QStringList words;
    double ems = 0;
    for (int row = 0; row < entries; ++row) {
        words << shortLabel(labelOf(sentence.vocabulary.token(first + row)));
        ems = std::max(ems, LineWidth(words.last(), true).at(1));
    }
    constexpr double idEms = 3.6;
    const auto measure = [=](const Metrics& metrics, QSizeF) {
        return Extent(QSizeF(idEms + ems + 1, entries * 1.6) * metrics.text(wordSize::label));
    };
    return leafOf(measure, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        const Theme& theme = part.theme();
        const int size = metrics.text(wordSize::label);
        const double pitch = box.height() / entries;
        drawBox(part, box, {theme.background, theme.rule}, 6);
        for (int row = 0; row < entries; ++row) {
            const bool lit = first + row == id;
            const QRectF line(box.left(), box.top() + row * pitch, box.width(), pitch);
            const TextStyle style{size, lit ? inkOn(theme.weight) : theme.muted, lit};
            if (lit)
                drawBox(part.sub("lit"), line, {.fill = theme.weight}, 6);
            drawLabel(part.sub("id", row), asText(first + row), leftOf(line) + QPointF(idEms / 2 * size, 0),
                      style);
            drawLabel(part.sub("word", row), words[row], leftOf(line) + QPointF((idEms + ems / 2) * size, 0),
                      style);
        }
    });
}

/// One band across all the columns, which each token enters and each id leaves.
Link throughVocabulary(const Nodes& chips, const Node& window, const Nodes& ids, int chosen) {
    return {[=](const Part& part, const Metrics& metrics) {
        const Theme& theme = part.theme();
        const QRectF entries = window->box();
        const QRectF all = (Anchor(chips.front()) | chips.back() | window).box();
        const QRectF band =
            grown(QRectF(all.left(), entries.top(), all.width(), entries.height()), metrics(8));
        drawBox(part.sub("band"), band, {.fill = theme.tint(theme.weight, 0.12)}, 10);
        for (int j = 0; j < std::ssize(chips); ++j) {
            if (!chips[j]->isShown())
                continue;
            const Ink ink{.stroke = j == chosen ? theme.weight : theme.muted,
                          .width = j == chosen ? 4.0 : 2.0};
            const QPointF from = topOf(chips[j]->box(), 2);
            drawArrow(part.sub("in", j), {from, {from.x(), band.bottom()}}, ink);
            drawArrow(part.sub("out", j), {{from.x(), band.top()}, {from.x(), ids[j]->box().bottom() + 2}},
                      ink);
        }
    }};
}

/// From the bottom: the text, its tokens, the vocabulary and the ids.
Node cutUp(Page& page, const Sentence& sentence) {
    const Theme& theme = page.theme();
    const std::vector<Token>& tokens = sentence.tokens;
    const int chosen = sentence.chosen;
    const auto nameOf = [&](const QString& name) {
        return byWidth(textOf(name, {wordSize::label, theme.muted}), {});
    };
    TokenAxis axis(sentence.count, chosen, 4);
    const Nodes numbers = axis.addRow(nameOf(i18n("ids")), [&](int j) {
        return numberOf({Matrix::Constant(1, 1, static_cast<float>(tokens[j].id))}, 0, 0, 0,
                        {wordSize::token, j == chosen ? theme.weight : theme.text, true})
            .onClick(showToken(j), i18n("Entry %1 of the vocabulary", tokens[j].id));
    });
    axis.addSpace(32, 44);
    const Node window =
        axis.addOver(chosen, chosen, vocabularyWindow(sentence),
                     byWidth(columnOf({textOf(i18n("vocabulary"), {wordSize::label, theme.weight, true}),
                                       noteOf(i18n("%1 tokens", sentence.vocabulary.size()))},
                                      {.gap = 0, .align = Qt::AlignRight}),
                             {}));
    axis.addSpace(32, 44);
    const Nodes chips = axis.addRow(nameOf(i18n("tokens")), [&](int j) {
        return chipOf(tokens[j], {j == chosen ? theme.weight : QColor(), j == chosen})
            .named("source" + asText(j))
            .onClick(showToken(j));
    });
    axis.addSpace(30, 50);
    constexpr double twoLines = 1200;
    const Node whole =
        axis.addCentred(paragraphOf(elided(page.scene().text.simplified(), {wordSize::token}, twoLines),
                                    {wordSize::token}, 700),
                        nameOf(i18n("text")));

    const int lastTyped = std::max(0, sentence.count - (tokens.back().special ? 2 : 1));
    page.add(funnel(whole,
                    Anchor(chips[tokens.front().special ? std::min(1, lastTyped) : 0]) | chips[lastTyped],
                    theme.muted));
    page.add(throughVocabulary(chips, window, numbers, chosen));
    for (int first = 0, last = 0; first < sentence.count; first = ++last) {
        while (last + 1 < sentence.count && tokens[last + 1].continues)
            ++last;
        if (last > first)
            page.add(bracket(Anchor(chips[first]) | chips[last], Side::Bottom, theme.text));
    }
    return axis;
}

/// The pack's word of several tokens, as "sleep + less"; empty if it has none.
QString splitWord(const Page& page, const Sentence& sentence) {
    const QString word = page.pack().lessonExamples.value("embeddings/tokens").value(0).value(0);
    QStringList pieces;
    for (const Token& piece : sentence.vocabulary.encode(word.toStdString()))
        pieces << asText(sentence.vocabulary.decode(std::vector{piece.id}));
    return pieces.size() > 1 ? pieces.join(" + ") : QString();
}

} // namespace

void tokens(Page& page) {
    const SelfAttentionRun read = readSentence(page);
    const Sentence sentence(page, read);
    Table ids{Matrix(sentence.count, 1), labelsOf(sentence.tokens)};
    for (int j = 0; j < sentence.count; ++j)
        ids.values(j, 0) = static_cast<float>(sentence.tokens[j].id);
    page.show(cutUp(page, sentence));

    page.setNumbers(ids);
    if (!read.isCheckpoint() && std::ranges::any_of(sentence.tokens, &Token::continues))
        page.addFootnote(i18n("a piece that starts with ## continues its word"));
    page.setHint(i18n("Click a token"));
    if (read.isCheckpoint()) {
        page.setCaption(i18n("Each token is looked up in a fixed list, the vocabulary: %1 has id %2. Every "
                             "model has a vocabulary of its own, and cuts up text in its own way.",
                             sentence.quoted(), sentence.token().id));
        return;
    }
    const QString split = splitWord(page, sentence);
    page.setCaption(split.isEmpty()
                        ? i18n("Each token is looked up in a fixed list, the vocabulary: %1 has id %2. The "
                               "token ⟨/s⟩ marks the end.",
                               sentence.quoted(), sentence.token().id)
                        : i18n("Each token is looked up in a fixed list, the vocabulary: %1 has id %2. A "
                               "word may be cut into several tokens (%3), and ⟨/s⟩ marks the end.",
                               sentence.quoted(), sentence.token().id, split));
    page.setNotes(i18n("The vocabulary was drawn up from the training sentences, with common tokens mostly "
                       "near the start. A rare word is cut into pieces, and Chinese into characters. An id "
                       "is only a name. Ids can’t be fed to a "
                       "network as they are: it would take a large id for more of something, and neighbours "
                       "in the list for similar words. The next step removes that false order."));
}

void oneHotRows(Page& page) {
    const Theme& theme = page.theme();
    const Sentence sentence(page, readSentence(page));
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
