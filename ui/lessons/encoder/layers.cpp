// One token's way through the stack, in two sentences.

#include "core/math/embedding.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/encoder/controls.h"
#include "ui/lessons/encoder/lesson.h"
#include "ui/lessons/encoder/parts.h"

#include <QtMath>

namespace attnlab::lessons::encoder {
namespace {

/// Another sentence, with this token put in at the same position. Of the `others`, the short one suits the
/// running example's middle token.
std::vector<int> amongOtherWords(const Stack& stack, const QStringList& others, int token) {
    const std::vector<int> own = idsOf(stack.tokens());
    const auto into = [&](const QString& text) {
        const std::vector<int> words = idsOf(stack.model->sourceTokenizer().encode(text.toStdString()));
        std::vector<int> ids = words;
        while (std::ssize(ids) <= token)
            ids.push_back(words[ids.size() % words.size()]);
        ids[token] = own[token];
        if (token == stack.length() - 1)
            ids.resize(token);
        ids.push_back(own.back());
        return ids;
    };
    const std::vector<int> first = into(others[0]);
    constexpr int wordsInFirst = 5;
    return token < wordsInFirst && first != own ? first : into(others[1]);
}

/// The token and the words that follow it, which tell its two sentences apart.
QString phraseAt(const Stack& stack, const std::vector<Token>& tokens, int token) {
    QStringList words{labelOf(tokens[token])};
    for (int i = token + 1; i < std::ssize(tokens) && words.size() < 3 && !tokens[i].special &&
                            asText(tokens[i].text)[0].isLetter();
         ++i)
        words << labelOf(tokens[i]);
    return elided(words.join(stack.model->info().sourceLanguage == "zh" ? "" : " "), {wordSize::number}, 125);
}

QColor sentenceColour(const Theme& theme, int sentence) {
    return accent(theme, sentence == 0 ? 0 : 7);
}

/// Two arrows with this angle between them, in a plane that has room for `widest`.
Node pairOfArrows(double angle, double widest, const QStringList& phrases) {
    const double reach = std::max(0.55, std::sin(widest / 2) + 0.06);
    return planeOf({-reach, -0.04, 2 * reach, 1.18}, {{250, 260}, {310, 330}}, [=](Plane& plane) {
        const Theme& theme = plane.theme();
        plane.wedge({}, 0.86, M_PI_2 - angle / 2, M_PI_2 + angle / 2, {.fill = theme.tint(theme.muted, 0.2)});
        for (const int sentence : {1, 0}) {
            const double side = sentence == 0 ? -1 : 1;
            const QPointF tip(side * std::sin(angle / 2), std::cos(angle / 2));
            const QColor colour = sentenceColour(theme, sentence);
            plane.arrow({}, tip, {.stroke = colour, .width = 5, .dashed = sentence == 0 && angle < 0.01});
            plane.label(phrases[sentence], tip, {wordSize::number, colour, true}, {side, 1});
        }
        plane.dot({}, theme.text, 5);
    });
}

} // namespace

void layers(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledEncoder(page);
    const int token = chooseWord(page, stack);
    const int count = stack.trace->layers(Kind::Encoder);
    const int reached = page.control(controls::layersReached,
                                     {.high = count, .initial = count, .walked = true, .resettable = false});
    const TracePtr other = page.run(
        stack.model, {.sourceIds = amongOtherWords(stack, page.pack().exampleRow("encoder/layers", 2), token),
                      .generate = 1});
    page.sourceOf(stack.trace, "main");
    page.sourceOf(other, "other");

    std::vector<double> angles;
    for (int level = 0; level <= count; ++level) {
        const Site site = stack.inputOf(level);
        angles.push_back(std::acos(
            std::clamp(cosine(stack.trace->row(site, token), other->row(site, token)), -1.0F, 1.0F)));
    }
    const auto degrees = [&](int level) { return formatNumber(qRadiansToDegrees(angles[level]), 0) + "°"; };
    const std::vector<Token>& others = other->queries(Kind::Encoder);
    const QStringList phrases{phraseAt(stack, stack.tokens(), token), phraseAt(stack, others, token)};
    Nodes way;
    for (int level = 0; level <= count; ++level) {
        if (level > 0)
            way.push_back(columnOf({blockOf(i18n("layer %1", level - 1), theme.weight),
                                    byWidth(rowOf({stepArrow()}), stepArrow())},
                                   {.gap = 2})
                              .hidden(level > reached));
        const Node angle =
            textOf(level == 0 ? i18n("the same vector") : i18n("%1 apart", degrees(level)),
                   {wordSize::token, {}, true})
                .worked(
                    QString("%1 = arccos(%2)").arg(degrees(level), formatNumber(std::cos(angles[level]), 3)));
        way.push_back(columnOf({pairOfArrows(angles[level], std::ranges::max(angles), phrases), angle},
                               {.gap = 0, .centreOn = 0})
                          .hidden(level > reached));
    }
    const auto sentence = [&](const std::vector<Token>& tokens, int index) {
        return panelOf(flowOf(wordsAround(tokens, token, sentenceColour(theme, index), index == 0), 10),
                       {sentenceColour(theme, index), 8});
    };
    page.show(columnOf({rowOf({sentence(stack.tokens(), 0), sentence(others, 1)}), rowOf(way, {.gap = 8})},
                       {.gap = 18}));

    page.addFootnote(i18n("the second sentence has the same token at the same position"));
    page.setHint(i18n("click a word to follow it"));
    page.setNumbers(page.table(stack.trace, stack.inputOf(reached)));
    page.setCaption(i18n("%1 enters both sentences as one and the same vector. The layers mix in the words "
                         "around it, until its two vectors are %2 apart: each now carries its context.",
                         stack.quoted(token), degrees(reached)));
    page.setNotes(
        i18n("At the input a vector says only which token this is and where it stands. The two runs differ "
             "only in the other words, so all of the angle comes from what attention gathered, "
             "and from what the feed-forward networks made of that. The angles are true; the lengths are not "
             "drawn. The last vectors are the encoder’s output: one for each token, in context."));
}

} // namespace attnlab::lessons::encoder
