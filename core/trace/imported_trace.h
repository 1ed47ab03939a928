#pragma once

#include "core/io/arrays/array.h"
#include "core/trace/trace.h"

#include <map>

namespace attnlab {

/// The axes of an attention array, read from the right. The fifth puts the batch after the layers.
struct AttentionAxes {
    explicit AttentionAxes(const ArrayShape& shape);

    int layers = 1;
    int batches = 1;
    int heads = 1;
    int queries = 1;
    int keys = 1;
};

/// One batch item of arrays that were computed elsewhere.
class ImportedTrace final : public Trace {
public:
    struct Stack {
        std::shared_ptr<const NamedArray> weights;
        std::shared_ptr<const NamedArray> scores; ///< Null, or shaped as the weights are.
        std::vector<Token> queries;
        std::vector<Token> keys;
    };

    ImportedTrace(std::map<Kind, Stack> stacks, int batch, std::vector<Token> written, std::string output);

    std::shared_ptr<const Model> model() const override { return nullptr; }
    const Intervention& intervention() const override { return none_; }
    const std::vector<Token>& queries(Kind kind) const override { return stack(kind).queries; }
    const std::vector<Token>& keys(Kind kind) const override { return stack(kind).keys; }
    const std::vector<Token>& written() const override { return written_; }
    const std::string& output() const override { return output_; }
    int layers(Kind kind) const override;
    int heads(Kind kind) const override;
    bool has(Site site) const override;
    Matrix matrix(Site site) const override;
    float scale(Kind) const override { return 1; }
    std::vector<Candidate> candidates(int, int) const override { return {}; }

private:
    const Stack& stack(Kind kind) const;
    const NamedArray* arrayAt(Site site) const;

    std::map<Kind, Stack> stacks_;
    int batch_;
    std::vector<Token> written_;
    std::string output_;
    Intervention none_;
};

} // namespace attnlab
