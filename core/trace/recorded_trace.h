#pragma once

#include "core/trace/tape.h"
#include "core/trace/trace.h"

namespace attnlab {

/// The trace of something computed here: a model's run, or hand-made matrices.
class RecordedTrace : public Trace {
public:
    struct Record {
        Tape tape;
        std::vector<Token> encoderTokens;
        std::vector<Token> encoderKeys; ///< Only where they differ from the queries.
        std::vector<Token> decoderTokens;
        std::vector<Token> written;
        int promptLength = 1;
        std::string output;
        std::vector<Message> remarks;
    };

    /// Throws an Error if the what-if names a site that the run doesn't have, or a patch doesn't fit its
    /// site.
    explicit RecordedTrace(Record record);

    const Record& record() const { return record_; }

    std::shared_ptr<const Model> model() const override { return nullptr; }
    const Intervention& intervention() const override { return record_.tape.whatIf; }
    const std::vector<Token>& queries(Kind kind) const override;
    const std::vector<Token>& keys(Kind kind) const override;
    const std::vector<Token>& rowTokens(Site site) const override;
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
    std::vector<Candidate> candidates(int, int) const override { return {}; }

private:
    void requireFit(const Patch& patch) const;

    Record record_;
    std::vector<Token> firstToken_; ///< Labels the one row of a whole input's classifier.
};

/// Throws an Error for a temperature, a forced score or a patch that can't be computed with.
void checkNumbers(const Intervention& whatIf);

} // namespace attnlab
