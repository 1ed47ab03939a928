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

/// The same sentence with its first other word replaced by one of `words`.
std::vector<int> withOneWordChanged(const Stack& stack, const QString& words, int token) {
    std::vector<int> ids = idsOf(stack.tokens());
    const std::vector<int> choices = idsOf(stack.model->sourceTokenizer().encode(words.toStdString()));
    const int place = token == 0 ? 1 : 0;
    if (place == stack.length() - 1)
        ids.push_back(ids.back());
    ids[place] = choices.front() == ids[place] ? choices.back() : choices.front();
    return ids;
}

/// How far the token's vector in another sentence has turned from that in the first.
struct Turn {
    double angle;
    QColor colour;

    QString degrees() const { return formatNumber(qRadiansToDegrees(angle), 0) + "°"; }
};

/// The token's own vector upright, with the `near` one to its left and the `far` one to its right.
Node fanOf(const Turn& near, const Turn& far, const QRectF& room, bool apart) {
    return planeOf(room, {{190, 260}, {230, 380}}, [=](Plane& plane) {
        const Theme& theme = plane.theme();
        for (const auto& [turn, side] : {std::pair(near, -1.0), {far, 1.0}}) {
            const double towards = M_PI_2 - side * turn.angle;
            const QPointF tip(std::cos(towards), std::sin(towards));
            plane.wedge({}, 0.86, std::min(towards, M_PI_2), std::max(towards, M_PI_2),
                        {.fill = theme.tint(turn.colour, 0.16)});
            plane.arrow({}, tip, {.stroke = turn.colour, .width = 4});
            if (apart)
                plane.label(textOf(turn.degrees(), {wordSize::token, turn.colour, true})
                                .worked(QString("%1 = arccos(%2)")
                                            .arg(turn.degrees(), formatNumber(std::cos(turn.angle), 4))),
                            tip, {side, 0.3});
        }
        plane.arrow({}, {0, 1}, {.stroke = encoderColour(theme), .width = 4, .dashed = !apart});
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
    const QStringList examples = page.pack().exampleRow("encoder/layers", 3);
    const TracePtr other =
        page.run(stack.model, {.sourceIds = amongOtherWords(stack, examples, token), .generate = 1});
    const TracePtr similar =
        page.run(stack.model, {.sourceIds = withOneWordChanged(stack, examples[2], token), .generate = 1});
    page.sourceOf(stack.trace, "main");
    page.sourceOf(other, "other");

    const QColor farColour = accent(theme, 7);
    std::vector<Turn> near, far;
    QPolygonF tips{QPointF(-0.2, 0), QPointF(0.2, 1)};
    for (int level = 0; level <= count; ++level) {
        const auto angleTo = [&](const TracePtr& trace) {
            const Site site = stack.inputOf(level);
            return std::acos(
                std::clamp(cosine(stack.trace->row(site, token), trace->row(site, token)), -1.0F, 1.0F));
        };
        near.push_back({angleTo(similar), theme.muted});
        far.push_back({angleTo(other), farColour});
        tips << QPointF(-std::sin(near.back().angle), std::cos(near.back().angle))
             << QPointF(std::sin(far.back().angle), std::cos(far.back().angle));
    }
    const QRectF room = tips.boundingRect().adjusted(-0.2, -0.04, 0.2, 0.12);
    Nodes way;
    for (int level = 0; level <= count; ++level) {
        if (level > 0)
            way.push_back(columnOf({blockOf(i18n("layer %1", level - 1), theme.weight),
                                    byWidth(rowOf({stepArrow()}), stepArrow())},
                                   {.gap = 2})
                              .hidden(level > reached));
        const QString name =
            level == 0 ? i18n("%1: one vector", stack.quoted(token)) : i18n("after layer %1", level - 1);
        way.push_back(columnOf({fanOf(near[level], far[level], room, level > 0),
                                textOf(name, {wordSize::label, {}, true})},
                               {.gap = 0, .centreOn = 0})
                          .hidden(level > reached));
    }
    const auto sentence = [&](const QString& name, const TracePtr& trace, const QColor& colour) {
        const Nodes words = wordsAround(trace->queries(Kind::Encoder), token, colour, trace == stack.trace);
        return columnOf({textOf(name, {wordSize::number, colour, true}),
                         panelOf(atMost({360, 200}, flowOf(words, 10)), {colour, 8})},
                        {.gap = 4, .centreOn = 1});
    };
    page.show(rowOf({columnOf({sentence(i18n("one word changed"), similar, theme.muted),
                               sentence(i18n("our sentence"), stack.trace, encoderColour(theme)),
                               sentence(i18n("another context"), other, farColour)},
                              {.gap = 20}),
                     rowOf(way, {.gap = 8})},
                    {.gap = 14}));

    page.addFootnote(i18n("same token, same position; angles are measured from the blue arrow"));
    page.setHint(i18n("click a word to follow it"));
    page.setNumbers(page.table(stack.trace, stack.inputOf(reached)));
    page.setCaption(i18n("%1 starts as the same vector in all three sentences. Each layer mixes in the words "
                         "around it, so another context turns it by %2: the vector now carries its context.",
                         stack.quoted(token), far[reached].degrees()));
    page.setNotes(
        i18n("At the input a vector says only which token this is and where it stands. The runs differ "
             "only in the other words, so all of the angle comes from what attention gathered, "
             "and from what the feed-forward networks made of that. The angles are true; the lengths are not "
             "drawn. The last vectors are the encoder’s output: one for each token, in context."));
}

} // namespace attnlab::lessons::encoder
