#pragma once

#include "core/model/model.h"
#include "core/trace/tape.h"

namespace attnlab {

class Network;

/// The trace of something computed here: a model's run, or hand-made matrices.
class RecordedTrace final : public Trace {
public:
    struct Record {
        Tape tape;
        std::shared_ptr<const Network> network;
        Request request;
        std::vector<Token> encoderTokens;
        std::vector<Token> encoderKeys; ///< Only where they differ from the queries.
        std::vector<Token> decoderTokens;
        std::vector<Token> written;
        int promptLength = 1;
        std::string output;
        std::vector<Message> remarks;
    };

    /// Throws an Error if the what-if names a head or a residual that the run doesn't have.
    explicit RecordedTrace(Record record);

    const Record& record() const { return record_; }

    std::shared_ptr<const Model> model() const override;
    const Intervention& intervention() const override { return record_.tape.whatIf; }
    const std::vector<Token>& queries(Kind kind) const override;
    const std::vector<Token>& keys(Kind kind) const override;
    const std::vector<Token>& written() const override { return record_.written; }
    int promptLength() const override { return record_.promptLength; }
    const std::string& output() const override { return record_.output; }
    std::vector<Message> remarks() const override { return record_.remarks; }
    int layers(Kind kind) const override;
    int heads(Kind kind) const override;
    bool has(Site site) const override { return record_.tape.has(site); }
    Matrix matrix(Site site) const override;
    Vector row(Site site, int row) const override;
    float scale(Kind kind) const override;
    std::vector<Candidate> candidates(int row, int count) const override;

private:
    Record record_;
};

/// Throws an Error for a temperature or a forced score that can't be computed with.
void checkNumbers(const Intervention& whatIf);

} // namespace attnlab
