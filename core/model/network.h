#pragma once

#include "core/model/draft.h"
#include "core/model/model.h"
#include "core/model/model_trace.h"
#include "core/model/writing_rules.h"
#include "core/text/chat/chat_template.h"
#include "core/trace/pass.h"

namespace attnlab {

/// How a model reads and writes text.
struct Vocabulary {
    std::shared_ptr<const Tokenizer> source;
    std::shared_ptr<const Tokenizer> target;
    int start = 0;              ///< The first input of a decoder that has an encoder.
    std::optional<int> opening; ///< What every output begins with, before its text: BART's <s>.
    std::vector<int> ends;
    std::vector<int> neverWritten;
    std::optional<int> mask;
    std::optional<ChatTemplate> chat;
    int leastRoom = 0; ///< Output is cut at twice the input's tokens and ten more, or at this if it is more.
    WritingRules rules;
    bool unreadClassifier = false; ///< The checkpoint has a head for a task, which is not computed.
    bool unmasked = false; ///< Its decoder was trained without the causal mask, and so always runs without.
};

/// What the architectures share: from a Request to a Trace. Each supplies only its forward pass.
class Network : public Model {
public:
    Network(ModelInfo info, Vocabulary vocabulary)
        : info_(std::move(info)), vocabulary_(std::move(vocabulary)) {}

    const ModelInfo& info() const override { return info_; }
    const Tokenizer& sourceTokenizer() const override { return *vocabulary_.source; }
    const Tokenizer& targetTokenizer() const override { return *vocabulary_.target; }
    TracePtr run(const Request& request, const StopRequested& stop) const override;
    TracePtr run(const Request& request, const StopRequested& stop, Draft& draft) const;

    /// Also makes whatever the decoder reads at every step: the keys and values of its cross-attention.
    virtual void encode(Pass& pass, const std::vector<Token>& tokens) const = 0;
    virtual void decode(Pass& pass, std::span<const int> ids) const = 0;

    /// The first half of a run: the encoder has run, and the decoder's tokens are its start or its prompt.
    RunRecord begin(const Request& request, const StopRequested& stop) const;
    /// The most tokens to write after that. Throws an Error if the request asks for what can't be.
    int room(const RunRecord& record) const;
    /// Among the tokens that the model may write, best first.
    std::vector<int> likeliest(const Vector& logits, int count) const;
    /// The logits that a token is chosen by. Throws an Error if the checkpoint's rules can't be followed.
    Vector ruled(const Vector& logits, const WritingProgress& progress) const {
        return vocabulary_.rules.applied(logits, progress, vocabulary_.ends);
    }
    bool isEnd(int id) const;
    /// Throws an Error unless the target's vocabulary has the id.
    Token targetToken(int id) const;

protected:
    [[noreturn]] void throwNoParameter(Site site) const;

private:
    std::vector<Token> readInput(const Request& request) const;
    std::vector<Token> readPicture(const Request& request, const PictureInput& input, Pass& pass) const;
    std::optional<std::vector<Token>> forcedOutput(const RunRecord& record) const;
    /// Adds its remarks to the record.
    std::vector<Token> write(RunRecord& record, const StopRequested& stop, Draft& draft) const;
    void remarkOnEnding(RunRecord& record, const std::vector<Token>& output) const;
    std::string fillMasks(const RunRecord& record) const;

    ModelInfo info_;
    Vocabulary vocabulary_;
};

/// A decoder part of the way through its output. A copy goes on independently.
class Decoding {
public:
    /// All three must outlive it. See Draft::earlier.
    Decoding(const RunRecord& begun, const StopRequested& stop, std::span<const TracePtr> earlier = {});

    void append(int id) { ids_.push_back(id); }
    /// The logits of the token after the last. Once after each append.
    Vector nextLogits();
    /// `steps` is the most tokens that it will write.
    WritingProgress progress(int steps) const;

private:
    const RunRecord* begun_;
    const StopRequested* stop_;
    std::span<const TracePtr> earlier_;
    std::vector<int> ids_;
    DecoderCache cache_;
};

std::vector<int> idsOf(std::span<const Token> tokens);

/// log softmax(logits / temperature) at one id, which holds where the probability itself would round to 0.
double logProbabilityOf(const Vector& logits, int id, float temperature);

} // namespace attnlab
