#include "ui/lessons/decoder/lesson.h"

#include "ui/lessons/decoder/controls.h"
#include "ui/words/i18n.h"

namespace attnlab::lessons::decoder {

Chapter lesson() {
    using enum ModelPart;
    const ModelParts wholeDecoder = DecoderAttention | CrossAttention | DecoderFeedForward | Output;
    return {
        "decoder",
        I18N_NOOP("The decoder"),
        {
            {"problem", I18N_NOOP("The problem"),
             I18N_NOOP("The decoder: it must write without seeing what comes next"), problem, wholeDecoder},
            {"shift", I18N_NOOP("Teacher forcing"),
             I18N_NOOP("Teacher forcing: feed in the known translation, shifted by one"), shifted,
             wholeDecoder},
            {"unmasked", I18N_NOOP("Without a mask"),
             I18N_NOOP("Information leak: without a mask, the answer is in plain view"), unmasked,
             DecoderAttention},
            {"mask", I18N_NOOP("The causal mask"),
             I18N_NOOP("The causal mask: later tokens score −∞, and so weigh 0"), mask, DecoderAttention},
            {"wrong-masks", I18N_NOOP("Two wrong masks"),
             I18N_NOOP("Masking mistakes: why it is −∞, and why before softmax"), wrongMasks,
             DecoderAttention, Road::Deeper},
            {"pocket", I18N_NOOP("From end to end"),
             I18N_NOOP("The Transformer: from the source to the next token"), endToEnd, WholeTransformer},
            {"pocket-cross", I18N_NOOP("Cross-attention in numbers"),
             I18N_NOOP("Cross-attention: the decoder asks, the source answers"), pocketCross, CrossAttention},
            {"cross", I18N_NOOP("Reading the source"),
             I18N_NOOP("Cross-attention: it aligns the translation with the source"), cross, CrossAttention},
            {"padding", I18N_NOOP("Padding"), I18N_NOOP("The padding mask: filler must get no weight"),
             padding, EncoderAttention | CrossAttention, Road::Deeper},
            {"probabilities", I18N_NOOP("Probabilities"),
             I18N_NOOP("Logits and softmax: a probability for every token"), probabilities, Output},
            {"temperature", I18N_NOOP("Temperature"),
             I18N_NOOP("Temperature: sharpen or flatten the probabilities"), temperature, Output,
             Road::Deeper},
            {"generate", I18N_NOOP("Word by word"),
             I18N_NOOP("Autoregressive generation: each output is the next input"), generate, wholeDecoder},
            {"cache", I18N_NOOP("The KV cache"), I18N_NOOP("KV cache: keep the keys and values"), cache,
             DecoderAttention},
            {"training", I18N_NOOP("Training and generating"),
             I18N_NOOP("Parallel training: one pass, where generating needs many"), training, wholeDecoder},
            {"recap", I18N_NOOP("Recap"), I18N_NOOP("Recap: look back, read the source, write, repeat"),
             recap, wholeDecoder},
            {"question", I18N_NOOP("Question"),
             I18N_NOOP("Causal mask: what weights does the first token give?"), question, DecoderAttention},
            {"course", I18N_NOOP("The course on one page"),
             I18N_NOOP("The Transformer: the problem that each part solves"), course, WholeTransformer},
        }};
}

} // namespace attnlab::lessons::decoder
