#pragma once

#include "core/error.h"
#include "core/math/matrix.h"
#include "core/text/tokenizer.h"
#include "core/trace/address.h"
#include "core/trace/intervention.h"
#include "core/trace/stages.h"

#include <memory>
#include <string>
#include <vector>

namespace attnlab {

class Model;

struct Candidate {
    Token token;
    float probability = 0;
};

/// An immutable record of one run: a model's, hand-made matrices' or an imported array's.
/// Safe to read from several threads.
class Trace {
public:
    virtual ~Trace() = default;

    /// Null unless a model made it.
    virtual std::shared_ptr<const Model> model() const = 0;
    virtual const Intervention& intervention() const = 0;

    /// The tokens that label a kind's queries and keys. A decoder's start with the start token.
    virtual const std::vector<Token>& queries(Kind kind) const = 0;
    virtual const std::vector<Token>& keys(Kind kind) const = 0;
    /// What was written after each of the decoder's input tokens, the end token included. A decoder-only
    /// model's list starts with the rest of its prompt, and is empty if it was asked to write nothing.
    virtual const std::vector<Token>& written() const = 0;
    /// How many of the decoder's input tokens were given to it: the start token, or a prompt.
    /// Output step i is written at row promptLength() − 1 + i.
    virtual int promptLength() const { return 1; }
    /// What the model wrote, as running text; for an encoder, the text with its masks filled in.
    virtual const std::string& output() const = 0;
    /// What changes the meaning of this run for its reader, such as an output that was cut at a limit.
    virtual std::vector<Message> remarks() const { return {}; }

    /// Layers of attention; 0 where the run has none of that kind.
    virtual int layers(Kind kind) const = 0;
    virtual int heads(Kind kind) const = 0;
    /// False for a kind that is only assumed from an imported array's shape.
    virtual bool knowsKind(Kind) const { return true; }
    virtual bool has(Site site) const = 0;
    /// Throws an Error that names what doesn't exist. Large stages are derived on each call.
    virtual Matrix matrix(Site site) const = 0;
    /// One row of the same, without the cost of the others.
    virtual Vector row(Site site, int row) const;
    /// What Products is multiplied by to give Scores: 1/√dₖ, or 1.
    virtual float scale(Kind kind) const = 0;
    /// The likeliest tokens after one row, best first, among those the model may write.
    virtual std::vector<Candidate> candidates(int row, int count) const = 0;

    /// Unless has(site), throws an Error that says which layers and heads there are.
    void require(Site site) const;

    /// The tokens that label a site's rows.
    virtual const std::vector<Token>& rowTokens(Site site) const {
        return hasKeyRows(site.stage) ? keys(site.kind) : queries(site.kind);
    }

protected:
    static void requireRow(int row, Eigen::Index rows);
};

using TracePtr = std::shared_ptr<const Trace>;

} // namespace attnlab
