// One token's way through the stack, in several sentences.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/encoder/contexts.h"
#include "ui/lessons/encoder/controls.h"
#include "ui/lessons/encoder/lesson.h"
#include "ui/lessons/encoder/parts.h"

namespace attnlab::lessons::encoder {
namespace {

QColor groupColour(const Theme& theme, int group) {
    constexpr std::array accents{0, 5, 6};
    return accent(theme, accents[group % accents.size()]);
}

/// Sentences × levels: the token's vectors, less their mean, along the first principal component of the last.
Matrix heightsOf(const SelfAttentionRun& stack, const Contexts& contexts, int layers) {
    const auto centredAt = [&](int level) -> Matrix {
        Matrix rows(std::ssize(contexts.sentences), stack.model->info().width);
        for (int i = 0; i < rows.rows(); ++i)
            rows.row(i) = contexts.sentences[i].trace->row(stack.streamAfter(level), contexts.token);
        return rows.rowwise() - rows.colwise().mean();
    };
    const Matrix last = centredAt(layers);
    Vector direction = last.row(0);
    constexpr int powerIterations = 50;
    for (int round = 0; round < powerIterations; ++round)
        direction = ((direction * last.transpose()) * last).normalized().eval();
    Matrix heights(last.rows(), layers + 1);
    for (int level = 0; level <= layers; ++level)
        heights.col(level) = centredAt(level) * direction.transpose();
    return heights;
}

/// A line for each sentence, through a band for each layer, as far as `reached`.
Node pathsOf(const Matrix& heights, const Contexts& contexts, const QRectF& shown, int reached) {
    constexpr int mostNamed = 4;
    const bool many = heights.cols() > mostNamed + 1;
    const auto draw = [=](Plane& plane) {
        const Theme& theme = plane.theme();
        for (int layer = 0; layer + 1 < heights.cols(); ++layer) {
            const QRectF band = plane.map(QRectF(layer + 0.1, shown.top(), 0.8, shown.height()));
            drawBox(plane.part(), band, {.fill = theme.tint(theme.weight, 0.07)}, 10);
            drawLabel(plane.part(), many ? asText(layer) : i18n("layer %1", layer),
                      topOf(band, -plane.metrics()(22)),
                      {plane.metrics().text(many ? wordSize::note : wordSize::label), theme.weight, true});
        }
        for (int i = 0; i < heights.rows(); ++i) {
            const QColor colour = groupColour(theme, contexts.sentences[i].group);
            for (int level = 1; level <= reached; ++level) {
                const QPointF at(level, heights(i, level));
                plane.line({QPointF(level - 1, heights(i, level - 1)), at}, {.stroke = colour, .width = 3});
                plane.dot(at, colour, 7);
            }
        }
        plane.dot({0, 0}, theme.text, 9);
    };
    return planeOf(shown, {{400, 330}, {560, 420}}, draw, true);
}

} // namespace

void layers(Page& page) {
    const Theme& theme = page.theme();
    const bool fixed = showsExample(page, controls::layersSentence, !openCheckpoint(page));
    const Contexts contexts = [&] {
        if (fixed)
            return twoSenses(page);
        const SelfAttentionRun own = anySelfAttention(page);
        return aroundOwnToken(page, own, chooseWord(page, own));
    }();
    const SelfAttentionRun stack{anyTransformer(page), contexts.sentences.front().trace};
    const int token = contexts.token, count = stack.trace->layers(Kind::Encoder);
    const int reached = page.control(controls::layersReached,
                                     {.high = count, .initial = count, .walked = true, .resettable = false});
    page.sourceOf(stack.trace, "main");
    page.sourceOf(contexts.sentences.back().trace, "other");

    const Matrix heights = heightsOf(stack, contexts, count);
    const double reach = 1.3 * heights.cwiseAbs().maxCoeff() + 1e-3;
    const QRectF shown(-0.04, -reach, count + 0.08, 2 * reach);
    const Node paths = pathsOf(heights, contexts, shown, reached);
    const auto placeOf = [&](int level, double height) {
        return Anchor(paths).at((level - shown.left()) / shown.width(),
                                (shown.bottom() - height) / shown.height());
    };

    // The sentences stand in the order in which their lines end, under the name of their group.
    Nodes groups, lines;
    const std::vector<int> order = ranked(heights.col(count).transpose());
    for (std::size_t place = 0; place < order.size(); ++place) {
        const auto& [trace, group] = contexts.sentences[order[place]];
        const QColor colour = groupColour(theme, group);
        const std::vector<Token>& tokens = trace->queries(Kind::Encoder);
        const bool endsInToken = token + 1 == std::ssize(tokens);
        if (lines.empty())
            lines.push_back(textOf(contexts.groups[group], {wordSize::label, colour, true}));
        lines.push_back(rowOf(wordsAround({tokens.begin(), tokens.end() - (endsInToken ? 0 : 1)}, token,
                                          colour, !fixed && trace == stack.trace),
                              {.gap = 7, .wraps = false}));
        if (reached == count && !page.isNarrow())
            page.add(arrow(placeOf(count, heights(order[place], count)), Anchor(lines.back()).at(-0.02, 0.5),
                           {.colour = colour,
                            .width = 1.2,
                            .dashed = true,
                            .head = false,
                            .from = Side::Right,
                            .to = Side::Left}));
        if (place + 1 == order.size() || contexts.sentences[order[place + 1]].group != group)
            groups.push_back(columnOf(std::exchange(lines, {}), {.gap = 8, .align = Qt::AlignLeft}));
    }
    const Node word = columnOf({chipOf(stack.tokens()[token], {theme.text, true, false, 30}),
                                paragraphOf(i18n("the same input vector"), {wordSize::number}, 120)},
                               {.gap = 4, .centreOn = 0});
    const Node chart =
        columnOf({paths, noteOf(i18n("height: the direction in which the vectors end furthest apart"), 560)},
                 {.gap = 6, .centreOn = 0});
    page.show(
        rowOf({word, chart, space(44), columnOf(groups, {.gap = 44, .align = Qt::AlignLeft})}, {.gap = 4}));

    if (fixed)
        page.addFootnote(i18n("a fixed example"));
    else
        page.setHint(i18n("click a word to follow it"));
    page.addFootnote(i18n("first principal component"));
    page.setNumbers(page.table(stack.trace, stack.streamAfter(reached)));
    page.setCaption(fixed ? i18n("%1 enters as the same vector in all these sentences. Each layer mixes in "
                                 "the other tokens, and the word’s two meanings move apart.",
                                 stack.quoted(token))
                          : i18n("%1 enters as the same vector in all these sentences. Each layer mixes in "
                                 "the other tokens, so each sentence ends with a vector of its own.",
                                 stack.quoted(token)));
    page.setNotes(i18n(
        "At the input a vector says only which token this is and where it stands, and both are the same "
        "in every sentence here. So all of the difference comes from what attention gathered, and from "
        "what the feed-forward networks made of that. The direction that is drawn is found from the last "
        "vectors alone, without knowing which sentences belong together."));
}

} // namespace attnlab::lessons::encoder
