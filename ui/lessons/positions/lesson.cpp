#include "ui/lessons/positions/lesson.h"

#include "ui/lessons/positions/controls.h"
#include "ui/words/i18n.h"

namespace attnlab::lessons::positions {

Chapter lesson() {
    using enum ModelPart;
    return {
        "positions",
        I18N_NOOP("Positions"),
        {
            {"problem", I18N_NOOP("Who loves whom?"),
             I18N_NOOP("Word order: attention alone can’t tell who loves whom"), problem, EncoderAttention},
            {"order", I18N_NOOP("Blind to order"),
             I18N_NOOP("Word order: without positions, one translation for both"), order,
             Positions | EncoderAttention},
            {"pocket", I18N_NOOP("Add a position"),
             I18N_NOOP("Positional encoding: add a vector for the place"), pocket, Embeddings | Positions},
            {"input", I18N_NOOP("One word, two places"),
             I18N_NOOP("Positional encoding: same word, different input"), input, Embeddings | Positions},
            {"counting", I18N_NOOP("Count them?"), I18N_NOOP("Counting positions: 0, 1, 2… drowns the words"),
             counting, Positions},
            {"fractions", I18N_NOOP("From 0 to 1?"),
             I18N_NOOP("Positions from 0 to 1: the step changes with the length"), fractions, Positions,
             Road::Deeper},
            {"clocks", I18N_NOOP("Clocks"),
             I18N_NOOP("Sinusoidal positional encoding: clocks of different speeds"), clocks, Positions},
            {"wish", I18N_NOOP("Design goals"), I18N_NOOP("Positional encoding: three design goals"), wish,
             Positions, Road::Deeper},
            {"table", I18N_NOOP("The whole table"),
             I18N_NOOP("The positional encoding matrix: a row for every position"), wholeTable, Positions},
            {"waves", I18N_NOOP("Waves"), I18N_NOOP("Sinusoids: each column is a wave, from fast to slow"),
             waves, Positions, Road::Deeper},
            {"distances", I18N_NOOP("Distances"),
             I18N_NOOP("Relative position: the same offset, the same distance"), distanceMatrix, Positions,
             Road::Deeper},
            {"proof", I18N_NOOP("Why it works"),
             I18N_NOOP("Relative position: a shift turns each clock by a fixed angle"), proof, Positions,
             Road::Deeper},
            {"slip", I18N_NOOP("A common bug"), I18N_NOOP("A common bug: counting columns instead of pairs"),
             slip, Positions, Road::Deeper},
            {"rope", I18N_NOOP("Rotary positions"),
             I18N_NOOP("RoPE: turn query and key, so that scores see relative position"), rope,
             EncoderAttention},
            {"schemes", I18N_NOOP("Three schemes"),
             I18N_NOOP("Position schemes: computed, learned or rotary"), schemes, Positions, Road::Deeper},
            {"recap", I18N_NOOP("Recap"), I18N_NOOP("Recap: positions let attention see word order"), recap,
             Positions},
            {"question", I18N_NOOP("Question"), I18N_NOOP("Are positions 1 and 2 closer than 41 and 42?"),
             question, Positions},
        }};
}

} // namespace attnlab::lessons::positions
