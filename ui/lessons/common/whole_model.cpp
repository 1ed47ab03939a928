#include "ui/lessons/common/whole_model.h"

namespace attnlab::lessons {
namespace {

/// The text of the first `count` tokens, with only its last words if it is long.
QString endOfText(const Trace& trace, const Tokenizer& tokenizer, Kind kind, int count) {
    constexpr double widest = 230;
    std::vector<int> ids;
    for (int i = 0; i < count; ++i)
        ids.push_back(trace.queries(kind)[i].id);
    while (ids.size() > 1 && LineWidth(asText(tokenizer.decode(ids))).at(wordSize::token) > widest)
        ids.erase(ids.begin());
    return (std::ssize(ids) < count ? "… " : "") + asText(tokenizer.decode(ids));
}

/// From the word just picked, round the right of `beside`, and into the decoder's input.
Link feedback(const Anchor& next, const Anchor& beside, const Anchor& input, const QColor& colour) {
    return {[=](const Part& part, const Metrics&) {
        const QPointF from = rightOf(next.box(), 2);
        const QPointF to = rightOf(input.box(), 8);
        const double far = std::max(beside.box().right(), to.x()) + 18;
        drawArrow(part, {from, {far, from.y()}, {far, to.y()}, to}, {.stroke = colour, .width = 3});
    }};
}

/// Out of one stack, down the gap between the two, and into a box of the other.
Link across(const Anchor& output, const Anchor& stack, const Anchor& reader, const QColor& colour) {
    return {[=](const Part& part, const Metrics&) {
        const QPointF from = rightOf(output.box(), 2);
        const QPointF to = leftOf(reader.box(), 2);
        const double gap = (stack.box().right() + to.x()) / 2;
        drawArrow(part, {from, {gap, from.y()}, {gap, to.y()}, to}, {.stroke = colour, .width = 4});
    }};
}

/// A card behind the boxes of one layer, with another showing behind it.
Link repeated(const Anchor& layer, const QColor& colour) {
    return {[=](const Part& part, const Metrics& metrics) {
        const QRectF card = grown(layer.box(), metrics(7));
        const Ink ink{part.theme().tint(colour, 0.08), colour, 1.2};
        drawBox(part.sub("back"), card.translated(metrics(7), metrics(-7)), ink, 8);
        drawBox(part.sub("front"), card, ink, 8);
    }};
}

} // namespace

Node wholeModel(Page& page, const Trace& trace, const std::function<QString(ModelPart)>& noteOn) {
    using enum ModelPart;
    const Theme& theme = page.theme();
    const Model& model = *trace.model();
    std::map<Kind, Nodes> blocks; // Each from the top down.
    const auto block = [&](Kind stack, ModelPart part, const QString& name) {
        const bool attends = part == EncoderAttention || part == DecoderAttention || part == CrossAttention;
        const QColor colour = stack == Kind::Encoder ? encoderColour(theme) : decoderColour(theme);
        const Node box = blocks[stack].emplace_back(
            blockOf(name, colour, {{page.isNarrow() ? 240.0 : 270.0, 0}, attends, false, false, 21}));
        const QString note =
            stack == Kind::Decoder && (part == Embeddings || part == Positions) ? "" : noteOn(part);
        return std::pair(box, note);
    };
    const Node output = block(Kind::Decoder, Output, i18n("linear + softmax")).first;
    const std::vector decoder{block(Kind::Decoder, DecoderFeedForward, i18n("feed-forward")),
                              block(Kind::Decoder, CrossAttention, i18n("cross-attention")),
                              block(Kind::Decoder, DecoderAttention, i18n("masked self-attention")),
                              block(Kind::Decoder, Embeddings, i18n("embedding + position"))};
    const std::vector encoder{block(Kind::Encoder, EncoderFeedForward, i18n("feed-forward")),
                              block(Kind::Encoder, EncoderAttention, i18n("self-attention")),
                              block(Kind::Encoder, Embeddings, i18n("embedding + position"))};

    const auto& written = trace.written();
    int last = static_cast<int>(written.size()) - 1;
    while (last > 0 && (written[last].special || !asText(written[last].text).front().isLetter()))
        --last;
    const int read = static_cast<int>(trace.queries(Kind::Encoder).size()) - 1;
    const Node source =
        textOf(endOfText(trace, model.sourceTokenizer(), Kind::Encoder, read), {wordSize::token});
    const Node soFar =
        textOf(endOfText(trace, model.targetTokenizer(), Kind::Decoder, last + 1) + " …", {wordSize::token});
    const Node next = chipOf(written[last], {theme.weight, true});

    Anchor rightSide = output;
    const auto line = [&](const Node& left, const QString& leftNote, const Node& right,
                          const QString& rightNote) {
        const auto noted = [&](const QString& note, Qt::Alignment side) {
            return byWidth(paragraphOf(note, {wordSize::number, theme.text}, 250, side), {}).aligned(side);
        };
        const Nodes cells{noted(leftNote, Qt::AlignRight),   left,
                          byWidth(atLeast({44, 0}, {}), {}), right,
                          noted(rightNote, Qt::AlignLeft),   atLeast({8, 0}, {})};
        if (!rightNote.isEmpty() && !page.isNarrow())
            rightSide = rightSide | cells[4];
        return cells;
    };
    const auto heading = [&](const QString& name, int layers, const QColor& colour) {
        return columnOf({textOf(name, {wordSize::token, colour, true}),
                         textOf(i18n("layers: %1", layers), {wordSize::note, colour})},
                        {.gap = 0});
    };
    Nodes top = line({}, {}, next, {});
    const Node fedBack = textOf(i18n("each word is fed back"), {wordSize::number, theme.weight, true});
    top[4] = byWidth(columnOf({fedBack, space(32)}, {.gap = 0}), {}).aligned(Qt::AlignLeft);
    if (!page.isNarrow())
        rightSide = rightSide | fedBack;
    const Node decoderName = heading(i18n("Decoder"), model.info().decoderLayers, decoderColour(theme));
    const Node encoderName = heading(i18n("Encoder"), model.info().encoderLayers, encoderColour(theme));
    const Node encoded =
        blockOf(i18n("encoder output"), encoderColour(theme), {.dashed = true, .textSize = 21});
    Nodes names = line(encoded, {}, decoder[0].first, {});
    Nodes outputs = line({}, {}, output, noteOn(Output));
    Nodes crossing = line(encoder[0].first, {}, decoder[1].first, decoder[1].second);
    (page.isNarrow() ? outputs[1] : crossing[0]) =
        encoderName.aligned(page.isNarrow() ? Qt::AlignBottom : Qt::AlignRight);
    if (page.isNarrow())
        top[3] = columnOf({decoderName, next}, {.gap = 6, .centreOn = 1});
    else
        rightSide = rightSide | (names[4] = decoderName.aligned(Qt::AlignLeft));
    const Node grid =
        gridOf({top, outputs, names, crossing,
                line(encoder[1].first, encoder[1].second, decoder[2].first, decoder[2].second),
                line(encoder[2].first, encoder[2].second, decoder[3].first, {}), line(source, {}, soFar, {})},
               {.columnGap = 24, .rowGap = 24});
    page.add(feedback(next, rightSide, soFar, theme.weight));
    page.add(repeated(encoder[0].first | encoder[1].first, encoderColour(theme)));
    page.add(repeated(decoder[0].first | decoder[2].first, decoderColour(theme)));
    blocks[Kind::Encoder].push_back(source);
    blocks[Kind::Decoder].push_back(soFar);
    blocks[Kind::Decoder].insert(blocks[Kind::Decoder].begin(), next);
    for (const auto& [stack, chain] : blocks)
        for (std::size_t i = 1; i < chain.size(); ++i)
            page.add(arrow(chain[i], chain[i - 1]));
    page.add(arrow(encoder[0].first, encoded, {encoderColour(theme), 3}));
    page.add(across(encoded, encoder[0].first, decoder[1].first, encoderColour(theme)));
    return grid;
}

} // namespace attnlab::lessons
