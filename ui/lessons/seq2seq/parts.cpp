#include "ui/lessons/seq2seq/parts.h"

#include "core/text/words.h"
#include "ui/figures/layout/container.h"
#include "ui/lessons/common/numbers.h"

#include <QTextBoundaryFinder>

namespace attnlab::lessons::seq2seq {
namespace {

/// The stretches between the places where a line may break, each with its space.
QStringList unbreakablesOf(const QString& text) {
    QStringList stretches;
    QTextBoundaryFinder breaks(QTextBoundaryFinder::Line, text);
    for (qsizetype from = 0; breaks.toNextBoundary() > 0; from = breaks.position())
        stretches << text.mid(from, breaks.position() - from);
    return stretches;
}

/// Those of `words` that `reference` doesn't have, or not so often, are in `colour`.
Node markedWords(const QStringList& words, const QString& reference, const std::string& language,
                 const QColor& colour, int size) {
    std::vector<std::string> unused = splitWords(reference.toStdString(), language);
    Nodes parts;
    for (const QString& stretch : words) {
        bool lacking = false;
        for (const std::string& word : splitWords(stretch.toStdString(), language)) {
            if (const auto found = std::ranges::find(unused, word); found != unused.end())
                unused.erase(found);
            else
                lacking = lacking || asText(word)[0].isLetterOrNumber();
        }
        parts.push_back(textOf(stretch, {size, lacking ? colour : QColor()}));
    }
    return flowOf(parts, 0);
}

QStringList excerptOf(const QStringList& words, qsizetype first, qsizetype count) {
    QStringList kept = words.mid(first, count);
    if (first > 0)
        kept.prepend("… ");
    if (first + count < words.size())
        kept << "…";
    return kept;
}

} // namespace

bool isWord(const Token& token) {
    return !token.special && !token.continues && asText(token.text)[0].isLetter();
}

int lastWordOf(const std::vector<Token>& tokens) {
    int last = static_cast<int>(tokens.size()) - 1;
    while (last > 0 && !isWord(tokens[last]))
        --last;
    return last;
}

QString writtenBefore(const Trace& trace, int word) {
    constexpr int mostLetters = 20;
    QStringList words =
        asText(trace.model()->targetTokenizer().decode(idsOf(trace.written(), word))).split(' ');
    const qsizetype all = words.size();
    while (words.size() > 1 && words.join(' ').size() > mostLetters)
        words.removeFirst();
    return (words.size() < all ? "… " : "") + words.join(' ').right(mostLetters);
}

Node glossOf(const Page& page, const QString& translation) {
    for (const QStringList& row : page.pack().lessonExamples.value("seq2seq/glosses"))
        if (row.size() > 1 && row[0] == translation)
            return noteOf(inQuotes(row[1]), 300);
    return {};
}

Node labelIn(const QColor& colour, const QString& text, bool bold) {
    return mathOf(text, {wordSize::label, colour, bold});
}

Node halfOfModel(const Theme& theme, bool reads, QSizeF size) {
    const QString name = reads ? i18n("encoder") : i18n("decoder");
    const QColor colour = reads ? encoderColour(theme) : decoderColour(theme);
    return leafOf([=](const Metrics& metrics, QSizeF) { return Extent(size * metrics.zoom); },
                  [=](const Part& part, const QRectF& box, const Metrics& metrics) {
                      const QPointF left(0, reads ? 0 : box.height() / 4);
                      const QPointF right(0, reads ? box.height() / 4 : 0);
                      QPainterPath shape;
                      shape.addPolygon(QPolygonF({box.topLeft() + left, box.topRight() + right,
                                                  box.bottomRight() - right, box.bottomLeft() - left}));
                      shape.closeSubpath();
                      part.add(PathMark{shape, {part.theme().tint(colour, 0.16), colour, 2}});
                      drawLabel(part, name, box.center(), {metrics.text(wordSize::label), colour, true});
                  });
}

void noteNumbersShown(Page& page, const Table& states) {
    page.addFootnote(i18n("the first %1 of %2 numbers are shown", numbersShown, states.columns()));
}

void addChain(Page& page, const Nodes& parts, const QColor& colour) {
    for (std::size_t i = 1; i < parts.size(); ++i)
        page.add({[link = arrow(parts[i - 1], parts[i],
                                {.colour = colour, .from = Side::Right, .to = Side::Left}),
                   colour, from = Anchor(parts[i - 1]),
                   to = Anchor(parts[i])](const Part& part, const Metrics& metrics) {
            constexpr double roomForShaft = 14;
            const QRectF a = from.box();
            const QRectF b = to.box();
            if (a.isNull() || b.isNull() || b.left() - a.right() >= roomForShaft)
                return link.draw(part, metrics);
            // Close neighbours get the head alone: with nothing between them, the chain looks broken.
            const double level = a.center().y();
            QPainterPath head;
            head.addPolygon(QPolygonF({{a.right(), level - 5}, {b.left(), level}, {a.right(), level + 5}}));
            head.closeSubpath();
            part.add(PathMark{head, {.fill = colour.isValid() ? colour : part.theme().muted}});
        }});
}

void addFlow(Page& page, const Nodes& parts) {
    for (std::size_t i = 1; i < parts.size(); ++i)
        page.add(
            {[from = Anchor(parts[i - 1]), to = Anchor(parts[i])](const Part& part, const Metrics& metrics) {
                const QRectF a = from.box();
                const QRectF b = to.box();
                if (metrics.narrow || a.isNull() || b.isNull())
                    return arrow(from, to, {.width = 3}).draw(part, metrics);
                const double level = (a.height() < b.height() ? a : b).center().y();
                drawArrow(part, {{a.right() + 4, level}, {b.left() - 4, level}},
                          {.stroke = part.theme().muted, .width = 3});
            }});
}

Link handover(const Anchor& state, const Anchor& context, const QColor& colour) {
    return {[=](const Part& part, const Metrics& metrics) {
        const double x = state.box().center().x();
        if (x > context.box().right() + metrics(20))
            return arrow(state, context, {.colour = colour, .width = 4, .from = Side::Top, .to = Side::Right})
                .draw(part, metrics);
        const QPointF end(std::min(x, context.box().right() - 12), context.box().bottom() + 2);
        drawCurvedArrow(part, topOf(state.box(), 2), end, {.stroke = colour, .width = 4});
    }};
}

std::vector<RankedBar> candidateBars(Page& page, const TracePtr& trace, int row, int count) {
    std::vector<RankedBar> bars;
    for (const Candidate& candidate : trace->candidates(row, count))
        bars.push_back({.name = shortLabel(labelOf(candidate.token)),
                        .value = candidate.probability,
                        .text = formatPercent(candidate.probability),
                        .colour = decoderColour(page.theme()),
                        .strong = candidate.token.id == trace->written()[row].id,
                        .pin = Pin{page.sourceOf(trace),
                                   {{Kind::Decoder, Stage::Probabilities}, row, candidate.token.id}}});
    return bars;
}

Node markedAgainst(const Theme& theme, const Trace& trace, const QString& reference, int size) {
    return markedAgainst(theme, asText(trace.output()), trace.model()->info().targetLanguage, reference,
                         size);
}

Node markedAgainst(const Theme& theme, const QString& text, const std::string& language,
                   const QString& reference, int size) {
    constexpr int mostWords = 36;
    return markedWords(excerptOf(unbreakablesOf(text), 0, mostWords), reference, language, theme.positive,
                       size);
}

Node starredText(const Theme& theme, const QString& text, int size) {
    Nodes parts;
    bool starred = false;
    for (const QString& run : text.split('*')) {
        for (const QString& stretch : unbreakablesOf(run))
            parts.push_back(textOf(stretch, {size, starred ? theme.positive : QColor()}));
        starred = !starred;
    }
    return flowOf(parts, 0);
}

Node beforeAndAfter(const Theme& theme, const Trace& original, const Trace& changed) {
    constexpr int wordsShown = 7;
    const QStringList before = unbreakablesOf(asText(original.output()));
    const QStringList after = unbreakablesOf(asText(changed.output()));
    const qsizetype differs = std::ranges::mismatch(before, after).in1 - before.begin();
    const qsizetype first = before == after || differs < wordsShown - 1 ? 0 : differs - 2;
    return gridOf(
        {{textOf(i18n("original"), {wordSize::note, theme.muted}),
          paragraphOf(excerptOf(before, first, wordsShown).join(""), {wordSize::number})},
         {textOf(before == after ? i18n("unchanged") : i18n("now"), {wordSize::note, theme.changed}),
          markedWords(excerptOf(after, first, wordsShown), asText(original.output()),
                      original.model()->info().targetLanguage, theme.changed, wordSize::number)}},
        {.columnGap = 10, .rowGap = 4, .firstColumn = Qt::AlignRight});
}

} // namespace attnlab::lessons::seq2seq
