#pragma once

#include "core/io/safetensors.h"
#include "core/trace/recipe.h"

namespace attnlab {

/// The tensors in a model's folder, in one file or in shards. Each getter throws an Error that names a
/// tensor that is missing, misshapen or not of a floating type. Tensors that nothing asks for are ignored.
class ModelWeights {
public:
    explicit ModelWeights(const std::filesystem::path& folder, Holding holding = Holding::Mapped);
    /// Before there are any: every tensor is taken to be there, as a shape with no numbers. So is a
    /// language-model head, if `withHead`.
    ModelWeights(std::string source, bool withHead) : source_(std::move(source)), assumedHead_(withHead) {}

    bool has(const std::string& name) const { return assumedHead_.value_or(stored_.contains(name)); }
    /// Whether there is a head for a task such as sentiment, tagging or answering questions.
    bool hasClassifier() const;
    /// What a task head or a wrapper has put before a name: "bert.", "module.roberta." or nothing.
    std::optional<std::string> findPrefix(const std::string& name) const;
    /// The same, for a tensor that must be there.
    std::string prefix(const std::string& name) const { return findPrefix(name).value_or(""); }

    Tensor matrix(const std::string& name, int rows, int columns);
    /// One with more axes, such as a convolution's kernel, as a matrix of `rows`.
    Tensor flattened(const std::string& name, const std::vector<std::int64_t>& shape, int rows);
    /// In memory, for a small table that is read a number at a time.
    Tensor copiedMatrix(const std::string& name, int rows, int columns);
    /// A token table. Where it is `tied` to the output layer, either of the two may be the one that was
    /// saved.
    Tensor embedding(const std::string& name, const std::string& outputName, bool tied, int rows,
                     int columns);
    /// The table of the "encoder" or the "decoder", where they and the output layer share one, which may be
    /// saved under any of their names.
    Tensor sharedEmbedding(const std::string& root, const std::string& side, int rows, int columns);
    /// Whether a table is there, with other numbers than these.
    bool departsFrom(const std::string& name, const Matrix& values) const;
    Tensor vector(const std::string& name, int size);
    /// NAME.weight as PyTorch stores it, outputs × inputs, and NAME.bias if `biased`.
    Linear linear(const std::string& name, int inputs, int outputs, bool biased = true);
    Norm layerNorm(const std::string& name, int width, double epsilon);
    Norm rmsNorm(const std::string& name, int width, double epsilon);
    /// The output layer's weights: the named ones if there, or else the embedding's if they are `tied`.
    std::optional<Linear> outputLayer(const std::string& name, const Tensor& embedding, bool tied);

    /// Of the tensors asked for so far.
    long long parameters() const { return parameters_; }
    /// What they take in memory, which is what they take in the file.
    std::uint64_t bytes() const { return bytes_; }
    /// Reads them all, and throws an Error at NaN or infinity.
    void requireFinite() const;

private:
    /// Whether the first is there, and is no mere copy of the second.
    bool differs(const std::string& name, const std::string& other) const;
    const StoredTensor& checked(const std::string& name, const std::vector<std::int64_t>& shape) const;
    Tensor tensor(const std::string& name, const std::vector<std::int64_t>& shape);

    std::string source_;
    std::optional<bool> assumedHead_;
    StoredTensors stored_;
    std::map<std::string, Tensor> used_;
    long long parameters_ = 0;
    std::uint64_t bytes_ = 0;
};

} // namespace attnlab
