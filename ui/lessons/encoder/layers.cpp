// One token's way through the stack, in two sentences.

#include "core/math/embedding.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/encoder/controls.h"
#include "ui/lessons/encoder/lesson.h"
#include "ui/lessons/encoder/parts.h"

#include <QtMath>

namespace attnlab::lessons::encoder {
namespace {

/// Another sentence, with this token put in at the same position. Both are model-written, the short one so
/// that the running example's middle token suits it.
std::vector<int> amongOtherWords(const Stack& stack, const QString& pair, int token) {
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
    const std::vector<int> first = into(pair == "zh-en" ? "别让他吃亏。" : "Stop at the red light.");
    constexpr int wordsInFirst = 5;
    return token < wordsInFirst && first != own
               ? first
               : into(pair == "zh-en" ? "明天早上如果不下雨，老师就带孩子们去河边的公园玩。"
                                      : "If it does not rain in the morning, the teacher will take all the "
                                        "children to the park.");
}

/// The token with its nearest neighbours.
Node excerptOf(const std::vector<Token>& tokens, int token, const QColor& colour, bool chooses) {
    const Span span = Span::around(token, static_cast<int>(tokens.size()), 8);
    Nodes words{span.first > 0 ? textOf("…") : Node()};
    for (const int i : span.indices())
        words.push_back(
            (i == token ? chipOf(tokens[i], {colour, true}) : wordOf(tokens[i], {wordSize::token, colour}))
                .onClick(chooses ? showToken(i) : Edit()));
    words.push_back(span.end() < std::ssize(tokens) ? textOf("…") : Node());
    return flowOf(words, 12);
}

/// Two arrows with this angle between them, in a plane that has room for `widest`.
Node pairOfArrows(double angle, double widest) {
    const double reach = std::max(0.3, std::sin(widest / 2) + 0.06);
    return planeOf({-reach, -0.04, 2 * reach, 1.06}, {{230, 250}, {260, 310}}, [=](Plane& plane) {
        const Theme& theme = plane.theme();
        const QPointF right(std::sin(angle / 2), std::cos(angle / 2));
        plane.wedge({}, 0.86, M_PI_2 - angle / 2, M_PI_2 + angle / 2, {.fill = theme.tint(theme.muted, 0.2)});
        plane.arrow({}, right, {.stroke = accent(theme, 2), .width = 5});
        plane.arrow({}, {-right.x(), right.y()},
                    {.stroke = accent(theme, 0), .width = 5, .dashed = angle < 0.01});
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
    const TracePtr other =
        page.run(stack.model, {.sourceIds = amongOtherWords(stack, page.scene().pair, token), .generate = 1});
    page.sourceOf(stack.trace, "main");
    page.sourceOf(other, "other");

    std::vector<double> angles;
    for (int level = 0; level <= count; ++level) {
        const Site site = stack.inputOf(level);
        angles.push_back(std::acos(
            std::clamp(cosine(stack.trace->row(site, token), other->row(site, token)), -1.0F, 1.0F)));
    }
    const auto degrees = [&](int level) { return formatNumber(qRadiansToDegrees(angles[level]), 0) + "°"; };
    Nodes way;
    for (int level = 0; level <= count; ++level) {
        if (level > 0)
            way.push_back(
                rowOf({byWidth(stepArrow(), {}),
                       panelOf(columnOf({textOf(i18n("layer %1", level - 1), {wordSize::label, {}, true}),
                                         blockOf(i18n("attend"), theme.weight,
                                                 {.size = {104, 0}, .textSize = wordSize::note}),
                                         blockOf(i18n("compute"), feedForwardColour(theme),
                                                 {.size = {104, 0}, .textSize = wordSize::note})},
                                        {.gap = 6}),
                               {.padding = 8}),
                       byWidth(stepArrow(), {})},
                      {.gap = 4, .wraps = false})
                    .hidden(level > reached));
        const Node angle =
            textOf(level == 0 ? i18n("the same vector") : i18n("at an angle of %1", degrees(level)),
                   {wordSize::label, {}, level == reached})
                .answers(
                    {.tip = i18n("The angle whose cosine is %1", formatNumber(std::cos(angles[level]), 3))});
        way.push_back(columnOf({pairOfArrows(angles[level], std::ranges::max(angles)), angle},
                               {.gap = 0, .centreOn = 0})
                          .hidden(level > reached));
    }
    page.show(
        columnOf({rowOf(way, {.gap = 4}), space(4), excerptOf(stack.tokens(), token, accent(theme, 0), true),
                  excerptOf(other->queries(Kind::Encoder), token, accent(theme, 2), false)},
                 {.gap = 8}));

    page.addFootnote(i18n("the lower sentence is made up, with the same token put in at the same position"));
    page.setHint(i18n("click a word to follow it"));
    page.setNumbers(page.table(stack.trace, stack.inputOf(reached)));
    page.setCaption(i18n("%1 enters both sentences as the same vector. Each layer lets it read its sentence "
                         "again, and after layer %2 its two vectors are %3 apart.",
                         stack.quoted(token), reached - 1, degrees(reached)));
    page.setNotes(
        i18n("At the input a vector says only which token this is and where it stands. The two runs differ "
             "only in the other words, so all of the angle comes from what attention gathered, "
             "and from what the feed-forward networks made of that. The angles are true; the lengths are not "
             "drawn. The last vectors are the encoder’s output: one for each token, in context."));
}

} // namespace attnlab::lessons::encoder
