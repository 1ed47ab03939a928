#include "ui/lessons/pictures/lesson.h"

#include "ui/lessons/pictures/controls.h"
#include "ui/words/i18n.h"

namespace attnlab::lessons::pictures {

Chapter lesson() {
    using enum ModelPart;
    // An input alone would light a decoder’s too, and be named after words.
    const ModelParts encoder = Embeddings | Positions | EncoderAttention | EncoderFeedForward;
    return {"pictures",
            I18N_NOOP("Attention on pictures"),
            {
                {"problem", I18N_NOOP("The problem"),
                 I18N_NOOP("Pixels: a picture has too many to make each a token"), problem, encoder},
                {"patches", I18N_NOOP("Patches"),
                 I18N_NOOP("Patches: a picture cut into squares is a sentence"), patches, encoder},
                {"embedding", I18N_NOOP("A patch’s vector"),
                 I18N_NOOP("Patch embedding: one linear map turns pixels into a vector"), embedding, encoder},
                {"model", I18N_NOOP("The Vision Transformer"),
                 I18N_NOOP("Vision Transformer (ViT): an ordinary encoder reads patches"), model, encoder},
                {"positions", I18N_NOOP("One learned position"),
                 I18N_NOOP("Learned positions: neighbours get similar vectors"), positions, encoder},
                {"grid", I18N_NOOP("All learned positions"),
                 I18N_NOOP("Learned positions: training rediscovers the grid"), grid, encoder},
                {"class-token", I18N_NOOP("The class token"),
                 I18N_NOOP("The class token: it gathers from the patches"), classToken, EncoderAttention},
                {"patch", I18N_NOOP("Where a patch looks"),
                 I18N_NOOP("Attention distance: a patch can look near or far"), patch, EncoderAttention},
                {"recap", I18N_NOOP("Recap"), I18N_NOOP("Recap: cut, add positions, attend"), recap, encoder},
                {"question", I18N_NOOP("Question"),
                 I18N_NOOP("Without positions: does shuffling change the answer?"), question, encoder},
                {"course", I18N_NOOP("The end of the course"),
                 I18N_NOOP("Attention: one formula translates, writes and sees"), course, WholeTransformer},
            }};
}

} // namespace attnlab::lessons::pictures
