#include "ui/lessons/common/whole_model.h"

namespace attnlab::lessons {
namespace {

/// The text of the first `count` tokens, with only its last words if it is long.
QString endOfText(const Trace& trace, const Tokenizer& tokenizer, Kind kind, int count) {
    constexpr int most = 6;
    std::vector<int> ids;
    for (int i = std::max(0, count - most); i < count; ++i)
        ids.push_back(trace.queries(kind)[i].id);
    return (count > most ? "… " : "") + asText(tokenizer.decode(ids));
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
        const Node box =
            blocks[stack].emplace_back(blockOf(name, colour, {{270, 0}, attends, false, false, 21}));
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

    const auto noted = [&](const QString& note, Qt::Alignment side) {
        return byWidth(paragraphOf(note, {wordSize::note, theme.muted}, 250, side), {}).aligned(side);
    };
    const auto line = [&](const Node& left, const QString& leftNote, const Node& right,
                          const QString& rightNote) {
        return Nodes{noted(leftNote, Qt::AlignRight), left, atLeast({20, 0}, {}), right,
                     noted(rightNote, Qt::AlignLeft)};
    };
    const auto heading = [&](const QString& name, int layers, const QColor& colour) {
        return textOf(i18n("%1 × %2", name, layers), {wordSize::label, colour, true})
            .aligned(Qt::AlignBottom);
    };
    const Node encoderName = heading(i18n("Encoder"), model.info().encoderLayers, encoderColour(theme));
    Nodes top = line(encoderName, {}, decoder[0].first, {});
    top.back() = byWidth(heading(i18n("Decoder"), model.info().decoderLayers, decoderColour(theme)), {})
                     .aligned(Qt::AlignLeft);
    const Node grid =
        gridOf({line({}, {}, next, i18n("the next word")), line({}, {}, output, noteOn(Output)), top,
                line(encoder[0].first, encoder[0].second, decoder[1].first, decoder[1].second),
                line(encoder[1].first, encoder[1].second, decoder[2].first, decoder[2].second),
                line(encoder[2].first, encoder[2].second, decoder[3].first, {}),
                line(source, i18n("the sentence"), soFar, i18n("written so far"))},
               {.columnGap = 18, .rowGap = 28});
    page.add(shade(encoder[0].first | encoder[1].first, encoderColour(theme), 9));
    page.add(shade(decoder[0].first | decoder[2].first, decoderColour(theme), 9));
    blocks[Kind::Encoder].push_back(source);
    blocks[Kind::Decoder].push_back(soFar);
    blocks[Kind::Decoder].insert(blocks[Kind::Decoder].begin(), next);
    for (const auto& [stack, chain] : blocks)
        for (std::size_t i = 1; i < chain.size(); ++i)
            page.add(arrow(chain[i], chain[i - 1]));
    page.add(arrow(encoder[0].first, decoder[1].first, {encoderColour(theme), 3}));
    return grid;
}

} // namespace attnlab::lessons
