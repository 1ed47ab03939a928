#pragma once

// What a step's numbers come from. These are declared beside its controls, as `inline const` objects.

#include <QStringList>

namespace attnlab {

/// Names the traces of a step that shows more than one, in the order of Slide::traces. Files hold these
/// names, so a step that gains a trace keeps "main" for the one it had.
struct Sources {
    /// `where` is a step's id, or a chapter's name for all its steps.
    Sources(const char* where, const QStringList& names);
};

/// What Pin::source counts on a step: {"main"} unless it declares others.
QStringList sourceNames(const QString& step);

/// What a step asks of the checkpoint that is open in Explore.
enum class CheckpointUse {
    None,
    Any,
    Decoder,
    Writer,     ///< A decoder that predicts words.
    Translator, ///< Such a decoder, and an encoder that it reads.
    Encoder,
    PostNormEncoder, ///< One that normalises after each residual.
    PlainEncoder,    ///< The same, with nothing but QKᵀ in its scores.
    SharedKeys,      ///< A decoder whose heads share keys and values.
    Pictures,        ///< The step shows the scene's picture too.
    Continuer,       ///< A Writer with no encoder.
    Chatter,         ///< Such a model with a chat template.
    Filler,          ///< An encoder that fills in its mask token.
};

struct ShowsCheckpoint {
    /// Each of `where` is a step's id or a chapter's name.
    explicit ShowsCheckpoint(const QStringList& where, CheckpointUse use = CheckpointUse::Any);
};

CheckpointUse checkpointUse(const QString& step);

} // namespace attnlab
