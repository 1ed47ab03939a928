#pragma once

// Which model, head and token the Transformer lessons look at.

#include "ui/page/drawing.h"

namespace attnlab::lessons {

/// A run on the scene's sentence, and the stack whose self-attention is shown.
struct SelfAttentionRun {
    ModelPtr model;
    TracePtr trace;
    Kind kind = Kind::Encoder;

    const std::vector<Token>& tokens() const { return trace->queries(kind); }
    int length() const { return static_cast<int>(tokens().size()); }
    int heads() const { return trace->heads(kind); }
    QString quoted(int token) const { return inQuotes(labelOf(tokens()[token]), 12); }
    /// What a layer's queries, keys and values are made from.
    Site inputOf(int layer) const;
    /// The tokens' vectors after that many layers.
    Site streamAfter(int layers) const;
    bool isCheckpoint() const { return !model->info().family.empty(); }
    /// Whether it is a decoder that continues the sentence, with no source to read.
    bool continues() const { return model->info().encoderLayers == 0; }
};

/// As misfitOf(), for what one step alone needs.
using OwnMisfit = std::function<QString(const Model&)>;

/// The checkpoint that is open in Explore, or null if that is a bundled model. Throws an Error that names one
/// that is missing or doesn't suit the step, which its lesson must list in a ShowsCheckpoint.
ModelPtr openCheckpoint(Page& page, const OwnMisfit& ownMisfit = {});
/// That checkpoint, or else the bundled Transformer.
ModelPtr anyTransformer(Page& page, const OwnMisfit& ownMisfit = {});
/// A run on a request, and its first stack. A decoder behind that stack writes as little as it can.
SelfAttentionRun firstStackOf(Page& page, const ModelPtr& model, Request request);
/// What fills a short sentence in a batch. A model that has no such token is padded with its end token.
Token paddingOf(const Model& model);

/// For a slide that was saved in format 1, which left out what stood at its default. A step that now opens on
/// a more telling layer, head or token must still open such a slide on the one that its lecturer saw.
bool keepsFirstDefaults(const Page& page);

/// How many of a figure's later parts are shown: Next brings them in one by one, and a still has them all.
int revealedParts(Page& page, int parts);

/// For the scene's sentence, and its second text if the model reads pairs.
Request typedRequest(const Page& page, const Model& model, const Intervention& whatIf = {});
SelfAttentionRun bundledEncoder(Page& page);
/// The open checkpoint's first stack if there is one, else the bundled encoder.
SelfAttentionRun anySelfAttention(Page& page);

int chooseLayer(Page& page, const SelfAttentionRun& stack, int initial = 0);
int chooseHead(Page& page, const SelfAttentionRun& stack, int initial = 0);
/// Four heads at most, with a slider if there are more.
Span chooseHeads(Page& page, const SelfAttentionRun& stack);
/// A slider over the stack's tokens. Without `initial` it starts in the middle.
int chooseToken(Page& page, const SelfAttentionRun& stack, std::optional<int> initial = {});
/// The same with no slider, where the bar has no room for one: clicks in the figure choose.
int clickedToken(Page& page, const SelfAttentionRun& stack, int initial);
Edit showToken(int index);

/// The pinned column and row if the pin is in this table, else `otherwise`.
QPoint pinnedIn(const Page& page, const Table& table, QPoint otherwise);

/// The column and row of the largest weight between two different, ordinary tokens, if there are such.
/// A decoder's first token doesn't count: many heads rest there.
QPoint strongestLink(const Matrix& weights, const Trace& trace, Kind kind);

} // namespace attnlab::lessons
